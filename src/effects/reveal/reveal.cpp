#include "shaders/effects/reveal.hpp"

#include "core/field_effect.hpp"
#include "effects/reveal/reveal_field.hpp"
#include "effects/reveal/scripted_scratch.hpp"
#include "generated/modules.hpp"

namespace swish {
namespace {

class Reveal final : public FieldEffect<RevealField> {
 public:
  using FieldEffect::FieldEffect;

  void reset() override {
    FieldEffect::reset();
    pointer_uv_ = host_.get_pointer_uv();
    scratch_ = {};
    is_cleared_ = has_scripted_scratch_ = false;
  }

  [[nodiscard]] bool paints_region() const override { return true; }

  /// A region that heals needs only the scene's demonstration stroke. A scratch card must be completed.
  bool handle_action(const Action& action) override {
    const Settings& settings = host_.get_settings();
    if (action.name == ActionName::kPlay && (settings.heal == 0 || settings.reveal_threshold)) {
      scratch_.queue_stroke();
      has_scripted_scratch_ = true;
    }
    return false;
  }

  void tick(std::span<const Movement> movements) override {
    if (is_outdated()) reset();
    layer_ = host_.get_current_layer();
    pointer_uv_ = host_.get_pointer_uv();
    field_->set_pointer_position(
        pointer_uv_.transform([this](glm::vec2 uv) { return uv * host_.get_image_size(); }));
    if (scratch_.is_playing()) {
      movements_.assign(movements.begin(), movements.end());
      scratch_.take_movements(host_, *field_, movements_);
      movements = movements_;
    }
    Settings settings = host_.get_settings();
    // A keyboard user reaches the threshold at any pace, because scripted strokes do not heal.
    if (is_cleared_ || (has_scripted_scratch_ && settings.reveal_threshold)) {
      settings.heal = 0;
      tick_field(settings, movements);
    } else {
      FieldEffect::tick(movements);
    }
    if (field_->is_moving() && !host_.get_conditions().reduced_motion)
      wobble_phase_ = std::fmod(wobble_phase_ + 0.02F, kWobblePeriod);
  }

  [[nodiscard]] bool is_moving() const override {
    return field_->is_moving() || pointer_uv_ != host_.get_pointer_uv() || scratch_.is_playing() ||
           is_outdated();
  }

  /// Weights each cell by the mask, so that a masked scratch card can reach 1.
  [[nodiscard]] float compute_revealed_fraction() const override {
    if (!modifies_image() || is_outdated()) return 0;
    const glm::ivec2 grid_size = field_->get_grid_size();
    float revealed_weight = 0;
    float total_weight = 0;
    for (int y = 0; y < grid_size.y; y += 2) {
      for (int x = 0; x < grid_size.x; x += 2) {
        const float weight = host_.sample_mask((glm::vec2(x, y) + 0.5F) / glm::vec2(grid_size));
        total_weight += weight;
        if (field_->get_depth(x, y) > RevealField::kEdgeDepth) revealed_weight += weight;
      }
    }
    return total_weight > 0 ? revealed_weight / total_weight : 0;
  }

  void clear_remainder() override {
    if (is_cleared_ || compute_revealed_fraction() == 0) return;
    is_cleared_ = true;
    field_->open_all_cells(!host_.get_conditions().reduced_motion);
  }

  void add_image_hooks(Material& material, RenderContext& context) override {
    material.add_fragment_hooks(shaders::reveal_glsl)
        .add_map(make_map("RevealDepth"))
        .set_uniform("uRevealDepth", get_field_image())
        .set_uniform("uRevealRefraction", host_.get_settings().strength)
        // With `heal` at 0 the region is permanent, so its outline must not move.
        .set_uniform("uRevealWobblePhase", host_.get_settings().heal > 0 ? wobble_phase_ : 0)
        .set_uniform("uRevealedImage", context.render_source_layer(host_.get_layers().next));
  }

 private:
  static constexpr float kWobblePeriod = 62.831853F;

  /// The revealed region applies to one pair of slides, so it must reset when the current layer changes.
  [[nodiscard]] bool is_outdated() const { return layer_ != host_.get_current_layer() && modifies_image(); }

  /// The amplitude of the outline's wobble.
  [[nodiscard]] float get_sampling_radius() const override { return 0.0145F; }

  std::optional<glm::vec2> pointer_uv_;
  LayerId layer_ = kNoLayer;
  float wobble_phase_ = 0;
  ScriptedScratch scratch_;
  /// The scene's movements and those of `scratch_`.
  std::vector<Movement> movements_;
  bool has_scripted_scratch_ = false;
  bool is_cleared_ = false;
};

}  // namespace

std::unique_ptr<Effect> make_reveal_effect(Host& host) { return std::make_unique<Reveal>(host); }

}  // namespace swish
