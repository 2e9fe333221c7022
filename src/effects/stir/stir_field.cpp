#include "effects/stir/stir_field.hpp"

#include <utility>

#include "core/resample.hpp"

namespace swish {
namespace {

using simd::Floats;

constexpr float kEdgeWeight = 0.01F;
constexpr float kDiagonalWeight = 0.007F;
constexpr float kMaxComponent = 0.5F;
constexpr float kDeadZone = 0.05F;
constexpr float kFriction = 6e-4F;
constexpr float kMaxSpeed = 100;
constexpr float kRestThreshold = 1e-4F;
// A tile below this is cleared, which keeps the work local and avoids denormals, which wasm cannot flush.
constexpr float kTileClearThreshold = 1e-7F;

}  // namespace

StirField::StirField(glm::ivec2 grid_size, glm::vec2 domain_size)
    : Field(grid_size, domain_size),
      current_(make_vector_planes(grid_size)),
      previous_(make_vector_planes(grid_size)) {}

void StirField::resample_from(const StirField& source) {
  copy_state(source);
  for (int axis = 0; axis < 2; ++axis) resample_plane(source.current_[axis], current_[axis]);
  current_tiles_ = get_active_tiles();
  current_tiles_.for_each([this](int x, int y) { clamp_tile(x, y); });
}

void StirField::tick(const Settings& settings, std::span<const Movement> movements) {
  if (!is_moving() && movements.empty()) return;
  TileSet tiles = previous_tiles_;
  std::swap(current_, previous_);
  previous_tiles_ = std::exchange(current_tiles_, {});

  const bool is_cone_brush = settings.brush == Brush::kCone;
  tiles |= previous_tiles_;
  previous_tiles_.get_dilated(count_tiles(get_grid_size())).get_difference(tiles).for_each([&](int x, int y) {
    if (get_max_neighbor_component(x, y) * settings.spread * 4 * (kEdgeWeight + kDiagonalWeight) >=
        kTileClearThreshold)
      tiles.add(x, y);
  });
  const auto apply_dead_zone = [](Floats decayed, Floats spread, simd::FastAbs abs) {
    return simd::apply_mask(decayed, abs(decayed) >= kDeadZone) + spread;
  };
  const auto apply_friction = [](Floats decayed, Floats spread, simd::FastAbs /*abs*/) {
    return simd::soft_threshold(decayed + spread, kFriction);
  };
  float max_component = is_cone_brush ? decay_and_diffuse(settings, tiles, apply_dead_zone)
                                      : decay_and_diffuse(settings, tiles, apply_friction);

  // Decay and diffusion never increase the maximum, so only brushed tiles can need clamping.
  TileSet brushed_tiles;
  for (const Movement& movement : movements) {
    brushed_tiles |=
        is_cone_brush ? apply_cone_brush(settings, movement) : apply_soft_brush(settings, movement);
  }
  brushed_tiles.for_each([&](int x, int y) { max_component = std::max(max_component, clamp_tile(x, y)); });
  current_tiles_ |= brushed_tiles;

  if (max_component < kRestThreshold) {
    std::exchange(current_tiles_, {}).for_each([this](int x, int y) {
      for (Plane& plane : current_) plane.clear_tile(x, y);
    });
  }
  const TileSet active_tiles = current_tiles_ | previous_tiles_;
  set_state(!active_tiles.empty(), active_tiles);
}

template <class Combine>
float StirField::decay_and_diffuse(const Settings& settings, const TileSet& tiles, Combine combine) {
  const float edge_weight = kEdgeWeight * settings.spread;
  const float diagonal_weight = kDiagonalWeight * settings.spread;
  const float decay = settings.persistence - 4 * (edge_weight + diagonal_weight);
  const glm::ivec2 size = get_grid_size();
  const std::ptrdiff_t stride = current_[0].get_stride();
  if (const Rect bounds = tiles.get_bounds(); std::min(bounds.min.x, bounds.min.y) == 0 ||
                                              bounds.max.x * kTileSize >= size.x ||
                                              bounds.max.y * kTileSize >= size.y) {
    for (Plane& plane : previous_) plane.extend_border();
  }
  const std::array<const float*, 2> in{previous_[0].at(0, 0), previous_[1].at(0, 0)};
  const std::array<float*, 2> result{current_[0].at(0, 0), current_[1].at(0, 0)};
  const simd::FastAbs abs;

  float max_component = 0;
  tiles.for_each([&](int tile_x, int tile_y) {
    const std::ptrdiff_t top = (tile_y * stride + tile_x) * kTileSize;
    Floats lane_max{};
    for (int axis = 0; axis < 2; ++axis) {
      float* out = result[axis] + top;
      apply_stencil(in[axis] + top, stride, kDiagonalWeight / kEdgeWeight,
                    [&](std::ptrdiff_t offset, Floats center, Floats neighbor_sum) {
                      const Floats value = combine(center * decay, neighbor_sum * edge_weight, abs);
                      lane_max = simd::max(lane_max, abs(value));
                      simd::store(out + offset, value);
                    });
    }
    const bool is_full_tile = (tile_x + 1) * kTileSize <= size.x && (tile_y + 1) * kTileSize <= size.y;
    const float tile_max = is_full_tile ? simd::reduce_max(lane_max) : clamp_tile(tile_x, tile_y);
    max_component = std::max(max_component, tile_max);
    if (tile_max >= kTileClearThreshold) {
      current_tiles_.add(tile_x, tile_y);
    } else if (tile_max > 0) {
      for (Plane& plane : current_) plane.clear_tile(tile_x, tile_y);
    }
  });
  return max_component;
}

TileSet StirField::apply_cone_brush(const Settings& settings, Movement movement) {
  const float length = glm::distance(movement.from, movement.to);
  if (length == 0) return {};
  const float speed = std::min(length, kMaxSpeed);
  const glm::vec2 gain = (movement.to - movement.from) * (speed / length / kMaxSpeed);
  TileSet touched_tiles;
  touched_tiles.add(stamp_circle(movement.to, std::max(speed, settings.radius * get_mean_side()),
                                 [&](int x, int y, Floats squared_distance) {
                                   const Floats falloff = 1 - simd::sqrt(squared_distance);
                                   for (int axis = 0; axis < 2; ++axis) {
                                     float* cell = current_[axis].at(x, y);
                                     simd::store(cell, simd::load(cell) + falloff * gain[axis]);
                                   }
                                 }));
  return touched_tiles;
}

TileSet StirField::apply_soft_brush(const Settings& settings, Movement movement) {
  constexpr float kBlendRate = 2.2F;
  constexpr float kWideningSpeed = 0.04F;
  const float length = glm::distance(movement.from, movement.to);
  if (length == 0) return {};
  const float speed_factor = length / (length + kWideningSpeed * get_mean_side());
  const float radius = get_brush_radius(settings.radius * (1.2F + 0.4F * speed_factor));
  // A slow pointer moves only a short distance before its trail decays, so its blend rate is higher.
  const float blend_rate = kBlendRate * (1 + 2 * std::max(0.F, 1 - 6 * speed_factor));
  return blend_vectors_toward(current_, (movement.to - movement.from) * (kMaxComponent / length), movement,
                              radius, blend_rate);
}

float StirField::get_max_neighbor_component(int tile_x, int tile_y) const {
  const simd::FastAbs abs;
  const std::ptrdiff_t stride = previous_[0].get_stride();
  Floats max_component{};
  for (const Plane& plane : previous_) {
    const float* first = plane.at(tile_x * kTileSize - 1, tile_y * kTileSize - 1);
    const float* last = first + (kTileSize + 1) * stride;
    const auto get_max_abs = [abs](const float* a, const float* b) {
      return simd::max(abs(simd::load(a)), abs(simd::load(b)));
    };
    max_component = simd::max(max_component, get_max_abs(first + 3, last + 3));
    for (const float* row = first; row <= last; row += stride)
      max_component = simd::max(max_component, get_max_abs(row, row + 6));
  }
  return simd::reduce_max(max_component);
}

float StirField::clamp_tile(int tile_x, int tile_y) {
  const glm::ivec2 remaining_cells = get_grid_size() - glm::ivec2(tile_x, tile_y) * kTileSize;
  Floats max_component{};
  for (Plane& plane : current_) {
    const std::ptrdiff_t stride = plane.get_stride();
    float* row = plane.at(tile_x * kTileSize, tile_y * kTileSize);
    for (int y = 0; y < kTileSize; ++y, row += stride) {
      const auto clamp_lanes = [&](int x) {
        const simd::Ints in_bounds =
            simd::Ints{0, 1, 2, 3} + x < (y < remaining_cells.y ? remaining_cells.x : 0);
        const Floats value =
            simd::apply_mask(simd::clamp(simd::load(row + x), -kMaxComponent, kMaxComponent), in_bounds);
        max_component = simd::max(max_component, simd::abs(value));
        simd::store(row + x, value);
      };
      clamp_lanes(0);
      clamp_lanes(simd::kLaneCount);
    }
  }
  return simd::reduce_max(max_component);
}

FieldImage StirField::get_field_image(float blend) const {
  return {previous_, current_, blend, get_active_tiles().get_bounds()};
}

}  // namespace swish
