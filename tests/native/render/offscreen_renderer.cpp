#include "offscreen_renderer.hpp"

// Mesa's software driver occasionally leaks a texture. A texture that Swish retained would still be
// reachable.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:swrast_dri\n"; }

namespace swish::test {
namespace {

Device& get_shared_device() {
  get_offscreen_window();
  static auto* const device = new Device(kAllFeatures);
  return *device;
}

}  // namespace

glm::vec4 sample_wave_pattern(glm::vec2 uv) {
  const glm::vec3 angles{31 * uv.x, 23 * uv.y, 5 * (uv.x + uv.y)};
  return {0.45F + 0.3F * glm::sin(angles), 1};
}

Pattern make_solid_pattern(glm::vec4 color) {
  return [color](glm::vec2) { return color; };
}

Bitmap rasterize_pattern(glm::ivec2 size, const Pattern& pattern) {
  Bitmap bitmap{size, {}};
  for_each_cell(size, [&](int x, int y) {
    const glm::vec4 color = glm::clamp(pattern((glm::vec2(x, y) + 0.5F) / glm::vec2(size)), 0.F, 1.F);
    for (int channel = 0; channel < 4; ++channel) bitmap.pixels.push_back(std::lround(color[channel] * 255));
  });
  return bitmap;
}

glm::vec4 get_pixel(const Bitmap& bitmap, glm::ivec2 position) {
  const std::uint8_t* first = &bitmap.pixels.at(std::size_t{4} * (position.y * bitmap.size.x + position.x));
  return {first[0], first[1], first[2], first[3]};
}

Bitmap read_pixels(GLuint framebuffer, glm::ivec2 size) {
  const std::size_t row_bytes = std::size_t{4} * size.x;
  Bitmap bitmap{size, std::vector<std::uint8_t>(row_bytes * size.y)};
  std::uint8_t* rows = bitmap.pixels.data();
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, rows);
  for (int y = 0; y < size.y / 2; ++y)
    std::swap_ranges(rows + y * row_bytes, rows + (y + 1) * row_bytes, rows + (size.y - 1 - y) * row_bytes);
  EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
  return bitmap;
}

Difference compare_bitmaps(const Bitmap& a, const Bitmap& b) {
  if (a.size != b.size) return {255, 255};
  Difference difference;
  for (std::size_t first = 0; first < a.pixels.size(); first += 4) {
    int channel_difference = 0;
    for (std::size_t i = first; i < first + 4; ++i)
      channel_difference = std::max(channel_difference, std::abs(a.pixels[i] - b.pixels[i]));
    difference.max = std::max(difference.max, channel_difference);
    difference.mean += channel_difference;
  }
  difference.mean /= a.size.x * a.size.y;
  return difference;
}

OffscreenRenderer::OffscreenRenderer(SceneFixture& fixture, const Pattern& pattern, float pixel_ratio)
    : OffscreenRenderer(get_shared_device(), fixture, pattern, pixel_ratio) {}

OffscreenRenderer::OffscreenRenderer(Device& device, SceneFixture& fixture, const Pattern& pattern,
                                     float pixel_ratio)
    : device_(device),
      fixture_(fixture),
      renderer_(device, fixture.scene),
      size_(fixture.layout.viewport * pixel_ratio),
      bleed_(static_cast<int>(fixture.layout.bleed * pixel_ratio)),
      backbuffer_(size_ + 2 * bleed_) {
  upload_layer(kImageLayer, pattern);
}

void OffscreenRenderer::upload_layer(LayerId layer, const Pattern& pattern) {
  upload_layer(layer, rasterize_pattern(size_, pattern));
}

void OffscreenRenderer::upload_layer(LayerId layer, const Bitmap& bitmap) {
  renderer_.get_layer_textures().bind_for_upload(layer, {});
  gl::upload_rgba(bitmap.size, bitmap.pixels.data());
  gl::set_mipmaps_enabled(true);
}

Bitmap OffscreenRenderer::draw_frame() {
  const RenderTarget target{backbuffer_.framebuffer.get_id(), size_, bleed_};
  renderer_.draw_frame(target);
  if (const auto error = device_.take_error()) ADD_FAILURE() << error->log.c_str();
  return read_pixels(target.framebuffer, target.get_total_size());
}

}  // namespace swish::test
