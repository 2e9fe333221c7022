#include "effects/reveal/reveal_field.hpp"

#include "core/resample.hpp"

namespace swish {

using simd::Floats;
using simd::load;
using simd::store;

RevealField::RevealField(glm::ivec2 grid_size, glm::vec2 domain_size)
    : Field(grid_size, domain_size), brush_depth_(grid_size), current_(grid_size), previous_(grid_size) {}

void RevealField::set_pointer_position(std::optional<glm::vec2> point) {
  pointer_position_ = point;
  if (point && get_active_tiles().empty()) set_state(true, {});
}

void RevealField::resample_from(const RevealField& source) {
  copy_state(source);
  resample_plane(source.brush_depth_, brush_depth_);
  resample_plane(source.current_, current_);
  pointer_position_ = source.pointer_position_;
  if (source.dissolve_front_) open_all_cells(true);
}

void RevealField::open_all_cells(bool is_animated) {
  set_state(true, get_all_tiles());
  if (is_animated) {
    dissolve_front_.emplace(brush_depth_, kEdgeDepth);
    return;
  }
  for (Plane* plane : {&brush_depth_, &current_, &previous_}) {
    for_each_offset(get_grid_size(), plane->get_stride(),
                    [plane](std::ptrdiff_t i) { store(plane->at(0, 0) + i, simd::splat(1)); });
  }
}

float RevealField::compute_radius(const Settings& settings) const {
  // The brush falls to zero at this many radii, so it crosses `kEdgeDepth` at slightly over one radius.
  constexpr float kBrushRadiusScale = 1.7F;
  return get_brush_radius(settings.radius * kBrushRadiusScale);
}

void RevealField::tick(const Settings& settings, std::span<const Movement> movements) {
  constexpr float kHealPerTick = 0.007F;
  constexpr float kRelaxationRate = 0.2F;
  constexpr float kSurfaceTension = 0.19F;
  constexpr float kRestThreshold = 2e-5F;
  if (get_active_tiles().empty() && movements.empty() && !pointer_position_) return;

  const std::ptrdiff_t stride = current_.get_stride();
  float* brush_depth = brush_depth_.at(0, 0);
  const float heal_amount = settings.heal * kHealPerTick;
  for_each_offset(get_grid_size(), stride, [=](std::ptrdiff_t i) {
    store(brush_depth + i, simd::soft_threshold(load(brush_depth + i), heal_amount));
  });

  if (dissolve_front_ && !dissolve_front_->advance_front(brush_depth_)) dissolve_front_.reset();

  const float radius = compute_radius(settings);
  const auto apply_brush = [this](int x, int y, Floats squared_distance, auto... /*stamp*/) {
    store(brush_depth_.at(x, y), simd::max(load(brush_depth_.at(x, y)), 1 - squared_distance));
  };
  for (const Movement& movement : movements) stamp_trail(movement, radius, apply_brush);
  if (pointer_position_) stamp_circle(*pointer_position_, radius, apply_brush);

  // Each cell also diffuses into its neighbors, which rounds corners and merges adjacent regions.
  std::swap(current_, previous_);
  previous_.extend_border();
  const float* previous = previous_.at(0, 0);
  float* current = current_.at(0, 0);
  Floats max_change{};
  Floats max_depth{};
  for_each_offset(get_grid_size(), stride, [&](std::ptrdiff_t i) {
    const Floats old_depth = load(previous + i);
    const Floats neighbor_sum = load(previous + i - 1) + load(previous + i + 1) +
                                load(previous + i - stride) + load(previous + i + stride);
    const Floats new_depth =
        simd::soft_threshold(old_depth + (load(brush_depth + i) - old_depth) * kRelaxationRate +
                                 (neighbor_sum - old_depth * 4) * kSurfaceTension,
                             kRestThreshold);
    max_change = simd::max(max_change, simd::abs(new_depth - old_depth));
    max_depth = simd::max(max_depth, new_depth + old_depth);
    store(current + i, new_depth);
  });
  set_state(simd::reduce_max(max_change) > kRestThreshold / 2 || dissolve_front_,
            simd::reduce_max(max_depth) > 0 ? get_all_tiles() : TileSet{});
}

FieldImage RevealField::get_field_image(float blend) const {
  return {{&previous_, 1}, {&current_, 1}, blend, get_active_tiles().get_bounds()};
}

}  // namespace swish
