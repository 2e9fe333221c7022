#include "shaders/transitions/fluid.hpp"

#include "core/transition_material.hpp"
#include "generated/modules.hpp"
#include "shaders/shared.hpp"
#include "transitions/fluid/jet_simulation.hpp"

namespace swish {
namespace {

class Fluid final : public Transition {
 public:
  Fluid(Host& host, const TransitionStart& start)
      : host_(host), origin_(start.origin), simulation_(host.get_image_size(), start) {}

  void draw(RenderContext& context, Image from, Image to, float progress) override {
    context.draw_fullscreen(make_transition_material(from, to, progress)
                                .add_fragment_source(shaders::field_glsl)
                                .add_fragment_source(shaders::sine_noise_glsl)
                                .add_fragment_source(shaders::fluid_frag)
                                .add_map({"Ink"})
                                .set_uniform("uFlowOffset", simulation_.get_offsets(progress))
                                .set_uniform("uOrigin", origin_)
                                .set_uniform("uStrength", host_.get_settings().strength));
  }

 private:
  Host& host_;
  glm::vec2 origin_;
  JetSimulation simulation_;
};

}  // namespace

std::unique_ptr<Transition> make_fluid_transition(Host& host, const TransitionStart& start) {
  return std::make_unique<Fluid>(host, start);
}

}  // namespace swish
