#include <numbers>

#include "offscreen_renderer.hpp"
#include "support/inspect.hpp"

namespace swish::test {
namespace {

constexpr glm::ivec2 kSize{384, 256};

float compute_light(Shading shading, glm::vec2 displacement) {
  const float m = std::abs(displacement.x) + std::abs(displacement.y);
  const float w = m * std::sin(-80 * std::numbers::pi_v<float> * m);
  if (shading != Shading::kGloss) return shading == Shading::kBands ? 1.5F * w : 0;
  const float g = std::clamp(8 * w, -1.F, 1.F);
  const float e = std::abs(g) <= 0.5F ? 2 * g * g : 1 - 2 * (std::abs(g) - 1) * (std::abs(g) - 1);
  return g > 0 ? e : -0.2F * e;
}

/// A classic stir that does not reach the borders, and that reaches the clamp.
class ClassicStirPixels : public testing::Test {
 protected:
  ClassicStirPixels() {
    fixture_.move_pointer({60, 90}, {270, 150}, 3 / 60.0);
    fixture_.advance_frames(1);
    values_ = read_field_values(get_stir_field(fixture_), fixture_.scene.get_clock().get_tick_fraction());
  }

  [[nodiscard]] glm::vec2 sample_bilinear(glm::vec2 uv) const {
    const glm::vec2 at = glm::clamp(uv * 128.F - 0.5F, 0.F, 126.999F);
    const auto cell = [&](int dx, int dy) {
      const int index = (static_cast<int>(at.y) + dy) * 128 + static_cast<int>(at.x) + dx;
      return glm::vec2(values_[index], values_[index + 128 * 128]);
    };
    const glm::vec2 weight = glm::fract(at);
    return glm::mix(glm::mix(cell(0, 0), cell(1, 0), weight.x), glm::mix(cell(0, 1), cell(1, 1), weight.x),
                    weight.y);
  }

  Settings settings_ = make_classic_settings(kStir);
  SceneFixture fixture_{settings_, kSize};
  OffscreenRenderer renderer_{fixture_};
  std::vector<float> values_;
};

TEST_F(ClassicStirPixels, EachShadingFollowsItsFormula) {
  ASSERT_EQ(settings_.shading, Shading::kGloss);
  ASSERT_FLOAT_EQ(get_max_abs(values_), 0.5F);
  // A steeper shading function amplifies the rounding of half floats and of filter weights.
  for (const auto& row : {std::pair{Shading::kNone, 2}, {Shading::kBands, 3}, {Shading::kGloss, 10}}) {
    settings_.shading = row.first;
    fixture_.settings = settings_;
    fixture_.configure();
    const Difference error =
        compare_bitmaps(renderer_.draw_frame(), rasterize_pattern(kSize, [&](glm::vec2 uv) {
                          const glm::vec2 displacement = 0.1F * sample_bilinear(uv);
                          return sample_wave_pattern(uv - displacement) +
                                 glm::vec4(glm::vec3(compute_light(settings_.shading, displacement)), 0);
                        }));
    EXPECT_LE(error.max, row.second);
    EXPECT_LT(error.mean, 0.2) << "shading " << static_cast<int>(row.first);
  }
}

TEST_F(ClassicStirPixels, FieldViewShowsTheFieldInRedAndGreen) {
  settings_.view = View::kField;
  fixture_.settings = settings_;
  fixture_.configure();
  const Bitmap expected =
      rasterize_pattern(kSize, [&](glm::vec2 uv) { return glm::vec4(0.5F + sample_bilinear(uv), 0, 1); });
  EXPECT_LE(compare_bitmaps(renderer_.draw_frame(), expected).max, 2);
}

TEST(FieldPixels, TheShaderComputesTheWaterGradient) {
  // With three pixels per cell, the middle pixel samples the cell's center.
  constexpr glm::ivec2 kCells{128, 128};
  Settings settings = make_default_settings(kWater);
  settings.view = View::kField;
  settings.resolution = 64;
  SceneFixture fixture(settings, kCells * 3);
  const WaterField& water = get_water_field(fixture);
  ASSERT_EQ(water.get_grid_size(), kCells);
  fixture.replay_recording(0.4);
  const std::vector<float> expected_slopes =
      compute_slopes(water, fixture.scene.get_clock().get_tick_fraction());
  ASSERT_GT(get_max_abs(expected_slopes), 0.4F);
  const Bitmap actual = OffscreenRenderer(fixture).draw_frame();
  float max_error = 0;
  for_each_cell(kCells, [&](int x, int y) {
    const int index = y * kCells.x + x;
    const glm::vec2 slope(expected_slopes[index], expected_slopes[index + kCells.x * kCells.y]);
    const glm::vec2 expected = glm::clamp(0.5F + slope, 0.F, 1.F) * 255.F;
    const glm::vec2 color(get_pixel(actual, glm::ivec2(x, y) * 3 + 1));
    max_error = std::max(max_error, glm::distance(color, expected));
  });
  EXPECT_LE(max_error, 2);
}

TEST(FieldPixels, TheImageFollowsThePointer) {
  const Pattern dot = [](glm::vec2 uv) {
    return glm::vec4(glm::distance(uv, glm::vec2(0.5F)) < 0.02F ? 1 : 0);
  };
  // Vortices would deflect the flow.
  Settings straight = make_default_settings(kFluid);
  straight.swirl = 0;
  for (const Settings& settings : {make_classic_settings(kStir), make_default_settings(kStir), straight}) {
    for (const glm::vec2 direction : {glm::vec2(1, 0), {0, 1}, {-0.6F, -0.8F}}) {
      SceneFixture fixture(settings, {256, 256});
      fixture.move_pointer(128.F - 60.F * direction, 128.F + 20.F * direction, 4 / 60.0);
      fixture.advance_frames(2);
      const Bitmap actual = OffscreenRenderer(fixture, dot).draw_frame();
      glm::vec3 moment{0};
      for_each_cell(actual.size, [&](int x, int y) {
        moment += glm::vec3(x - 127.5, y - 127.5, 1) * get_pixel(actual, {x, y}).a;
      });
      const glm::vec2 shift = glm::vec2(moment) / moment.z;
      EXPECT_GT(glm::length(shift), 2);
      EXPECT_TRUE(is_near(glm::normalize(shift), direction, 0.15F));
    }
  }
}

TEST(FieldPixels, LightNeverTintsTransparentPixels) {
  Settings bright = make_default_settings(select_basic_effects());
  bright.light = 3;
  bright.prism = 1;
  for (const Settings& settings :
       {make_classic_settings(kStir), make_default_settings(kStir | kWater | kFluid), bright}) {
    SceneFixture fixture(settings, {200, 150});
    fixture.replay_recording(0.5);
    fixture.swipe({0, 20}, {200, 130});
    fixture.advance_seconds(0.5);
    fixture.move_pointer({20, 75}, {180, 75}, 0.1);
    EXPECT_EQ(
        std::ranges::max(OffscreenRenderer(fixture, make_solid_pattern(glm::vec4(0))).draw_frame().pixels),
        0);
    const Bitmap translucent = OffscreenRenderer(fixture, make_solid_pattern(glm::vec4(0.2F))).draw_frame();
    ASSERT_GT(std::ranges::max(translucent.pixels), 40);
    for_each_cell(translucent.size, [&](int x, int y) {
      const glm::vec4 color = get_pixel(translucent, {x, y});
      ASSERT_LE(std::max({color.r, color.g, color.b}), color.a + 1);
    });
  }
}

TEST(FieldPixels, AFieldDecaysContinuouslyToTheUnmodifiedImage) {
  for (const EffectList effect : {kStir, kWater, kFluid}) {
    Settings settings = make_default_settings(effect);
    settings.resolution = 48;
    SceneFixture fixture(settings, {160, 120});
    OffscreenRenderer renderer(fixture);
    fixture.replay_recording(0.5);
    const Bitmap unmodified = rasterize_pattern({160, 120}, sample_wave_pattern);
    ASSERT_GT(compare_bitmaps(renderer.draw_frame(), unmodified).max, 8);
    Bitmap last;
    for (int frame = 0; frame < 3600 && fixture.scene.is_moving(); ++frame) {
      if (get_max_abs(capture_appearance(fixture)) < 0.01F) last = renderer.draw_frame();
      fixture.advance_frames(1);
    }
    EXPECT_LE(compare_bitmaps(last, unmodified).max, 2);
    EXPECT_LE(compare_bitmaps(renderer.draw_frame(), unmodified).max, 1);
  }
}

}  // namespace
}  // namespace swish::test
