#include "effects/fluid/fluid_field.hpp"

#include <glm/gtc/constants.hpp>
#include <limits>

#include "core/polygon.hpp"
#include "core/resample.hpp"

namespace swish {
namespace {

using simd::Floats;
using simd::load;
using simd::store;

constexpr float kMaxPointerSpeed = 0.035F;  // In image sizes per tick.
constexpr float kSheddingPeriodInRadii = 3.5F;
constexpr float kRestSpeed = 0.004F;
constexpr float kHealedOffset = 0.004F;
constexpr float kHealFriction = 1e-4F;  // In image sizes per tick.
// Added to every cell, so that products of small velocities stay out of the slow denormal range.
constexpr float kDenormalBias = 1e-9F;

}  // namespace

FluidField::FluidField(glm::ivec2 grid_size, glm::vec2 domain_size, float shedding)
    : Field(grid_size, domain_size),
      velocity_(make_vector_planes(grid_size)),
      offset_(make_vector_planes(grid_size)),
      previous_offset_(make_vector_planes(grid_size)),
      curl_(grid_size),
      interleaved_(static_cast<std::size_t>(grid_size.x) * grid_size.y),
      solver_(grid_size),
      shedding_(shedding) {}

void FluidField::resample_from(const FluidField& source) {
  copy_state(source);
  const glm::vec2 cell_scale = source.get_cell_size() / get_cell_size();
  for (int axis = 0; axis < 2; ++axis) {
    resample_plane(source.velocity_[axis], velocity_[axis], cell_scale[axis]);
    resample_plane(source.offset_[axis], offset_[axis], cell_scale[axis]);
  }
  vortex_scale_ = source.vortex_scale_;
  shedding_phase_ = source.shedding_phase_;
  // Measures `energy_` and `max_speed_` on the new grid.
  limit_energy(std::numeric_limits<float>::max());
}

void FluidField::tick(const Settings& settings, std::span<const Movement> movements) {
  const bool is_healing = settings.heal > 0 && !get_active_tiles().empty();
  if (!is_moving() && !is_healing && movements.empty()) return;

  const float max_offset = advect(settings);
  const bool is_flowing = max_speed_ >= kRestSpeed || !movements.empty();
  if (is_flowing) {
    confine_vorticity(settings.swirl);
    for (const Movement& movement : movements) apply_movement(settings, movement);
    solver_.project(velocity_);
    const float viscous_decay = std::exp(-settings.viscosity * kTickSeconds);
    // Low speeds decay faster; otherwise frames would continue for many seconds.
    const float low_speed_decay =
        std::exp(-0.004F * settings.viscosity * settings.viscosity / (max_speed_ + 0.01F));
    limit_energy(movements.empty() ? energy_ * viscous_decay * viscous_decay * low_speed_decay
                                   : std::numeric_limits<float>::max());
  } else {
    for (Plane& plane : velocity_) plane.clear();
    energy_ = max_speed_ = shedding_phase_ = 0;
  }

  if (is_flowing || (settings.heal > 0 && max_offset >= kHealedOffset))
    return set_state(true, get_all_tiles());
  const bool is_displaced = max_offset >= kHealedOffset;
  if (!is_displaced) {
    for (Plane& plane : offset_) plane.clear();
  }
  previous_offset_ = offset_;
  set_state(false, is_displaced ? get_all_tiles() : TileSet{});
}

void FluidField::apply_movement(const Settings& settings, Movement movement) {
  const float radius = get_brush_radius(settings.radius * vortex_scale_);
  const glm::vec2 step = movement.to - movement.from;
  const float length = glm::length(step);
  const float cycles = length / (kSheddingPeriodInRadii * radius);
  shedding_phase_ = glm::fract(shedding_phase_ + cycles);
  const float shedding = shedding_ * std::min(settings.swirl, 1.F);
  // Over a whole cycle the lateral force averages to zero.
  const float lateral_force =
      shedding * std::sin(glm::two_pi<float>() * shedding_phase_) * std::max(1 - cycles * cycles, 0.F);
  const glm::vec2 direction = step + rotate_90(step) * lateral_force;
  const float gain =
      1.6F * kMaxPointerSpeed / (length / get_mean_side() + kMaxPointerSpeed) / (1 + 0.6F * shedding);
  blend_vectors_toward(velocity_, direction / get_cell_size() * gain, movement, radius, 3.5F);
}

void FluidField::interleave_planes() {
  const glm::ivec2 size = get_grid_size();
  auto* interleaved = interleaved_.data();
  for (int y = 0; y < size.y; ++y) {
    const std::array<const float*, 4> rows{velocity_[0].at(0, y), velocity_[1].at(0, y), offset_[0].at(0, y),
                                           offset_[1].at(0, y)};
    for (int x = 0; x < size.x; x += simd::kLaneCount) {
      std::array<Floats, 4> lanes{load(rows[0] + x), load(rows[1] + x), load(rows[2] + x), load(rows[3] + x)};
      simd::transpose(lanes[0], lanes[1], lanes[2], lanes[3]);
      for (const Floats& cell : lanes) store(interleaved++, cell);
    }
  }
}

float FluidField::advect(const Settings& settings) {
  interleave_planes();
  std::swap(offset_, previous_offset_);
  const glm::ivec2 size = get_grid_size();
  const glm::vec2 max_position = glm::vec2(size) - 1.001F;
  const float viscous_decay = std::exp(-settings.viscosity * kTickSeconds);
  // Healing blurs vortices, so its rate increases only as the flow slows.
  const float size_in_cells = compute_mean_side(glm::vec2(size));
  const float heal = settings.heal * (1 + 3 / (1 + 300 * max_speed_ / size_in_cells));
  const float offset_decay = std::exp(-heal * kTickSeconds);
  const float friction = kHealFriction * size_in_cells * settings.heal;
  const auto* interleaved = interleaved_.data();
  Floats max_offset{};
  for (int y = 0; y < size.y; ++y) {
    const std::array<float*, 4> rows{velocity_[0].at(0, y), velocity_[1].at(0, y), offset_[0].at(0, y),
                                     offset_[1].at(0, y)};
    const Floats cell_y = simd::splat(static_cast<float>(y));
    Floats cell_x = simd::kLaneIndex;
    for (int x = 0; x < size.x; x += simd::kLaneCount, cell_x += simd::kLaneCount) {
      const Floats from_x = simd::clamp(cell_x - load(rows[0] + x), 0, max_position.x + 1e-3F);
      const Floats from_y = simd::clamp(cell_y - load(rows[1] + x), 0, max_position.y + 1e-3F);
      const Floats column = simd::approximate_floor(simd::min(from_x, simd::splat(max_position.x)));
      const Floats row = simd::approximate_floor(simd::min(from_y, simd::splat(max_position.y)));
      const Floats fraction_x = from_x - column;
      const Floats fraction_y = from_y - row;
      const simd::Ints index = simd::to_index(row * static_cast<float>(size.x) + column);
      const auto sample_lane = [&](int lane) {
        const auto* above = interleaved + index[lane];
        const auto* below = above + size.x;
        return simd::mix(simd::mix(load(above[0].data()), load(above[1].data()), fraction_x[lane]),
                         simd::mix(load(below[0].data()), load(below[1].data()), fraction_x[lane]),
                         fraction_y[lane]);
      };
      Floats u = sample_lane(0);
      Floats v = sample_lane(1);
      Floats offset_x = sample_lane(2);
      Floats offset_y = sample_lane(3);
      simd::transpose(u, v, offset_x, offset_y);
      offset_x = simd::soft_threshold((offset_x + cell_x - from_x) * offset_decay, friction);
      offset_y = simd::soft_threshold((offset_y + cell_y - from_y) * offset_decay, friction);
      max_offset = simd::max(max_offset, simd::max(simd::abs(offset_x), simd::abs(offset_y)));
      store(rows[0] + x, u * viscous_decay + kDenormalBias);
      store(rows[1] + x, v * viscous_decay + kDenormalBias);
      store(rows[2] + x, offset_x);
      store(rows[3] + x, offset_y);
    }
  }
  return simd::reduce_max(max_offset);
}

void FluidField::confine_vorticity(float amount) {
  if (amount == 0) return;
  for (Plane& plane : velocity_) plane.extend_border();
  const std::ptrdiff_t stride = curl_.get_stride();
  float* u = velocity_[0].at(0, 0);
  float* v = velocity_[1].at(0, 0);
  float* curl = curl_.at(0, 0);
  for_each_offset(get_grid_size(), stride, [=](std::ptrdiff_t i) {
    store(curl + i, (load(v + i + 1) - load(v + i - 1)) - (load(u + i + stride) - load(u + i - stride)));
  });
  curl_.extend_border();
  const float gain = 0.05F * amount;
  for_each_offset(get_grid_size(), stride, [=](std::ptrdiff_t i) {
    const Floats gradient_x = simd::abs(load(curl + i + 1)) - simd::abs(load(curl + i - 1));
    const Floats gradient_y = simd::abs(load(curl + i + stride)) - simd::abs(load(curl + i - stride));
    const Floats vorticity = load(curl + i);
    // The force falls to zero where the vorticity is uniform, so it does not alternate between adjacent
    // cells.
    const Floats force =
        vorticity * gain /
        simd::sqrt(gradient_x * gradient_x + gradient_y * gradient_y + vorticity * vorticity * 0.1F + 1e-8F);
    store(u + i, load(u + i) + gradient_y * force);
    store(v + i, load(v + i) - gradient_x * force);
  });
}

void FluidField::limit_energy(float max_energy) {
  const std::ptrdiff_t stride = curl_.get_stride();
  float* u = velocity_[0].at(0, 0);
  float* v = velocity_[1].at(0, 0);
  Floats total{};
  Floats max_squared_speed{};
  for_each_offset(get_grid_size(), stride, [&](std::ptrdiff_t i) {
    const Floats squared = load(u + i) * load(u + i) + load(v + i) * load(v + i);
    total += squared;
    max_squared_speed = simd::max(max_squared_speed, squared);
  });
  energy_ = simd::reduce_sum(total);
  max_speed_ = std::sqrt(simd::reduce_max(max_squared_speed));

  // Vorticity confinement may move energy into vortices, but must not add any.
  const float speed_limit = 3 * kMaxPointerSpeed * compute_mean_side(glm::vec2(get_grid_size()));
  if (energy_ <= max_energy && max_speed_ <= speed_limit) return;
  const float scale = std::min(std::sqrt(std::min(max_energy, energy_) / energy_), speed_limit / max_speed_);
  for_each_offset(get_grid_size(), stride, [=](std::ptrdiff_t i) {
    store(u + i, load(u + i) * scale);
    store(v + i, load(v + i) * scale);
  });
  energy_ *= scale * scale;
  max_speed_ *= scale;
}

FieldImage FluidField::get_field_image(float blend) const {
  return {previous_offset_, offset_, blend, get_active_tiles().get_bounds()};
}

}  // namespace swish
