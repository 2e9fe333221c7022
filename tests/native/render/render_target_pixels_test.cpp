#include <set>

#include "draw_fixture.hpp"

namespace swish::test {
namespace {

Material make_fill_material(glm::vec4 color) {
  return make_test_material("uniform vec4 fill; void main() { color = fill; }").set_uniform("fill", color);
}

TEST(RenderTargetPixels, HoldsSeveralDrawsAndNests) {
  const Bitmap frame = DrawFixture().draw_frame([](RenderContext& context) {
    context.push_target(1);
    context.draw_fullscreen(make_fill_material({1, 0, 0, 0}));
    context.push_target(0.5F);
    context.draw_fullscreen(make_fill_material({0, 1, 0, 0}));
    context.draw_image(context.pop_target());
    context.draw_fullscreen(make_fill_material({0, 0, 1, 0}));
    context.draw_image(context.pop_target());
  });
  EXPECT_EQ(get_pixel(frame, {4, 4}), glm::vec4(255, 255, 255, 0));
}

TEST(RenderTargetPixels, ReducesTheResolutionAndKeepsThePosition) {
  for (const float bleed : {0.F, 10.F}) {
    DrawFixture fixture({81, 63}, bleed);
    const Material gradient = make_test_material("void main() { color = vec4(0.25 + 0.5 * vUv, 0, 1); }");
    const auto render_reduced = [&](RenderContext& context) {
      context.push_target(0.25F);
      EXPECT_FLOAT_EQ(context.get_pixel_ratio(), 20 / 81.F);
      context.draw_fullscreen(gradient);
      return context.pop_target();
    };
    const Bitmap size = fixture.draw_frame([&](RenderContext& context) {
      context.draw_fullscreen(
          make_test_material("uniform sampler2D image;"
                             "void main() { color = vec4(textureSize(image, 0), 0, 0) / 255.0; }")
              .set_uniform("image", render_reduced(context)));
    });
    EXPECT_EQ(glm::vec2(get_pixel(size, {0, 0})), glm::vec2(20, 16) + (bleed > 0 ? 6.F : 0.F));

    const Bitmap reduced =
        fixture.draw_frame([&](RenderContext& context) { context.draw_image(render_reduced(context)); });
    const Bitmap full =
        fixture.draw_frame([&](RenderContext& context) { context.draw_fullscreen(gradient); });
    for (const glm::ivec2 position : {glm::ivec2(5, 5), glm::ivec2(70, 20), glm::ivec2(30, 58)})
      EXPECT_LE(glm::distance(get_pixel(reduced, position), get_pixel(full, position)), 1.5F);
  }
}

/// Adds 10 to a feedback texture in each frame.
class PersistentImagePixels : public testing::Test {
 protected:
  void accumulate(RenderContext& context) {
    const std::optional<Image> previous = context.load_image(handle_);
    context.push_target(0.5F);
    if (previous) context.draw_image(*previous);
    context.draw_fullscreen(make_fill_material({10 / 255.F, 0, 0, 0}));
    const Image image = context.pop_target();
    context.store_image(handle_, image);
    if (image.texture != 0) textures_.insert(image.texture);
    context.draw_image(image);
  }
  float draw_sum() { return get_pixel(fixture_.draw_frame(accumulate_), {2, 2}).r; }
  void expect_textures_freed() const {
    for (const GLuint texture : textures_) EXPECT_FALSE(glIsTexture(texture));
  }

  DrawFixture fixture_;
  DrawFixture::Draw accumulate_ = [this](RenderContext& context) { accumulate(context); };
  PersistentImage handle_;
  std::set<GLuint> textures_;
};

TEST_F(PersistentImagePixels, FeedsBackThroughTwoTextures) {
  for (int frame = 1; frame <= 6; ++frame) EXPECT_EQ(draw_sum(), 10 * frame);
  EXPECT_EQ(textures_.size(), 2U);
}

TEST_F(PersistentImagePixels, KeepsAPrecomputedImageWhileItIsLoaded) {
  draw_sum();
  for (int frame = 0; frame < 3; ++frame) {
    const Bitmap bitmap = fixture_.draw_frame([&](RenderContext& context) {
      context.push_target(0.5F);
      context.draw_fullscreen(make_fill_material(glm::vec4(1)));
      context.pop_target();
      context.draw_image(context.load_image(handle_).value());
    });
    EXPECT_EQ(get_pixel(bitmap, {2, 2}).r, 10);
  }
}

TEST_F(PersistentImagePixels, IsUnaffectedByPrecompilation) {
  fixture_.precompile_shaders(accumulate_);
  EXPECT_EQ(draw_sum(), 10);
  fixture_.precompile_shaders(accumulate_);
  EXPECT_EQ(draw_sum(), 20);
}

TEST_F(PersistentImagePixels, IsGoneAfterAContextLoss) {
  draw_sum();
  fixture_.renderer.emplace(fixture_.fixture);
  const PersistentImage stale_handle = std::exchange(handle_, {});
  draw_sum();
  handle_ = stale_handle;
  EXPECT_EQ(draw_sum(), 10);
}

TEST_F(PersistentImagePixels, IsGoneAfterAResize) {
  draw_sum();
  fixture_.fixture.layout.frame.size = {16, 16};
  fixture_.fixture.configure();
  EXPECT_EQ(draw_sum(), 10);
}

TEST_F(PersistentImagePixels, IsFreedAfterAFrameThatDoesNotLoadIt) {
  draw_sum();
  fixture_.draw_frame([](RenderContext&) {});
  expect_textures_freed();
  EXPECT_EQ(draw_sum(), 10);
}

TEST_F(PersistentImagePixels, IsFreedAtRest) {
  draw_sum();
  fixture_.fixture.scene.show_layer(kImageLayer, 0, 0);
  fixture_.renderer->draw_frame();
  expect_textures_freed();
}

}  // namespace
}  // namespace swish::test
