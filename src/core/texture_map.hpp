// Maps are images whose resolution depends on their content, and not on the screen.
#pragma once

#include "core/host.hpp"

namespace swish {

/// Returns the `RenderContext::push_target` scale that gives `texel_count` texels per mean side of the image,
/// or the screen's resolution if that is lower.
inline float compute_map_scale(const RenderContext& context, const Host& host, float texel_count) {
  return std::min(texel_count / (compute_mean_side(host.get_image_size()) * context.get_pixel_ratio()), 1.F);
}

/// Returns the output of the full-screen material that `make_material` returns. It is drawn only if `handle`
/// has no pixels, so it must not vary over time. The map resolves up to 340 features per mean side.
template <class MakeMaterial>
Image load_or_render_map(RenderContext& context, const Host& host, PersistentImage& handle,
                         MakeMaterial make_material) {
  constexpr float kTexelCount = 1024;
  if (const std::optional<Image> stored = context.load_image(handle)) return *stored;
  context.push_target(compute_map_scale(context, host, kTexelCount));
  context.draw_fullscreen(make_material());
  const Image map = context.pop_target();
  context.store_image(handle, map);
  return map;
}

}  // namespace swish
