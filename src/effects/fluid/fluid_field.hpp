#pragma once

#include "core/field.hpp"
#include "effects/fluid/pressure_solver.hpp"

namespace swish {

/// An incompressible flow, in cells per tick, that advects image coordinates. The shader reads each cell's
/// offset, in cells, from its original position.
class FluidField final : public Field {
 public:
  /// Keeps vortices smaller than a face.
  static constexpr float kDefaultVortexScale = 0.34F;

  /// `grid_size` must be a multiple of `kTileSize`. `shedding` is the amplitude of an alternating lateral
  /// force that makes a stroke shed vortices.
  FluidField(glm::ivec2 grid_size, glm::vec2 domain_size, float shedding = 2.5F);

  [[gnu::cold]] void resample_from(const FluidField& source);
  /// Sets the radius of a stroke's vortices, as a fraction of `radius`.
  void set_vortex_scale(float scale) { vortex_scale_ = scale; }
  void tick(const Settings& settings, std::span<const Movement> movements) override;
  [[nodiscard]] FieldImage get_field_image(float blend) const override;

  [[nodiscard]] const VectorPlanes& get_velocity() const { return velocity_; }
  [[nodiscard]] const VectorPlanes& get_offset() const { return offset_; }

 private:
  void apply_movement(const Settings& settings, Movement movement);
  void interleave_planes();
  float advect(const Settings& settings);
  void confine_vorticity(float amount);
  [[gnu::noinline]] void limit_energy(float max_energy);

  VectorPlanes velocity_;
  VectorPlanes offset_;
  VectorPlanes previous_offset_;
  Plane curl_;
  /// Velocity and offset, interleaved so that one sample along the flow fetches all four values.
  std::vector<std::array<float, 4>> interleaved_;
  PressureSolver solver_;
  float shedding_;
  float vortex_scale_ = kDefaultVortexScale;
  float shedding_phase_ = 0;
  float energy_ = 0;
  float max_speed_ = 0;
};

}  // namespace swish
