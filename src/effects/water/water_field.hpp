#pragma once

#include "core/field.hpp"

namespace swish {

/// Heights, in image sizes, that obey the damped wave equation. The shader reads their gradient.
class WaterField final : public Field {
 public:
  /// `grid_size` must be a multiple of `kTileSize`.
  WaterField(glm::ivec2 grid_size, glm::vec2 domain_size);

  [[gnu::cold]] void set_domain_size(glm::vec2 domain_size) override;
  [[gnu::cold]] void resample_from(const WaterField& source);
  void tick(const Settings& settings, std::span<const Movement> movements) override;
  /// The heights, in thousandths of the image size.
  [[nodiscard]] FieldImage get_field_image(float blend) const override;
  void add_drop(glm::vec2 position, float weight);

  [[nodiscard]] float get_height(int x, int y) const { return *current_.at(x, y); }
  [[nodiscard]] float get_previous_height(int x, int y) const { return *previous_step_.at(x, y); }

 private:
  /// An oscillator at a drop or along a pointer's path. It emits waves for `kSourceCycleCount` cycles.
  struct Source {
    Movement path{};
    /// In brush radii.
    float width = 0;
    float weight = 0;
    /// `phase` and `age` are in cycles.
    float phase = 0;
    float age = 0;
  };

  /// Returns the wave speed in cells per tick.
  [[nodiscard]] float get_wave_speed() const {
    return ring_speed_ * kTickSeconds * compute_mean_side(glm::vec2(get_grid_size()));
  }
  void add_source(const Source& source) { sources_[next_source_index_++ % sources_.size()] = source; }
  /// Advances `source` by `cycles`, applies its force, and returns the tiles that it modified.
  TileSet apply_source(Source& source, float radius, float cycles);
  /// Advances `tiles` by one leapfrog step, and returns those that are still active.
  TileSet step_wave_equation(const TileSet& tiles, float courant, float decay);

  Plane current_;
  Plane previous_step_;
  /// Updated only when a tick has several steps.
  Plane previous_tick_;
  /// `Settings::ring_speed` and the number of steps in the last tick.
  float ring_speed_ = Settings{}.ring_speed;
  float step_count_ = 1;
  std::array<Source, 256> sources_{};
  std::size_t next_source_index_ = 0;
  float wake_phase_ = 0;
  /// The integral of the damping since the last source ended.
  float accumulated_damping_ = 0;
};

}  // namespace swish
