// Wind and aerodynamic drag on the cloth.
#include "effects/cloth/cloth_solver.hpp"
#include "effects/cloth/simd_vec3.hpp"

namespace swish::cloth {

void ClothSolver::apply_wind(glm::vec2 point, float radius, float flutter, glm::vec3 velocity) {
  const SimdVec3 displacement = SimdVec3::broadcast(velocity * kSubstepSeconds);
  for_each_batch([&](int first_node) {
    return [&, first_node](std::ptrdiff_t i) {
      const Floats x = load(at(kRestX, first_node) + i) - point.x;
      const Floats y = load(at(kRestY, first_node) + i) - point.y;
      const Floats falloff = simd::max(1 - (x * x + y * y) / (radius * radius), Floats{});
      const Floats weight = falloff * falloff;
      float* const flutter_level = at(kFlutter, first_node) + i;
      simd::store(flutter_level, load(flutter_level) + simd::max(1.5F - load(flutter_level), Floats{}) *
                                                           weight * std::min(flutter, 1.F));
      float* const previous = at(kPreviousPosition, first_node) + i;
      (SimdVec3::load_from(previous, stride_) - displacement * weight).store(previous, stride_);
    };
  });
}

void ClothSolver::apply_aerodynamics(const Forces& forces) {
  // The forces are accelerations, in image sizes per second squared.
  constexpr float kFlutterForce = 6;
  constexpr float kPinchForce = 4;
  constexpr float kFlutterDecay = 0.972F;
  constexpr float kWaveNumber = 4.5F;
  // kNormalDrag is the fraction of its normal velocity that a slow node loses per tick. kQuadraticDrag adds
  // damping in proportion to the node's speed.
  constexpr float kNormalDrag = 0.05F;
  constexpr float kQuadraticDrag = 0.03F;
  const std::ptrdiff_t stride = stride_;
  const float time = time_;
  const float flutter_force = kFlutterForce * forces.flutter;
  const float pinch = forces.drag_position ? kPinchForce : 0;
  for_each_batch([&](int first_node) {
    return [&, first_node](std::ptrdiff_t i) {
      const auto load_plane = [&](int plane, int node_offset = 0) {
        return load(at(plane, first_node + node_offset) + i);
      };
      const auto load_position = [&](int node_offset) {
        return SimdVec3::load_from(at(kPosition, first_node + node_offset) + i, stride);
      };
      const SimdVec3 current = load_position(0);
      const auto compute_tangent = [&](Plane weights, int node_offset) {
        return (load_position(node_offset) - current) * load_plane(weights) +
               (current - load_position(-node_offset)) * load_plane(weights, -node_offset);
      };
      SimdVec3 normal =
          compute_tangent(kHorizontalLink, 1).cross(compute_tangent(kVerticalLink, column_count_));
      normal = normal / simd::sqrt(normal.dot(normal) + 1e-14F);

      // Drag acts along the normal only, which makes the cloth billow and glide.
      SimdVec3 displacement = current - SimdVec3::load_from(at(kPreviousPosition, first_node) + i, stride);
      const Floats normal_speed = displacement.dot(normal);
      const Floats drag =
          simd::min(kNormalDrag + simd::abs(normal_speed) * (0.08F / kSubstepSeconds), splat(0.6F));

      // Flutter travels over the cloth in waves with nearly vertical crests.
      const Floats x = load_plane(kRestX);
      const Floats y = load_plane(kRestY);
      const Floats phase_shift = approximate_sine(y * 0.8F + x * 0.9F - time * 0.21F) * 0.38F +
                                 approximate_sine(x * 1.7F + time * 0.13F) * 0.16F;
      const Floats gust = approximate_sine(x * kWaveNumber + phase_shift - time * 0.9F) +
                          approximate_sine(x * 1.9F - y * 1.3F + time * 0.7F) * 0.6F;
      const Floats flutter = load_plane(kFlutter);
      simd::store(at(kFlutter, first_node) + i, simd::soft_threshold(flutter * kFlutterDecay, 1e-4F));

      // A drag forms creases that radiate from the dragged point.
      const SimdVec3 from_pinch{x - forces.drag_rest_position.x, y - forces.drag_rest_position.y,
                                splat(0.03F)};
      const Floats pinch_distance = simd::sqrt(from_pinch.dot(from_pinch));
      const Floats creases = approximate_sine((from_pinch.x * 1.5F + from_pinch.y * 0.45F) / pinch_distance) *
                             simd::max(1 - pinch_distance * 1.3F, Floats{});

      const Floats impulse =
          (gust * flutter * flutter_force + creases * pinch) * (kTickSeconds * kSubstepSeconds);
      const Floats friction =
          forces.damping + simd::sqrt(displacement.dot(displacement)) * (kQuadraticDrag / kSubstepSeconds);
      displacement = (displacement + normal * (impulse - normal_speed * drag)) / (1 + friction);
      (current - displacement).store(at(kPreviousPosition, first_node) + i, stride);
    };
  });
}

}  // namespace swish::cloth
