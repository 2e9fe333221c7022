#pragma once

#include <memory>

#include "core/effect.hpp"
#include "core/field.hpp"
#include "core/grid_debouncer.hpp"

namespace swish {

/// Base class for an effect that consists of one pointer-driven `Field`.
///
/// A resize stretches the field with the box, which is lossless. The field is resampled to the grid that the
/// new size requires only when it is next simulated.
template <class FieldType>
class FieldEffect : public Effect {
 public:
  using Effect::Effect;

  void configure() override {
    if (field_) return field_->set_domain_size(get_domain_size());
    detail_side_ = compute_mean_side(get_domain_size());
    field_ = create_field();
  }

  void reset() override {
    field_.reset();
    configure();
  }

  [[nodiscard]] bool uses_movements() const override { return true; }
  void tick(std::span<const Movement> movements) override {
    // Autoplay never stops, so with `heal` at 0 the distortion would accumulate without limit.
    constexpr float kMinAutoplayHeal = 0.25F;
    Settings settings = host_.get_settings();
    if (host_.is_autoplay_active()) settings.heal = std::max(settings.heal, kMinAutoplayHeal);
    tick_field(settings, movements);
  }
  [[nodiscard]] bool is_moving() const override { return field_->is_moving(); }
  [[nodiscard]] bool modifies_image() const override { return !field_->get_active_tiles().empty(); }
  [[nodiscard]] Region get_modified_region() const override {
    return field_->compute_sampled_region(get_sampling_radius() / compute_aspect_scale(get_domain_size()));
  }

  [[nodiscard]] const FieldType& get_field() const { return *field_; }

 protected:
  /// Returns the size of the area that the field covers, in pixels.
  [[nodiscard]] virtual glm::vec2 get_domain_size() const { return host_.get_image_size(); }
  [[nodiscard]] virtual glm::ivec2 get_required_grid_size() const {
    return compute_grid_size(host_.get_settings().resolution);
  }

  /// Returns how far from a fragment the shader samples the field, as a fraction of the mean side.
  [[nodiscard]] virtual float get_sampling_radius() const { return 0; }

  /// Whether the field is driven without a pointer, so that it never empties and its detail is regenerated.
  [[nodiscard]] virtual bool has_continuous_input() const { return host_.is_autoplay_active(); }

  void tick_field(const Settings& settings, std::span<const Movement> movements) {
    if (field_->is_moving() || !movements.empty()) update_grid();
    field_->tick(settings, movements);
  }
  [[nodiscard]] glm::ivec2 compute_grid_size(float resolution) const {
    constexpr float kMinCellPixels = 1.5F;
    return compute_square_grid_size(get_domain_size(), std::min(resolution, detail_side_ / kMinCellPixels));
  }
  [[nodiscard]] FieldImage get_field_image() const {
    return field_->get_field_image(host_.get_clock().get_tick_fraction());
  }

  /// Returns a map for a function of the field that is zero wherever the field is.
  [[nodiscard]] Map make_map(const char* name, float resolution_scale = 1) const {
    constexpr float kTexelsPerCell = 2.75F;
    const float cell_count = compute_mean_side(glm::vec2(field_->get_grid_size()));
    return {name, resolution_scale * std::max(kTexelsPerCell * cell_count, Map::kDefaultResolution),
            modifies_image() ? get_modified_region() : Region{}};
  }

  std::unique_ptr<FieldType> field_;

 private:
  [[nodiscard, gnu::noinline]] std::unique_ptr<FieldType> create_field() const {
    return std::make_unique<FieldType>(get_required_grid_size(), get_domain_size());
  }

  void update_grid() {
    const bool is_empty = !modifies_image();
    if (is_empty || has_continuous_input()) detail_side_ = 0;
    detail_side_ = std::max(detail_side_, compute_mean_side(get_domain_size()));
    const glm::ivec2 grid_size = get_required_grid_size();
    const bool is_due = debouncer_.is_resampling_due(field_->get_grid_size(), grid_size) || is_empty;
    if (!is_due || grid_size == field_->get_grid_size()) return;
    const std::unique_ptr<FieldType> source = std::exchange(field_, create_field());
    field_->resample_from(*source);
  }

  /// The largest mean side, in pixels, at which the field's present state was simulated. It limits the grid
  /// size in place of the current side, so that a smaller box loses no detail.
  float detail_side_ = 0;
  GridDebouncer debouncer_;
};

}  // namespace swish
