#include "shaders/effects/stir.hpp"

#include <utility>

#include "core/field_effect.hpp"
#include "effects/stir/stir_field.hpp"
#include "generated/modules.hpp"

namespace swish {
namespace {

class Stir final : public FieldEffect<StirField> {
 public:
  using FieldEffect::FieldEffect;

  void add_image_hooks(Material& material, RenderContext& /*context*/) override {
    constexpr float kDisplacementScale = 0.1F;
    constexpr std::array kShadingDefines{"STIR_UNLIT", "STIR_BANDS", "STIR_GLOSS", "STIR_SILK", "STIR_METAL"};
    const Settings& settings = host_.get_settings();
    const glm::vec2 aspect_scale =
        is_classic() ? glm::vec2(1) : compute_mean_side(host_.get_image_size()) / host_.get_image_size();
    if (is_classic()) {
      material.add_define("STIR_LINEAR");
    } else {
      material.add_map(make_map("StirDisplacement"));
    }
    // The sheen is a blur, so it needs fewer texels.
    if (settings.shading == Shading::kSilk) material.add_map(make_map("StirSheen", 0.5F));
    if (settings.shading == Shading::kMetal) material.add_map(make_map("StirMetal"));
    material.add_define(kShadingDefines[std::to_underlying(settings.shading)])
        .add_fragment_hooks(shaders::stir_glsl)
        .set_uniform("uStirField", get_field_image())
        .set_uniform("uStirToUv", aspect_scale * kDisplacementScale * settings.strength);
  }

 private:
  [[nodiscard]] bool is_classic() const { return host_.get_settings().brush == Brush::kCone; }

  /// The step with which the metal shading computes its slope.
  [[nodiscard]] float get_sampling_radius() const override { return 0.004F; }

  [[nodiscard]] glm::ivec2 get_required_grid_size() const override {
    return is_classic() ? glm::ivec2(static_cast<int>(host_.get_settings().resolution))
                        : FieldEffect::get_required_grid_size();
  }
};

}  // namespace

std::unique_ptr<Effect> make_stir_effect(Host& host) { return std::make_unique<Stir>(host); }

}  // namespace swish
