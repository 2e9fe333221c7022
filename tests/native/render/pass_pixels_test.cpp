#include <set>

#include "core/pass_material.hpp"
#include "offscreen_renderer.hpp"
#include "probe_effect.hpp"

namespace swish::test {
namespace {

using enum EffectName;

constexpr LayerId kNextLayer = 2;
constexpr LayerId kExtraLayer = 3;
constexpr const char* kHalve = "void main() { color = sampleInputImage(vUv) * vec4(0.5, 0.5, 0.5, 1); }";
constexpr const char* kAddRed = "void main() { color = sampleInputImage(vUv) + vec4(0.2, 0, 0, 0); }";
constexpr const char* kMirror = "void main() { color = sampleInputImage(vec2(1.0 - vUv.x, vUv.y)); }";
constexpr const char* kSquare = "void main() { color = sampleInputImage(vUv) * sampleInputImage(vUv); }";

struct Pass {
  Stage stage;
  /// A fragment shader, or the hooks of `Stage::kField`.
  const char* source;
};

/// A gray scene with `passes`, followed by the built-in `effects`.
class PassFixture {
 public:
  explicit PassFixture(const std::vector<Pass>& passes, const EffectList& effects = {})
      : fixture({.effect = effects, .transition = TransitionName::kFade}, {64, 48}, 60, 1, registry_),
        renderer(fixture, make_solid_pattern({0.4F, 0.4F, 0.4F, 1})) {
    EffectList names;
    for (std::size_t i = 0; i < passes.size(); ++i) names.set(kNames.begin()[i], true);
    for (const EffectName name : effects) names.set(name, true);
    fixture.scene.configure(fixture.settings, names, fixture.layout, fixture.conditions);
    for (std::size_t i = 0; i < passes.size(); ++i) {
      // A stage comes from a manifest, so the test replaces the traits of the entry.
      traits_[i] = {kNames.begin()[i], "probe", passes[i].stage};
      const_cast<Pipeline::Entry&>(fixture.scene.get_pipeline().get_entries()[i]).traits = &traits_[i];
      if (passes[i].stage == Stage::kField) {
        get_probe(i).hooks = passes[i].source;
        continue;
      }
      get_probe(i).pass = [this, source = passes[i].source](RenderContext& context, Image input,
                                                            LayerId layer) {
        context.draw_fullscreen(make_pass_material(context, input).add_fragment_source(source));
        GLint framebuffer = 0;
        glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
        calls.push_back({input.texture, framebuffer, layer});
      };
    }
  }

  [[nodiscard]] ProbeEffect& get_probe(std::size_t index) const {
    return fixture.get_effect<ProbeEffect>(kNames.begin()[index]);
  }
  float draw_red(glm::ivec2 position = {32, 24}) { return get_pixel(renderer.draw_frame(), position).r; }

 private:
  static constexpr EffectList kNames{kStir, kWater, kFluid, kCustom, kRipple, kGravity};
  Registry registry_ = make_probe_registry(kNames);
  std::array<EffectTraits, 6> traits_{};

 public:
  struct Call {
    GLuint input_texture;
    GLint framebuffer;
    LayerId layer;
  };

  SceneFixture fixture;
  OffscreenRenderer renderer;
  std::vector<Call> calls;
};

TEST(PassPixels, AppliesPassesInOrder) {
  for (const Stage stage : {Stage::kSource, Stage::kFilter}) {
    EXPECT_NEAR(PassFixture({{stage, kHalve}, {stage, kAddRed}}).draw_red(), 102, 1);
    EXPECT_NEAR(PassFixture({{stage, kAddRed}, {stage, kHalve}}).draw_red(), 76.5, 1);
  }
}

TEST(PassPixels, RunsSourcePassesTransitionsFieldsAndFiltersInThatOrder) {
  constexpr const char* kInvert = "void shadeColor(inout Fragment f) { f.color.r = 1.0 - f.color.r; }";
  PassFixture scene({{Stage::kSource, kSquare}, {Stage::kField, kInvert}, {Stage::kFilter, kSquare}});
  scene.renderer.upload_layer(kNextLayer, make_solid_pattern(glm::vec4(1)));
  scene.fixture.scene.scrub_transition(kImageLayer, kNextLayer, 0.5F);
  EXPECT_NEAR(scene.draw_red(), 255 * std::pow(1 - (0.4 * 0.4 + 1) / 2, 2), 1.5);
  ASSERT_EQ(scene.calls.size(), 3U);
  EXPECT_EQ(scene.calls[0].layer, kImageLayer);
  EXPECT_EQ(scene.calls[1].layer, kNextLayer);
  EXPECT_EQ(scene.calls[2].layer, kNextLayer);
}

TEST(PassPixels, ResamplesTheImageWithItsText) {
  PassFixture scene({{Stage::kSource, kMirror}, {Stage::kFilter, kHalve}});
  scene.renderer.upload_layer(kExtraLayer,
                              [](glm::vec2 uv) { return glm::vec4(uv.x < 0.5F && uv.y < 0.5F); });
  scene.fixture.scene.set_layers({.text = kExtraLayer});
  EXPECT_NEAR(scene.draw_red({56, 8}), 127.5, 1);
  EXPECT_NEAR(scene.draw_red({8, 8}), 51, 1);
  EXPECT_NEAR(scene.draw_red({56, 40}), 51, 1);
}

TEST(PassPixels, AlternatesBetweenTwoTargetsAndEndsOnTheScreen) {
  PassFixture scene(std::vector<Pass>(6, {Stage::kFilter, kMirror}));
  scene.renderer.upload_layer(kImageLayer, sample_wave_pattern);
  scene.get_probe(5).is_active = false;
  const Bitmap frame = scene.renderer.draw_frame();
  const Pattern mirrored = [](glm::vec2 uv) { return sample_wave_pattern({1 - uv.x, uv.y}); };
  EXPECT_LE(compare_bitmaps(frame, rasterize_pattern(frame.size, mirrored)).max, 1);

  GLint screen = 0;
  glGetIntegerv(GL_FRAMEBUFFER_BINDING, &screen);
  ASSERT_EQ(scene.calls.size(), 5U);
  EXPECT_EQ(scene.calls.back().framebuffer, screen);
  std::set<GLint> framebuffers;
  for (const PassFixture::Call& call : scene.calls) framebuffers.insert(call.framebuffer);
  EXPECT_EQ(framebuffers.size(), 3U);
}

TEST(PassPixels, SamplesTheMask) {
  PassFixture scene({{Stage::kFilter, "void main() { color = vec4(sampleEffectMask(vUv)); }"}});
  EXPECT_EQ(scene.draw_red({8, 8}), 255);
  scene.renderer.upload_layer(kExtraLayer, [](glm::vec2 uv) { return glm::vec4(uv.x > 0.5F); });
  scene.fixture.scene.set_layers({.textures = {.mask = kExtraLayer}});
  EXPECT_EQ(scene.draw_red({8, 8}), 0);
  EXPECT_EQ(scene.draw_red({56, 8}), 255);
}

TEST(PassPixels, AppliesPassesToPiecesSurfacesAndTheRevealedSlide) {
  const auto halve_pattern = [](const Pattern& pattern) -> Pattern {
    return [=](glm::vec2 uv) { return pattern(uv) * glm::vec4(0.5F, 0.5F, 0.5F, 1); };
  };
  const auto draw_gesture = [&](PassFixture& scene, const Pattern& current, const Pattern& next) {
    scene.renderer.upload_layer(kImageLayer, current);
    scene.renderer.upload_layer(kNextLayer, next);
    scene.fixture.scene.set_layers({.next = kNextLayer});
    scene.fixture.perform_action(actions::Play{});
    scene.fixture.move_pointer({4, 24}, {60, 24}, 0.2);
    EXPECT_TRUE(scene.fixture.scene.is_modified());
    return scene.renderer.draw_frame();
  };
  const Pattern next = make_solid_pattern({0.8F, 0.4F, 0, 1});
  const auto expect_filtered_layers = [&](EffectName effect, Stage stage) {
    PassFixture filtered({{stage, kHalve}}, {effect});
    PassFixture expected({}, {effect});
    const Difference difference =
        compare_bitmaps(draw_gesture(filtered, sample_wave_pattern, next),
                        draw_gesture(expected, halve_pattern(sample_wave_pattern), halve_pattern(next)));
    EXPECT_LE(difference.max, 5) << "effect " << static_cast<int>(effect);
  };
  expect_filtered_layers(kReveal, Stage::kSource);
  for (const EffectName effect : {kSlice, kGlass, kCloth}) expect_filtered_layers(effect, Stage::kFilter);
}

TEST(PassPixels, PrecompilesInactivePasses) {
  PassFixture scene({{Stage::kSource, kHalve}, {Stage::kFilter, kAddRed}});
  scene.get_probe(0).is_active = scene.get_probe(1).is_active = false;
  scene.renderer.precompile_shaders();
  EXPECT_EQ(scene.calls.size(), 2U);
  EXPECT_EQ(scene.draw_red(), 102);
  EXPECT_EQ(scene.calls.size(), 2U);
}

}  // namespace
}  // namespace swish::test
