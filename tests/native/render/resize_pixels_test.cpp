// Tests what is drawn after a resize, and after the GPU state is recreated.
#include "generated/modules.hpp"
#include "offscreen_renderer.hpp"
#include "support/cloth.hpp"
#include "support/inspect.hpp"
#include "support/resize.hpp"

namespace swish::test {
namespace {

constexpr LayerId kNextLayer = 2;

TEST(ResizePixels, RevealedFractionEqualsTheDrawnFraction) {
  SceneFixture fixture(make_scratch_preset(), kThumbnailSize);
  fixture.scene.set_layers({.next = kNextLayer});
  float revealed_fraction = 0;
  float stroke_y = 0.15F;
  for (const glm::vec2 size : {glm::vec2(480, 270), {195, 422}, kThumbnailSize, {422, 195}}) {
    draw_stroke(fixture, {0.1F, stroke_y}, {0.8F, stroke_y + 0.05F});
    stroke_y += 0.22F;
    animate_resize(fixture, size, 10);
    ASSERT_TRUE(fixture.advance_until_idle(5));
    const float previous_fraction =
        std::exchange(revealed_fraction, fixture.take_events<events::Reveal>().back().revealed);
    EXPECT_GT(revealed_fraction, previous_fraction + 0.05F);

    OffscreenRenderer renderer(fixture, make_solid_pattern({0, 0, 0, 1}));
    renderer.upload_layer(kNextLayer, make_solid_pattern(glm::vec4(1)));
    const Bitmap frame = renderer.draw_frame();
    float white_count = 0;
    for_each_cell(frame.size, [&](int x, int y) { white_count += get_pixel(frame, {x, y}).r > 127 ? 1 : 0; });
    EXPECT_NEAR(white_count / size.x / size.y, revealed_fraction, 0.025) << size.x;
  }
}

TEST(RendererReplacement, DrawsTheSameFrameForEveryEffectAndTransition) {
  std::vector<Settings> all_settings;
  for (const EffectName name :
       {EffectName::kStir, EffectName::kWater, EffectName::kFluid, EffectName::kReveal, EffectName::kSlice,
        EffectName::kGlass, EffectName::kRipple, EffectName::kCloth})
    all_settings.push_back({.effect = {name}, .heal = 0, .floor = true});
  for (std::size_t index = 0; index < kTransitionKeywords.size(); ++index)
    all_settings.push_back({.effect = {}, .transition = static_cast<TransitionName>(index)});

  int settings_index = 0;
  for (const Settings& settings : all_settings) {
    SCOPED_TRACE(settings_index++);
    SceneFixture fixture(settings, {160, 120});
    fixture.scene.set_layers({.next = kNextLayer});
    std::optional<OffscreenRenderer> renderer;
    const auto replace_renderer = [&] {
      renderer.emplace(fixture);
      renderer->upload_layer(kNextLayer, make_solid_pattern({0, 1, 0, 1}));
    };
    replace_renderer();
    const Bitmap unmodified = renderer->draw_frame();
    if (settings.effect == EffectList{}) fixture.scene.show_layer(kNextLayer, 1, fixture.time);
    tear_hole(fixture);
    release_pointer(fixture);
    renderer->draw_frame();
    fixture.advance_seconds(0.2);
    const Bitmap expected = renderer->draw_frame();
    EXPECT_GT(compare_bitmaps(expected, unmodified).max, 10);
    replace_renderer();
    EXPECT_LE(compare_bitmaps(renderer->draw_frame(), expected).max, 1);
  }
}

}  // namespace
}  // namespace swish::test
