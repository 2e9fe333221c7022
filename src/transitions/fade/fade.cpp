#include "shaders/transitions/fade.hpp"

#include "core/transition_material.hpp"
#include "generated/modules.hpp"

namespace swish {
namespace {

class Fade final : public Transition {
 public:
  void draw(RenderContext& context, Image from, Image to, float progress) override {
    context.draw_fullscreen(
        make_transition_material(from, to, progress).add_fragment_source(shaders::fade_frag));
  }
};

}  // namespace

std::unique_ptr<Transition> make_fade_transition(Host& /*host*/, const TransitionStart& /*start*/) {
  return std::make_unique<Fade>();
}

}  // namespace swish
