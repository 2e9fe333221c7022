#include "shaders/effects/fluid.hpp"
#include "core/field_effect.hpp"
#include "effects/fluid/fluid_field.hpp"
#include "generated/modules.hpp"

namespace swish {
namespace {

class Fluid final : public FieldEffect<FluidField> {
 public:
  using FieldEffect::FieldEffect;

  void tick(std::span<const Movement> movements) override {
    // The vortices must reach the outline of a painted region to curl it.
    field_->set_vortex_scale(host_.has_painted_region() ? 0.9F : FluidField::kDefaultVortexScale);
    FieldEffect::tick(movements);
  }

  void add_image_hooks(Material& material, RenderContext& /*context*/) override {
    material.add_fragment_hooks(shaders::fluid_glsl)
        .add_map(make_map("FluidDisplacement"))
        .set_uniform("uFluidOffset", get_field_image())
        .set_uniform("uFluidOffsetToUv", host_.get_settings().strength / glm::vec2(field_->get_grid_size()));
  }

 private:
  [[nodiscard]] glm::ivec2 get_required_grid_size() const override {
    return compute_grid_size(0.75F * host_.get_settings().resolution);
  }
};

}  // namespace

std::unique_ptr<Effect> make_fluid_effect(Host& host) { return std::make_unique<Fluid>(host); }

}  // namespace swish
