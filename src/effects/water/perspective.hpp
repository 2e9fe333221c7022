#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <optional>

#include "core/region.hpp"

namespace swish {

/// Maps between the image's uv and the water's uv: a perspective projection below a horizon, and the identity
/// without one. `mapToWater` in water.glsl is the same map.
struct Perspective {
  explicit Perspective(std::optional<float> horizon)
      : horizon_y(std::min(horizon.value_or(0), 0.98F)), far_scale(horizon ? 0.3F : 1) {}

  /// The apparent scale at `depth`, which runs from 0 at the horizon to 1 at the lower edge.
  [[nodiscard]] float get_scale(float depth) const { return far_scale + (1 - far_scale) * depth; }

  [[nodiscard]] glm::vec2 map_to_water(glm::vec2 uv) const {
    const float depth = std::max((uv.y - horizon_y) / (1 - horizon_y), -0.2F);
    return glm::vec2(far_scale * (uv.x - 0.5F), depth) / get_scale(depth) + glm::vec2(0.5F, 0);
  }

  [[nodiscard]] glm::vec2 map_to_image(glm::vec2 point) const {
    const float depth = point.y * far_scale / (1 - point.y * (1 - far_scale));
    return {(point.x - 0.5F) * get_scale(depth) / far_scale + 0.5F, horizon_y + depth * (1 - horizon_y)};
  }

  /// Returns the bounds in the image of the water's `region`.
  [[nodiscard]] Region map_region_to_image(Region region) const {
    if (far_scale == 1) return region;
    // Nothing is drawn above the horizon. Below the image, the water widens without limit.
    region.min.y = std::max(region.min.y, 0.F);
    if (region.max.y > 1)
      return {{-Region::kUnbounded, map_to_image(region.min).y}, glm::vec2(Region::kUnbounded)};
    const Region far_edge{map_to_image(region.min), map_to_image({region.max.x, region.min.y})};
    return far_edge.get_union({map_to_image({region.min.x, region.max.y}), map_to_image(region.max)});
  }

  /// The size of the water, in pixels at the horizon's scale. Foreshortening makes it deeper than it appears.
  [[nodiscard]] glm::vec2 compute_domain_size(glm::vec2 image_size) const {
    return {image_size.x, image_size.y * (1 - horizon_y) * (far_scale < 1 ? 2.2F : 1)};
  }

  float horizon_y;
  float far_scale;
};

}  // namespace swish
