#include "draw_fixture.hpp"

namespace swish::test {
namespace {

const DrawFixture::Draw* current_draw = nullptr;

class CallbackTransition final : public Transition {
 public:
  void draw(RenderContext& context, Image /*from*/, Image /*to*/, float /*progress*/) override {
    (*current_draw)(context);
  }
};

const Registry& get_callback_registry() {
  static const Registry registry = [] {
    Registry result;
    result.add_factory(Settings{}.transition,
                       [](Host&, const TransitionStart&) -> std::unique_ptr<Transition> {
                         return std::make_unique<CallbackTransition>();
                       });
    return result;
  }();
  return registry;
}

}  // namespace

DrawFixture::DrawFixture(glm::vec2 viewport, float bleed)
    : fixture(make_default_settings({}), viewport, 60, 1, get_callback_registry()) {
  fixture.layout.bleed = bleed;
  fixture.configure();
  fixture.scene.scrub_transition(kImageLayer, kImageLayer, 0.5F);
  renderer.emplace(fixture);
}

Bitmap DrawFixture::draw_frame(const Draw& draw) {
  current_draw = &draw;
  Bitmap bitmap = renderer->draw_frame();
  current_draw = nullptr;
  return bitmap;
}

void DrawFixture::precompile_shaders(const Draw& draw) {
  current_draw = &draw;
  renderer->precompile_shaders();
  current_draw = nullptr;
}

glm::vec4 DrawFixture::draw_pixel(const Material& material) {
  return get_pixel(draw_frame([&](RenderContext& context) { context.draw_fullscreen(material); }), {0, 0});
}

Material make_test_material(const char* source) {
  Material material;
  material.add_fragment_source("in vec2 vUv; out vec4 color;\n#define OUTPUT_COLOR color\n")
      .add_fragment_source(source);
  return material;
}

}  // namespace swish::test
