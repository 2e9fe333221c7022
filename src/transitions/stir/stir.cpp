#include "shaders/transitions/stir.hpp"

#include "core/transition_material.hpp"
#include "generated/modules.hpp"
#include "shaders/shared.hpp"

namespace swish {
namespace {

class Stir final : public Transition {
 public:
  Stir(Host& host, const TransitionStart& start) : host_(host), start_(start) {}

  void draw(RenderContext& context, Image from, Image to, float progress) override {
    context.draw_fullscreen(make_transition_material(from, to, progress)
                                .add_fragment_source(shaders::sine_noise_glsl)
                                .add_fragment_source(shaders::luminance_glsl)
                                .add_fragment_source(shaders::stir_frag)
                                .add_map({"Wave"})
                                .set_uniform("uOrigin", start_.origin)
                                .set_uniform("uWind", glm::vec2(-start_.direction, 0))
                                .set_uniform("uSeed", static_cast<float>(start_.seed % 64))
                                .set_uniform("uStrength", host_.get_settings().strength));
  }

 private:
  Host& host_;
  TransitionStart start_;
};

}  // namespace

std::unique_ptr<Transition> make_stir_transition(Host& host, const TransitionStart& start) {
  return std::make_unique<Stir>(host, start);
}

}  // namespace swish
