#pragma once

#include "core/field.hpp"

namespace swish {

/// A vector field that pointer movements add to, and that diffuses and decays. Only active tiles are updated.
class StirField final : public Field {
 public:
  StirField(glm::ivec2 grid_size, glm::vec2 domain_size);

  [[gnu::cold]] void resample_from(const StirField& source);
  void tick(const Settings& settings, std::span<const Movement> movements) override;
  [[nodiscard]] FieldImage get_field_image(float blend) const override;

  [[nodiscard]] glm::vec2 at(int x, int y) const { return {*current_[0].at(x, y), *current_[1].at(x, y)}; }

 private:
  /// Writes the decayed and diffused `previous_` into `current_`, and returns the largest component.
  template <class Combine>
  float decay_and_diffuse(const Settings& settings, const TileSet& tiles, Combine combine);
  TileSet apply_cone_brush(const Settings& settings, Movement movement);
  TileSet apply_soft_brush(const Settings& settings, Movement movement);
  /// The largest component in `previous_` that could diffuse into the inactive tile at `tile_x`, `tile_y`.
  [[nodiscard]] float get_max_neighbor_component(int tile_x, int tile_y) const;
  /// Clamps a tile's components, clears its cells outside the grid, and returns its largest component.
  [[gnu::noinline]] float clamp_tile(int tile_x, int tile_y);

  VectorPlanes current_;
  VectorPlanes previous_;
  TileSet current_tiles_;
  TileSet previous_tiles_;
};

}  // namespace swish
