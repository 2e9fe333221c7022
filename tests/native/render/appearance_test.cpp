// Tests measurable visual properties of the default settings and the presets.
#include "offscreen_renderer.hpp"
#include "support/inspect.hpp"

namespace swish::test {
namespace {

constexpr glm::ivec2 kSize{240, 160};
constexpr glm::vec4 kSkyBlue{0.35F, 0.55F, 0.85F, 1};

/// Moves the pointer from left to right along a shallow curve.
void sweep_pointer(SceneFixture& fixture, double seconds) {
  fixture.follow_path(
      [&fixture, seconds](double time) {
        const auto progress = static_cast<float>(time / seconds);
        return fixture.layout.viewport *
               glm::vec2(0.1F + 0.8F * progress, 0.55F - 0.15F * std::sin(4 * progress));
      },
      seconds);
}

/// A pattern whose red and green channels encode its uv.
glm::vec4 sample_uv_pattern(glm::vec2 uv) { return {uv, 0, 1}; }

/// Returns the displacement of each pixel of a rendered `sample_uv_pattern`, in uv, in ascending order.
std::vector<float> measure_displacements(const Bitmap& rendered) {
  std::vector<float> distances;
  for_each_cell(rendered.size, [&](int x, int y) {
    const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(rendered.size);
    distances.push_back(glm::distance(glm::vec2(get_pixel(rendered, {x, y})) / 255.F, uv));
  });
  std::ranges::sort(distances);
  return distances;
}

glm::vec4 compute_mean_color(const Bitmap& rendered) {
  glm::vec4 sum{0};
  for_each_cell(rendered.size, [&](int x, int y) { sum += get_pixel(rendered, {x, y}); });
  return sum / sum.a * 255.F;
}

TEST(StirAppearance, SolidColorIsUnchanged) {
  for (const double seconds : {0.2, 2.0}) {
    SceneFixture fixture(make_default_settings(kStir), kSize);
    sweep_pointer(fixture, seconds);
    EXPECT_EQ(compare_bitmaps(OffscreenRenderer(fixture, make_solid_pattern(kSkyBlue)).draw_frame(),
                              rasterize_pattern(kSize, make_solid_pattern(kSkyBlue)))
                  .max,
              0);
    EXPECT_GT(compare_bitmaps(OffscreenRenderer(fixture).draw_frame(),
                              rasterize_pattern(kSize, sample_wave_pattern))
                  .max,
              40);
  }
}

TEST(StirAppearance, SubtlePresetDisplacesLessThanTwoPercent) {
  SceneFixture fixture(make_subtle_preset(), kSize);
  fixture.replay_recording(1);
  const float max_displacement =
      measure_displacements(OffscreenRenderer(fixture, sample_uv_pattern).draw_frame()).back();
  EXPECT_GT(max_displacement, 0.007F);
  EXPECT_LT(max_displacement, 0.02F);
}

TEST(StirAppearance, ChromeIsGrayWithBothBrightAndDarkReflections) {
  SceneFixture fixture(make_chrome_preset(), kSize);
  sweep_pointer(fixture, 0.3);
  const Bitmap rendered = OffscreenRenderer(fixture, make_solid_pattern({0.8F, 0.3F, 0.1F, 1})).draw_frame();
  int bright_count = 0;
  int dark_count = 0;
  for_each_cell(kSize, [&](int x, int y) {
    const glm::vec4 color = get_pixel(rendered, {x, y});
    if (std::abs(color.r - color.b) > 25) return;
    bright_count += color.g > 200 ? 1 : 0;
    dark_count += color.g < 60 ? 1 : 0;
  });
  EXPECT_GT(std::min(bright_count, dark_count), kSize.x * kSize.y / 100);
}

TEST(SliceAppearance, OnlyOneSideOfAGapIsInShadow) {
  Settings settings = make_default_settings(kSlice);
  settings.gap = 0.08F;
  SceneFixture fixture(settings, {600, 400});
  fixture.swipe({0, 200}, {600, 200});
  fixture.advance_seconds(0.4);
  const Bitmap rendered = OffscreenRenderer(fixture, make_solid_pattern(kSkyBlue)).draw_frame();
  std::vector<float> gap;
  for (int y = 0; y < 400; ++y) {
    // Shadow pixels are black.
    if (y > 100 && y < 300 && get_pixel(rendered, {300, y}).b == 0)
      gap.push_back(get_pixel(rendered, {300, y}).a);
  }
  ASSERT_GT(gap.size(), 20U);
  EXPECT_GT(gap.front(), 40);
  EXPECT_LT(gap.back(), 4);
}

TEST(WaterAppearance, AWakeIsContinuous) {
  for (const double seconds : {0.25, 0.5, 1.0}) {
    SceneFixture fixture(make_default_settings(kWater), {1200, 800});
    fixture.move_pointer({100, 400}, {1100, 400}, seconds);
    fixture.advance_seconds(0.3);
    // The wavefronts of a straight stroke are nearly parallel to it. Separate drops would give isotropic
    // slopes.
    const std::vector<float> slopes = compute_slopes(get_water_field(fixture));
    const glm::ivec2 grid_size = get_water_field(fixture).get_grid_size();
    glm::vec2 squares{0};
    for_each_cell({grid_size.x / 3, grid_size.y}, [&](int x, int y) {
      const std::size_t cell = y * grid_size.x + grid_size.x / 3 + x;
      const glm::vec2 slope(slopes[cell], slopes[cell + slopes.size() / 2]);
      squares += slope * slope;
    });
    EXPECT_LT(squares.x / squares.y, 0.08F) << seconds;
    EXPECT_GT(get_max_abs(slopes), 0.25F) << seconds;
  }
}

TEST(FluidAppearance, OneSweepCausesBoundedDisplacement) {
  for (const double seconds : {0.3, 1.0}) {
    SceneFixture fixture(make_default_settings(kFluid), kSize);
    OffscreenRenderer renderer(fixture);
    sweep_pointer(fixture, seconds);
    fixture.advance_seconds(0.2);
    const Difference change =
        compare_bitmaps(renderer.draw_frame(), rasterize_pattern(kSize, sample_wave_pattern));
    EXPECT_GT(change.max, 40);
    const std::vector<float> distances =
        measure_displacements(OffscreenRenderer(fixture, sample_uv_pattern).draw_frame());
    EXPECT_LT(distances[distances.size() * 9 / 10], 0.04F);
    EXPECT_LT(distances.back(), 0.2F);
  }
}

TEST(Appearance, EachFieldBecomesIdleSoonAfterASweep) {
  for (const auto& [effect, timeout_seconds] : {std::pair{kStir, 2.0}, {kFluid, 3.0}, {kWater, 3.5}}) {
    for (const double seconds : {0.2, 0.8, 3.0}) {
      SceneFixture fixture(make_default_settings(effect), {1200, 800});
      sweep_pointer(fixture, seconds);
      fixture.advance_seconds(0.5);
      EXPECT_TRUE(fixture.scene.is_modified());
      EXPECT_TRUE(fixture.advance_until_idle(timeout_seconds - 0.5))
          << "within " << timeout_seconds << " s of a sweep of " << seconds;
    }
  }
}

TEST(RippleAppearance, FlatSheetEqualsTheImage) {
  Settings settings = make_default_settings(kRipple);
  settings.lean = settings.wave_height = 0;
  for (const glm::ivec2 size : {kSize, glm::ivec2(90, 200)}) {
    SceneFixture fixture(settings, size);
    OffscreenRenderer renderer(fixture);
    for (const double seconds : {0.0, 0.5, 3.0}) {
      fixture.advance_seconds(seconds);
      EXPECT_LE(compare_bitmaps(renderer.draw_frame(), rasterize_pattern(size, sample_wave_pattern)).max, 1)
          << seconds;
    }
  }
}

TEST(RippleAppearance, WavingSheetPreservesTheMeanColor) {
  for (const glm::vec4 color : {kSkyBlue, glm::vec4(0.9F, 0.7F, 0.55F, 1), glm::vec4(0.1F, 0.1F, 0.1F, 1)}) {
    SceneFixture fixture(make_default_settings(kRipple), kSize);
    fixture.advance_seconds(2);
    const Bitmap rendered = OffscreenRenderer(fixture, make_solid_pattern(color)).draw_frame();
    EXPECT_EQ(get_pixel(rendered, {0, 0}), glm::vec4(0));
    EXPECT_LT(glm::distance(compute_mean_color(rendered), color * 255.F), 5);
  }
}

TEST(Appearance, StrengthIsIndependentOfViewportSize) {
  for (const EffectList effect : {kStir, kWater, kFluid, kSlice}) {
    const auto measure_change_at_width = [effect](float width) {
      SceneFixture fixture(make_default_settings(effect), glm::vec2(width, width * 2 / 3));
      fixture.perform_action(actions::Slice{{0, 0.3F}, {1, 0.6F}});
      sweep_pointer(fixture, 0.5);
      const Bitmap rendered = OffscreenRenderer(fixture, sample_wave_pattern, kSize.x / width).draw_frame();
      return compare_bitmaps(rendered, rasterize_pattern(rendered.size, sample_wave_pattern)).mean;
    };
    const double small_change = measure_change_at_width(200);
    ASSERT_GT(small_change, 1);
    EXPECT_NEAR(measure_change_at_width(3840) / small_change, 1, 0.25);
  }
}

class LongAutoplay : public testing::TestWithParam<Preset> {};

TEST_P(LongAutoplay, DisplacementStaysBoundedForTenMinutes) {
  Settings settings = GetParam().settings;
  // A coarse grid shortens the run time. Its minimum brush radius is larger, so it distorts the image more.
  settings.resolution = 32;
  SceneFixture fixture(settings, {120, 80}, 4);
  fixture.conditions.autoplay = true;
  fixture.configure();
  OffscreenRenderer renderer(fixture, sample_uv_pattern);
  fixture.advance_seconds(600);
  const std::vector<float> distances = measure_displacements(renderer.draw_frame());
  EXPECT_LT(distances[distances.size() / 2], 0.15F);
}

INSTANTIATE_TEST_SUITE_P(, LongAutoplay, testing::ValuesIn(kPresets),
                         [](const auto& param_info) { return param_info.param.name; });

}  // namespace
}  // namespace swish::test
