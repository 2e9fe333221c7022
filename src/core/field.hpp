#pragma once

#include <glm/geometric.hpp>
#include <span>

#include "core/input.hpp"
#include "core/material.hpp"
#include "core/region.hpp"
#include "core/settings.hpp"

namespace swish {

/// A simulation on a grid over the image. Pointer movements drive it, and its values displace the image.
///
/// Each subclass also defines `resample_from(source)`, which copies the state of a field with the same domain
/// and another grid size into a new field. A `tick` must follow it before `get_field_image`.
class Field {
 public:
  Field(glm::ivec2 grid_size, glm::vec2 domain_size) : grid_size_(grid_size), domain_size_(domain_size) {}
  Field(const Field&) = delete;
  Field& operator=(const Field&) = delete;
  virtual ~Field() = default;

  virtual void tick(const Settings& settings, std::span<const Movement> movements) = 0;
  /// Returns the shader's input, interpolated by `blend` from the previous tick (0) to the current tick (1).
  [[nodiscard]] virtual FieldImage get_field_image(float blend) const = 0;

  [[nodiscard]] bool is_moving() const { return moving_; }
  /// The field is zero outside the active tiles.
  [[nodiscard]] const TileSet& get_active_tiles() const { return active_tiles_; }
  /// Returns the region, in the uv of the grid, where `sampleField` within `margin` may not be zero.
  [[nodiscard]] Region compute_sampled_region(glm::vec2 margin) const;
  [[nodiscard]] glm::ivec2 get_grid_size() const { return grid_size_; }
  [[nodiscard]] glm::vec2 get_cell_size() const { return domain_size_ / glm::vec2(grid_size_); }
  [[nodiscard]] glm::vec2 get_domain_size() const { return domain_size_; }
  /// Stretches the grid, with its values, over `domain_size`.
  virtual void set_domain_size(glm::vec2 domain_size) { domain_size_ = domain_size; }

 protected:
  /// Calls `visit(x, y, distance_squared)` for each group of four cells around `center`. `distance_squared`
  /// is relative to the squared `radius`, and clamped to 1. Returns the range of tiles visited.
  template <class Visitor>
  Rect stamp_circle(glm::vec2 center, float radius, Visitor visit) const {
    const glm::vec2 cell = get_cell_size();
    const glm::vec2 limit(grid_size_);
    const glm::ivec2 min_cell(glm::clamp((center - radius) / cell, glm::vec2(0), limit));
    const glm::ivec2 max_cell(glm::clamp((center + radius) / cell + 1.F, glm::vec2(0), limit));
    if (Rect{min_cell, max_cell}.empty()) return {};
    const float scale = 1 / radius;
    for (int y = min_cell.y; y < max_cell.y; ++y) {
      const float dy = ((static_cast<float>(y) + 0.5F) * cell.y - center.y) * scale;
      for (int x = min_cell.x & -simd::kLaneCount; x < max_cell.x; x += simd::kLaneCount) {
        const simd::Floats column = simd::kLaneIndex + static_cast<float>(x);
        const simd::Floats dx = ((column + 0.5F) * cell.x - center.x) * scale;
        const simd::Floats out_of_grid = simd::apply_mask(simd::splat(1), column >= limit.x);
        visit(x, y, simd::min(dx * dx + dy * dy + out_of_grid, simd::splat(1)));
      }
    }
    return {min_cell / kTileSize, count_tiles(max_cell)};
  }

  /// Stamps overlapping circles along `movement`. `visit` receives two more arguments: the path length that
  /// each stamp represents, in radii, and the stamp's position along the path, from 0 to 1.
  template <class Visitor>
  TileSet stamp_trail(Movement movement, float radius, Visitor visit) const {
    constexpr float kSpacing = 0.3F;
    constexpr float kMaxStampCount = 512;
    const float length = glm::distance(movement.from, movement.to) / radius;
    const int stamp_count = static_cast<int>(std::clamp(std::ceil(length / kSpacing), 1.F, kMaxStampCount));
    TileSet touched;
    for (int stamp_index = 0; stamp_index < stamp_count; ++stamp_index) {
      const float step_length = std::min(length / static_cast<float>(stamp_count), kSpacing);
      const float path_fraction = (static_cast<float>(stamp_index) + 0.5F) / static_cast<float>(stamp_count);
      touched.add(stamp_circle(glm::mix(movement.from, movement.to, path_fraction), radius,
                               [&](int x, int y, simd::Floats distance_squared) {
                                 visit(x, y, distance_squared, step_length, path_fraction);
                               }));
    }
    return touched;
  }

  /// Interpolates `vectors` toward `target` along `movement`, without overshoot. `gain` is the interpolation
  /// weight per radius of path length.
  TileSet blend_vectors_toward(VectorPlanes& vectors, glm::vec2 target, Movement movement, float radius,
                               float gain) const;
  /// Converts a `fraction` of the mean side to a radius in pixels, of at least three cells so that the grid
  /// resolves it.
  [[nodiscard]] float get_brush_radius(float fraction) const;
  [[nodiscard]] float get_mean_side() const { return compute_mean_side(domain_size_); }

  void set_state(bool moving, const TileSet& active_tiles) {
    moving_ = moving;
    active_tiles_ = active_tiles;
  }
  /// Copies `is_moving` from `source`, and activates every tile unless `source` has no active tile.
  [[gnu::noinline]] void copy_state(const Field& source);
  [[nodiscard]] TileSet get_all_tiles() const { return TileSet::make_full(count_tiles(grid_size_)); }

 private:
  glm::ivec2 grid_size_;
  glm::vec2 domain_size_;
  TileSet active_tiles_;
  bool moving_ = false;
};

}  // namespace swish
