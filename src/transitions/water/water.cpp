#include "shaders/transitions/water.hpp"

#include "core/transition_material.hpp"
#include "generated/modules.hpp"
#include "shaders/shared.hpp"

namespace swish {
namespace {

class Water final : public Transition {
 public:
  Water(Host& host, const TransitionStart& start) : host_(host), start_(start) {}

  void draw(RenderContext& context, Image from, Image to, float progress) override {
    // A backward transition is the forward one in reverse, so its rings contract.
    Material material = start_.direction > 0 ? make_transition_material(from, to, progress)
                                             : make_transition_material(to, from, 1 - progress);
    context.draw_fullscreen(material.add_fragment_source(shaders::sine_noise_glsl)
                                .add_fragment_source(shaders::water_frag)
                                .add_map({"Rings"})
                                .set_uniform("uOrigin", start_.origin)
                                .set_uniform("uStrength", host_.get_settings().strength)
                                .set_uniform("uLight", host_.get_settings().light));
  }

 private:
  Host& host_;
  TransitionStart start_;
};

}  // namespace

std::unique_ptr<Transition> make_water_transition(Host& host, const TransitionStart& start) {
  return std::make_unique<Water>(host, start);
}

}  // namespace swish
