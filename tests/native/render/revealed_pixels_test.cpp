// Compares the revealed fraction with the pixels in which the next image is visible.
#include "generated/modules.hpp"
#include "render/offscreen_renderer.hpp"
#include "support/cloth.hpp"
#include "support/event_log.hpp"

namespace swish::test {
namespace {

constexpr LayerId kNextLayer = 2;

/// A red image in front of a green one.
struct CardFixture : SceneFixture {
  explicit CardFixture(Settings initial_settings) : SceneFixture(initial_settings, {240, 160}) {
    // Shadows and reflections would change the colors without changing the coverage.
    settings.shadow = settings.glint = settings.light = 0;
    configure();
    scene.set_layers({.next = kNextLayer});
    renderer.upload_layer(kNextLayer, make_solid_pattern({0, 1, 0, 1}));
  }

  /// Compares the two fractions every 0.3 seconds, which is a multiple of the measurement interval. Returns
  /// the largest revealed fraction.
  float compare_fractions(int sample_count, float tolerance) {
    float max_fraction = 0;
    for (int sample = 0; sample < sample_count; ++sample) {
      time += 0.15;
      scene.advance_to(time);
      time += 0.15;
      // Frames interpolate from the previous tick, so the one just before the next tick shows the newest
      // state.
      scene.advance_to(time + 0.99 * kTickSeconds);
      const Bitmap frame = renderer.draw_frame();
      float green_count = 0;
      for_each_cell(frame.size, [&](int x, int y) {
        const glm::vec4 color = get_pixel(frame, {x, y});
        green_count += color.g > 230 && color.r < 25 ? 1 : 0;
      });
      EXPECT_NEAR(log.get_revealed_fraction(), green_count / (layout.viewport.x * layout.viewport.y),
                  tolerance)
          << "sample " << sample;
      max_fraction = std::max(max_fraction, log.get_revealed_fraction());
    }
    return max_fraction;
  }

  OffscreenRenderer renderer{*this, make_solid_pattern({1, 0, 0, 1})};
  EventLog log{*this};
};

TEST(RevealedPixels, FallingGlass) {
  CardFixture fixture({.effect = {EffectName::kGlass}, .shards = 30});
  fixture.perform_action(actions::Play{});
  EXPECT_EQ(fixture.compare_fractions(12, 0.07F), 1);
}

TEST(RevealedPixels, GlassPile) {
  CardFixture fixture(make_rubble_preset());
  fixture.perform_action(actions::Play{});
  EXPECT_GT(fixture.compare_fractions(8, 0.08F), 0.5F);
}

TEST(RevealedPixels, TornAndHealingCloth) {
  CardFixture fixture({.effect = kCloth});
  tear_downward(fixture);
  release_pointer(fixture);
  EXPECT_GT(fixture.compare_fractions(14, 0.05F), 0.4F);
}

TEST(RevealedPixels, ClothRibbons) {
  CardFixture fixture({.effect = kCloth, .heal = 0});
  for (const float x : {0.2F, 0.4F, 0.6F, 0.8F}) fixture.perform_action(actions::Slice{{x, 0}, {x, 1}});
  fixture.perform_action(actions::Slice{{0, 0.6F}, {1, 0.8F}});
  EXPECT_GT(fixture.compare_fractions(8, 0.05F), 0.25F);
}

TEST(RevealedPixels, ClearedImageShowsOnlyTheNextImage) {
  for (const EffectName name : {EffectName::kReveal, EffectName::kGlass, EffectName::kCloth}) {
    CardFixture fixture({.effect = {name}, .reveal_threshold = 0.2F, .floor = true});
    fixture.perform_action(actions::Play{});
    ASSERT_TRUE(fixture.advance_until_idle(5));
    EXPECT_EQ(fixture.log.get_revealed_fraction(), 1);
    const Bitmap frame = fixture.renderer.draw_frame();
    EXPECT_EQ(compare_bitmaps(frame, rasterize_pattern(frame.size, make_solid_pattern({0, 1, 0, 1}))).max, 0);
  }
}

}  // namespace
}  // namespace swish::test
