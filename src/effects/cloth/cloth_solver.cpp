#include "effects/cloth/cloth_solver.hpp"

#include <algorithm>
#include <cmath>

#include "effects/cloth/simd_vec3.hpp"

namespace swish::cloth {

namespace {

// A stiffness is the fraction of a constraint's error that one substep corrects.
constexpr float kShearStiffness = 0.08F;
constexpr float kBendingStiffness = 0.015F;
/// Added to the bending stiffness per squared radian of bend.
constexpr float kCreaseStiffness = 0.6F;
/// Pulls an anchor back toward its rest position on the rail.
constexpr float kAnchorStiffness = 0.005F;
/// The minimum distance between anchors as a fraction of their rest spacing, and the pleats per image size.
constexpr float kMinAnchorSpacing = 0.62F;
constexpr float kPleatFrequency = 5.5F;
/// The maximum |z| of the upper edge, and the distance of the wall behind the cloth, in image sizes.
constexpr float kMaxPleatDepth = 0.035F;
constexpr float kBackWallDistance = 0.05F;
/// Lengthens the drag tethers, so that the links carry some tension and form folds.
constexpr float kDragTetherSlack = 1.05F;

std::ptrdiff_t round_up_to_lanes(std::ptrdiff_t float_count) { return (float_count + 3) / 4 * 4; }

}  // namespace

ClothSolver::ClothSolver(const ClothGrid& grid)
    : size_(grid.get_size()),
      spacing_(grid.get_spacing()),
      column_count_(grid.get_column_count()),
      node_count_(grid.get_node_count()),
      run_length_(round_up_to_lanes((node_count_ + 3) / 4)),
      run_padding_(round_up_to_lanes(column_count_ / 2 + 1)),
      run_stride_(run_length_ + 2 * run_padding_),
      stride_(4 * run_stride_),
      values_(kPlaneCount * stride_) {
  for (int node = 0; node < node_count_; ++node) {
    *at(kRestX, node) = grid[node].rest_position.x;
    *at(kRestY, node) = grid[node].rest_position.y;
    reset_node(node);
  }
  update_links(grid);
}

void ClothSolver::update_links(const ClothGrid& grid) {
  for (int node = 0; node < node_count_; ++node) {
    // A diagonal link is intact while either path around its cell is.
    const auto has_diagonal = [&](Side side) {
      return (grid.is_linked(node, side) && grid.is_linked(grid.get_neighbor(node, side), kDown)) ||
             (grid.is_linked(node, kDown) && grid.is_linked(node + column_count_, side));
    };
    *at(kHorizontalLink, node) = grid.is_linked(node, kRight);
    *at(kVerticalLink, node) = grid.is_linked(node, kDown);
    *at(kDownRightLink, node) = has_diagonal(kRight);
    *at(kDownLeftLink, node) = has_diagonal(kLeft);
  }
}

void ClothSolver::fill_plane(Plane plane, std::span<const float> values) {
  for (int node = 0; node < node_count_; ++node) *at(plane, node) = values[node];
}

void ClothSolver::set_drag_tethers(std::span<const float> distances, glm::vec3 drag_position) {
  fill_plane(kDragDistance, distances);
  drag_position_ = drag_position;
}

void ClothSolver::reset_node(int node) {
  const glm::vec2 rest_position{*at(kRestX, node), *at(kRestY, node)};
  // A perfectly flat cloth could never buckle. The perturbation is far smaller than a pixel.
  const float perturbation = 2e-5F * std::sin(rest_position.x * 31 + std::sin(rest_position.y * 7) + 0.5F);
  for (const int plane : {kPosition, kPreviousPosition}) {
    *at(plane, node) = rest_position.x;
    *at(plane + 1, node) = rest_position.y;
    *at(plane + 2, node) = perturbation;
  }
  *at(kFlutter, node) = 0;
}

void ClothSolver::read_positions(std::vector<glm::vec3>& positions) const {
  positions.resize(node_count_);
  for (int node = 0; node < node_count_; ++node) {
    const float* x = &values_[get_offset(node)];
    positions[node] = {x[0], x[stride_], x[2 * stride_]};
  }
}

void ClothSolver::apply_depth_offsets(std::span<const float> offsets, std::span<glm::vec3> positions) {
  constexpr float kVelocityFraction = 0.8F;
  for (int node = 0; node < node_count_; ++node) {
    if (offsets[node] == 0) continue;
    positions[node].z += offsets[node];
    *at(kPosition + 2, node) += offsets[node];
    // Part of the offset becomes velocity, which stops the layers' approach without a bounce.
    *at(kPreviousPosition + 2, node) += offsets[node] * (1 - kVelocityFraction / kSubstepCount);
  }
}

void ClothSolver::blend_toward_rest(float amount) {
  for_each_batch([&](int first_node) {
    return [&, first_node](std::ptrdiff_t i) {
      const SimdVec3 rest_position{load(at(kRestX, first_node) + i), load(at(kRestY, first_node) + i),
                                   Floats{}};
      const Floats weight =
          simd::apply_mask(splat(amount), load(at(kRailDistance, first_node) + i) < kUnreachable);
      for (const int plane : {kPosition, kPreviousPosition}) {
        const SimdVec3 positions = SimdVec3::load_from(at(plane, first_node) + i, stride_);
        (positions + (rest_position - positions) * weight).store(at(plane, first_node) + i, stride_);
      }
    };
  });
}

void ClothSolver::integrate_positions(float gravity, bool is_dragged) {
  const SimdVec3 drag_position = SimdVec3::broadcast(drag_position_);
  const Floats gravity_step = splat(gravity * kSubstepSeconds * kSubstepSeconds);
  for_each_batch([&](int first_node) {
    return [=, stride = stride_, position = at(kPosition, first_node),
            previous = at(kPreviousPosition, first_node), drag_distance = at(kDragDistance, first_node),
            rail_distance = at(kRailDistance, first_node)](std::ptrdiff_t i) {
      SimdVec3 current = SimdVec3::load_from(position + i, stride);
      // Tethers are applied before the velocity is derived, so that no remaining velocity stretches them.
      if (is_dragged)
        current = current - (current - drag_position).get_excess(load(drag_distance + i) * kDragTetherSlack);
      current =
          current - SimdVec3{Floats{}, current.y, simd::soft_threshold(current.z, kMaxPleatDepth)}.get_excess(
                        load(rail_distance + i));
      // The wall is a soft constraint, which preserves the depth order of layers that press against it.
      current.z -= simd::min(current.z + kBackWallDistance, Floats{}) * 0.01F;
      SimdVec3 next = current + (current - SimdVec3::load_from(previous + i, stride));
      next.y += gravity_step;
      current.store(previous + i, stride);
      next.store(position + i, stride);
    };
  });
}

void ClothSolver::solve_rail_constraints() {
  if (*at(kRailDistance, 0) > 0) return;
  const float max_slide = kMaxSlideFraction * size_.x;
  // Anchors cannot pass one another, so each pushes its neighbor along the rail.
  const float min_spacing = kMinAnchorSpacing * spacing_.x;
  const auto get_anchor_x = [this](int node) -> float& { return *at(kPosition, node); };
  const auto separate_from_next = [&](int left) {
    const float overlap = std::max(min_spacing - (get_anchor_x(left + 1) - get_anchor_x(left)), 0.F) / 2;
    get_anchor_x(left) -= overlap;
    get_anchor_x(left + 1) += overlap;
  };
  for (int node = 0; node + 1 < column_count_; ++node) separate_from_next(node);
  for (int node = column_count_ - 2; node >= 0; --node) separate_from_next(node);
  for (int node = 0; node < column_count_; ++node) {
    const float rest_x = *at(kRestX, node);
    const float x =
        rest_x + std::clamp((get_anchor_x(node) - rest_x) * (1 - kAnchorStiffness), -max_slide, max_slide);
    get_anchor_x(node) =
        std::clamp(x, min_spacing * node, size_.x - min_spacing * (column_count_ - 1 - node));
    *at(kPosition + 1, node) = 0;
  }
}

void ClothSolver::form_pleats() {
  if (*at(kRailDistance, 0) > 0) return;
  constexpr int kWindowRadius = 5;
  for (int node = 0; node < column_count_; ++node) {
    const int left = std::max(node - kWindowRadius, 0);
    const int right = std::min(node + kWindowRadius, column_count_ - 1);
    const float width = (*at(kPosition, right) - *at(kPosition, left)) / (spacing_.x * (right - left));
    // Where the anchors are compressed, the excess cloth forms regular pleats.
    const float depth = std::sqrt(std::max(0.98F - width * width, 0.F)) * 0.22F / kPleatFrequency;
    const float correction =
        (depth * approximate_sine(splat(*at(kRestX, node) * kPleatFrequency))[0] - *at(kPosition + 2, node)) *
        0.8F;
    *at(kPosition + 2, node) += correction;
    *at(kPreviousPosition + 2, node) += correction * 0.8F;
  }
}

void ClothSolver::solve_distance_constraints(Plane weights, int node_offset, float length, float stiffness) {
  const Floats scaled_length_squared = splat(length * length * stiffness);
  const Floats length_squared = splat(length * length);
  const Floats half_stiffness = splat(stiffness / 2);
  for_each_batch([&](int first_node) {
    return [=, stride = stride_, from = at(kPosition, first_node),
            to = at(kPosition, first_node + node_offset),
            weight = at(weights, first_node)](std::ptrdiff_t i) {
      const SimdVec3 a = SimdVec3::load_from(from + i, stride);
      const SimdVec3 b = SimdVec3::load_from(to + i, stride);
      const SimdVec3 delta = b - a;
      // One Newton iteration from the rest length approximates the square root.
      const SimdVec3 correction =
          delta *
          ((half_stiffness - scaled_length_squared / (delta.dot(delta) + length_squared)) * load(weight + i));
      (a + correction).store(from + i, stride);
      (b - correction).store(to + i, stride);
    };
  });
}

void ClothSolver::solve_bending_constraints(Plane weights, int node_offset, float length) {
  // Stiffness grows with curvature, so that a crease stays wide enough for `SelfCollisionSolver`.
  const Floats base_stiffness = splat(kBendingStiffness / 6);
  const Floats crease_stiffness = splat(kCreaseStiffness / (6 * length * length));
  const Floats max_stiffness = splat(0.12F);
  for_each_batch([&](int first_node) {
    return [=, stride = stride_, from = at(kPosition, first_node),
            middle = at(kPosition, first_node + node_offset),
            to = at(kPosition, first_node + 2 * node_offset), first_weight = at(weights, first_node),
            second_weight = at(weights, first_node + node_offset)](std::ptrdiff_t i) {
      const SimdVec3 a = SimdVec3::load_from(from + i, stride);
      const SimdVec3 b = SimdVec3::load_from(middle + i, stride);
      const SimdVec3 c = SimdVec3::load_from(to + i, stride);
      const SimdVec3 curvature = a - b + (c - b);
      const Floats stiffness =
          simd::min(base_stiffness + curvature.dot(curvature) * crease_stiffness, max_stiffness);
      const SimdVec3 correction = curvature * (stiffness * load(first_weight + i) * load(second_weight + i));
      (a - correction).store(from + i, stride);
      (b + correction + correction).store(middle + i, stride);
      (c - correction).store(to + i, stride);
    };
  });
}

void ClothSolver::tick(const Forces& forces) {
  // The common period of all waves in `apply_aerodynamics`.
  constexpr float kWavePeriodSeconds = 100;
  time_ = std::fmod(time_ + kTickSeconds, kWavePeriodSeconds);
  apply_aerodynamics(forces);
  if (forces.flatten_rate > 0) blend_toward_rest(forces.flatten_rate);
  form_pleats();
  const glm::vec3 drag_step =
      (forces.drag_position.value_or(drag_position_) - drag_position_) / static_cast<float>(kSubstepCount);
  const float diagonal = std::sqrt(spacing_.x * spacing_.x + spacing_.y * spacing_.y);
  for (int substep = 0; substep < kSubstepCount; ++substep) {
    drag_position_ += drag_step;
    integrate_positions(forces.gravity, forces.drag_position.has_value());
    solve_bending_constraints(kHorizontalLink, 1, spacing_.x);
    solve_bending_constraints(kVerticalLink, column_count_, spacing_.y);
    solve_distance_constraints(kDownRightLink, column_count_ + 1, diagonal, kShearStiffness);
    solve_distance_constraints(kDownLeftLink, column_count_ - 1, diagonal, kShearStiffness);
    solve_distance_constraints(kHorizontalLink, 1, spacing_.x, 1);
    solve_distance_constraints(kVerticalLink, column_count_, spacing_.y, 1);
    solve_rail_constraints();
  }
}

}  // namespace swish::cloth
