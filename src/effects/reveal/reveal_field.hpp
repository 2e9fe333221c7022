#pragma once

#include <optional>

#include "core/field.hpp"
#include "effects/reveal/dissolve_front.hpp"

namespace swish {

/// A depth for each cell. The revealed region is where the interpolated depth exceeds `kEdgeDepth`, so its
/// outline is finer than the cells.
class RevealField final : public Field {
 public:
  static constexpr float kEdgeDepth = 0.5F;

  /// `grid_size` must be a multiple of `kTileSize`.
  RevealField(glm::ivec2 grid_size, glm::vec2 domain_size);

  /// The region around `point` stays revealed while the pointer is stationary there.
  void set_pointer_position(std::optional<glm::vec2> point);
  /// Opens every cell: with a front that spreads from the holes if `is_animated`, and otherwise at once.
  [[gnu::cold]] void open_all_cells(bool is_animated);
  [[gnu::cold]] void resample_from(const RevealField& source);
  void tick(const Settings& settings, std::span<const Movement> movements) override;
  [[nodiscard]] FieldImage get_field_image(float blend) const override;

  [[nodiscard]] float get_depth(int x, int y) const { return *current_.at(x, y); }
  /// Returns the depth toward which `get_depth` converges.
  [[nodiscard]] float get_brush_depth(int x, int y) const { return *brush_depth_.at(x, y); }
  /// Returns the distance at which the brush's depth falls to zero, in pixels.
  [[nodiscard]] float compute_radius(const Settings& settings) const;

 private:
  /// The depth that the brush wrote, toward which `current_` relaxes.
  Plane brush_depth_;
  Plane current_;
  Plane previous_;
  std::optional<glm::vec2> pointer_position_;
  std::optional<DissolveFront> dissolve_front_;
};

}  // namespace swish
