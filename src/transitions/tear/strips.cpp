#include "transitions/tear/strips.hpp"

#include <algorithm>
#include <array>

namespace swish::tear {
namespace {

struct Strip {
  /// The progress at which the strip starts to lift, and at which it has left the image.
  float begin_progress;
  float end_progress;
  /// Rotates the strip's fold, in radians, so that the strip lifts from a corner.
  float angle;
};

constexpr std::array<Strip, kStripCount> kStrips{
    {{0, 0.62F, 0.25F}, {0.26F, 0.88F, 0.42F}, {0.42F, 1, -0.3F}}};

}  // namespace

TearLines compute_tear_lines(glm::vec2 size, glm::vec2 direction, glm::vec2 origin) {
  const glm::vec2 normal = rotate_90(direction);
  const float width = compute_extent(size, normal);
  return {direction, glm::dot((glm::clamp(origin, 0.25F, 0.75F) - 0.5F) * size, normal), 0.16F * width,
          0.07F * width / compute_extent(size, direction)};
}

Fold compute_fold(glm::vec2 size, const TearLines& lines, int strip, float progress) {
  constexpr float kExitMargin = 0.16F;
  const auto [begin_progress, end_progress, angle] = kStrips[strip];
  const glm::vec2 direction = rotate_by_angle(lines.direction, angle);
  const float half_extent = compute_extent(size, direction) / 2;
  const float fraction = std::clamp((progress - begin_progress) / (end_progress - begin_progress), 0.F, 1.F);
  return {direction, glm::mix(-half_extent, half_extent + kExitMargin, fraction * (0.75F + 0.25F * fraction)),
          fraction > 0 ? 1 - glm::smoothstep(0.88F, 1.F, fraction) : 0};
}

}  // namespace swish::tear
