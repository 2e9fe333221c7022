#include "render/render_target_stack.hpp"

#include <algorithm>
#include <utility>

namespace swish {
namespace {

constexpr float kMaxOffscreenSide = 4096;

/// Returns the transform that applies `first` and then `second`.
glm::vec4 compose_transforms(glm::vec4 first, glm::vec4 second) {
  return first * glm::vec4(second.x, second.y, second.x, second.y) + glm::vec4(0, 0, second.z, second.w);
}

glm::ivec2 round_size(glm::vec2 size) { return glm::max(glm::ivec2(size + 0.5F), 1); }

void apply_scissor(const RenderTarget& target, Rect pixels) {
  const glm::ivec2 corner = target.origin + pixels.min;
  glScissor(corner.x, corner.y, pixels.size().x, pixels.size().y);
}

}  // namespace

void RenderTargetStack::start_frame(const Host& host, RenderTarget screen) {
  const Layout& layout = host.get_layout();
  const glm::vec4 frame{layout.frame.size / layout.viewport, layout.frame.origin / layout.viewport};
  const glm::vec2 frame_pixels = glm::vec2(frame) * glm::vec2(screen.size);
  // An image that is larger than the viewport keeps its full resolution, up to a size that every GPU
  // supports.
  const float max_side =
      std::max(kMaxOffscreenSide, static_cast<float>(std::max(screen.size.x, screen.size.y)));
  const float scale = std::min(max_side / std::max(frame_pixels.x, frame_pixels.y), 1.F);
  const RenderTarget offscreen{.size = round_size(frame_pixels * scale), .bleed = screen.bleed};
  if (!offscreen.has_size_of(offscreen_)) pool_.release_textures();
  offscreen_ = offscreen;

  const glm::vec4 viewport_to_clip = compose_transforms(screen.get_content_transform(), {2, -2, -1, 1});
  const glm::vec2 image_size = host.get_image_size();
  levels_.clear();
  push_level({screen, compose_transforms(frame, viewport_to_clip), viewport_to_clip, image_size,
              static_cast<float>(offscreen.size.x) / image_size.x},
             {});
}

void RenderTargetStack::push_target(float scale, gl::Format format) {
  RenderTarget target{.size = round_size(glm::vec2(offscreen_.size) * scale),
                      .bleed = static_cast<int>(std::ceil(static_cast<float>(offscreen_.bleed) * scale))};
  const Image image = pool_.acquire_image(target, format);
  // Offscreen textures store the top row first, as layer textures do.
  const glm::vec4 uv_to_clip = compose_transforms(image.uv_transform, {2, 2, -1, -1});
  const glm::vec2 image_size = get_view().image_size;
  push_level({target, uv_to_clip, uv_to_clip, image_size, static_cast<float>(target.size.x) / image_size.x},
             image);
}

void RenderTargetStack::push_level(const TargetView& view, Image image) {
  levels_.push_back({view, image, {{0, 0}, view.target.get_total_size()}});
  is_bound_ = false;
}

Image RenderTargetStack::pop_target() {
  if (!levels_.back().is_cleared) bind_target();
  const Image image = levels_.back().image;
  levels_.pop_back();
  is_bound_ = false;
  return image;
}

void RenderTargetStack::bind_target() {
  if (std::exchange(is_bound_, true)) return;
  Level& level = levels_.back();
  const RenderTarget& target = level.view.target;
  const glm::ivec2 size = target.get_total_size();
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  glViewport(target.origin.x, target.origin.y, size.x, size.y);
  if (!std::exchange(level.is_cleared, true)) {
    apply_scissor(target, {{0, 0}, size});
    glClear(GL_COLOR_BUFFER_BIT);
    if (level.scissor.size() == size) return;
  }
  apply_scissor(target, level.scissor);
}

Rect RenderTargetStack::map_to_pixels(const Region& region) const {
  // A pixel affects its neighbors through derivatives, and conversion to an integer truncates.
  constexpr float kMarginPixels = 2;
  const glm::vec2 size(get_view().target.get_total_size());
  const glm::vec4 transform = compose_transforms(get_view().uv_to_clip, {size / 2.F, size / 2.F});
  const glm::vec2 scale(transform);
  const glm::vec2 offset(transform.z, transform.w);
  const glm::vec2 first = region.min * scale + offset;
  const glm::vec2 second = region.max * scale + offset;
  return {glm::clamp(glm::min(first, second) - kMarginPixels, glm::vec2(0), size),
          glm::clamp(glm::max(first, second) + kMarginPixels, glm::vec2(0), size)};
}

void RenderTargetStack::set_scissor(Rect pixels) {
  levels_.back().scissor = pixels;
  if (is_bound_) apply_scissor(get_view().target, pixels);
}

}  // namespace swish
