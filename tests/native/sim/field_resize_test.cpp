// Tests that fields keep their state when the box or `resolution` changes.
#include "allocations.hpp"
#include "core/resample.hpp"
#include "effects/reveal/reveal_field.hpp"
#include "support/inspect.hpp"
#include "support/resize.hpp"

namespace swish::test {
namespace {

const Field& get_field(const SceneFixture& fixture) {
  const EffectList effects = fixture.settings.effect;
  if (effects == kStir) return get_stir_field(fixture);
  if (effects == kWater) return get_water_field(fixture);
  if (effects == kFluid) return get_fluid_field(fixture);
  return fixture.get_effect<FieldEffect<RevealField>>(EffectName::kReveal).get_field();
}

/// Returns the field's values at 64 x 64 points in uv, in units that are independent of its grid.
std::vector<float> sample_field(const SceneFixture& fixture) {
  constexpr int kSide = 64;
  const glm::ivec2 grid_size = get_field(fixture).get_grid_size();
  std::vector<float> values;
  int axis = 0;
  for (const Plane& plane : get_field(fixture).get_field_image(1).current) {
    const float scale = fixture.settings.effect == kFluid ? 1.F / static_cast<float>(grid_size[axis++]) : 1;
    for_each_cell({kSide, kSide}, [&](int x, int y) {
      const glm::vec2 position =
          glm::clamp((glm::vec2(x, y) + 0.5F) * glm::vec2(grid_size) / float{kSide} - 0.5F, glm::vec2(0),
                     glm::vec2(grid_size) - 1.001F);
      const glm::ivec2 cell(position);
      const glm::vec2 fraction = glm::fract(position);
      const auto sample_row = [&](int row) {
        return glm::mix(*plane.at(cell.x, row), *plane.at(cell.x + 1, row), fraction.x);
      };
      values.push_back(glm::mix(sample_row(cell.y), sample_row(cell.y + 1), fraction.y) * scale);
    });
  }
  return values;
}

/// Returns the Euclidean norm of `actual` - `expected`, relative to that of `expected`.
double compute_relative_error(std::span<const float> actual, std::span<const float> expected) {
  double squared_error = 0;
  double squared_norm = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    squared_error += std::pow(actual[i] - expected[i], 2);
    squared_norm += std::pow(expected[i], 2);
  }
  return std::sqrt(squared_error / squared_norm);
}

/// Returns the grid size of a scene that has always had the settings and the viewport of `fixture`.
glm::ivec2 compute_expected_grid_size(const SceneFixture& fixture) {
  return get_field(SceneFixture(fixture.settings, fixture.layout.viewport)).get_grid_size();
}

TEST(ResamplePlane, ReproducesAQuadraticAwayFromTheBorder) {
  const auto evaluate = [](int x, int y, glm::ivec2 size) {
    const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(size);
    return uv.x * uv.x - 2 * uv.x * uv.y + uv.y;
  };
  Plane source({40, 27});
  for_each_cell({40, 27}, [&](int x, int y) { *source.at(x, y) = evaluate(x, y, {40, 27}); });
  for (const glm::ivec2 size : {glm::ivec2(128, 96), {24, 61}, {40, 27}}) {
    Plane target(size);
    resample_plane(source, target, 2);
    for_each_cell(size / 2, [&](int x, int y) {
      const glm::ivec2 cell = glm::ivec2(x, y) + size / 4;
      ASSERT_NEAR(*target.at(cell.x, cell.y), 2 * evaluate(cell.x, cell.y, size), 1e-3) << size.x;
    });
  }
}

TEST(ResamplePlane, MinificationDoesNotAlias) {
  Plane source({120, 120});
  for_each_cell({120, 120}, [&](int x, int y) { *source.at(x, y) = (x + y) % 2 == 0 ? 1 : -1; });
  Plane target({24, 24});
  resample_plane(source, target);
  for_each_cell({24, 24}, [&](int x, int y) { ASSERT_NEAR(*target.at(x, y), 0, 0.02); });
}

class ResizedField : public testing::TestWithParam<Settings> {};

TEST_P(ResizedField, ContinuesLikeAnUnresizedFieldAfterARotationOrAResolutionChange) {
  for (const bool is_rotated : {true, false}) {
    SceneFixture fixture(GetParam(), kPortraitSize);
    SceneFixture reference(GetParam(), kPortraitSize);
    for (SceneFixture* current : {&fixture, &reference}) draw_stroke(*current, {0.2F, 0.3F}, {0.7F, 0.6F});
    if (!is_rotated) fixture.settings.resolution *= 1.6F;
    fixture.resize(is_rotated ? kLandscapeSize : kPortraitSize);
    for (SceneFixture* current : {&fixture, &reference}) current->advance_frames(1);
    EXPECT_EQ(get_field(fixture).get_grid_size(), compute_expected_grid_size(fixture)) << is_rotated;
    EXPECT_LT(compute_relative_error(sample_field(fixture), sample_field(reference)), is_rotated ? 0.6 : 0.2)
        << is_rotated;
  }
}

TEST_P(ResizedField, RunsFromThumbnailToFullScreenAndEndsOnTheFullGrid) {
  SceneFixture fixture(GetParam(), kThumbnailSize);
  draw_stroke(fixture, {0.2F, 0.3F}, {0.7F, 0.6F});
  const float initial_amplitude = get_max_abs(sample_field(fixture));
  fixture.after_frame = [&] { EXPECT_GT(get_max_abs(sample_field(fixture)), 0.05F * initial_amplitude); };
  animate_resize(fixture, kFullScreenSize, 12);
  fixture.advance_frames(6);
  EXPECT_EQ(get_field(fixture).get_grid_size(), compute_expected_grid_size(fixture));
}

TEST_P(ResizedField, FollowsAPointerWhileTheSizeChangesInEveryFrame) {
  SceneFixture fixture(GetParam());
  fixture.after_frame = [&] { fixture.resize(fixture.layout.viewport + 2.F); };
  fixture.move_pointer({100, 150}, {300, 150}, 0.2);
  EXPECT_GT(get_max_abs(sample_field(fixture)), 1e-4F);
}

TEST_P(ResizedField, AnAnimatedResizeRarelyReplacesTheGrid) {
  constexpr int kFrameCount = 60;
  SceneFixture fixture(GetParam(), kThumbnailSize);
  const auto count_allocating_frames = [&](glm::vec2 size) {
    // `configure` allocates the list of effects, which is far less than a field.
    constexpr std::size_t kMaxConfigureAllocationCount = 4;
    int frame_count = 0;
    std::size_t allocation_count = get_allocation_count();
    fixture.after_frame = [&] {
      frame_count += get_allocation_count() - allocation_count > kMaxConfigureAllocationCount ? 1 : 0;
      fixture.take_events<events::Slice>();
      allocation_count = get_allocation_count();
    };
    animate_resize(fixture, size, kFrameCount);
    fixture.after_frame = [] {};
    return frame_count;
  };
  EXPECT_EQ(count_allocating_frames(kFullScreenSize), 0) << "while the field is empty";
  fixture.resize(kThumbnailSize);
  draw_stroke(fixture, {0.2F, 0.3F}, {0.7F, 0.6F});
  EXPECT_LE(count_allocating_frames(kFullScreenSize), 10);
  EXPECT_LE(count_allocating_frames(kThumbnailSize), 10);
}

constexpr std::array kFieldNames{"stir", "water", "fluid", "reveal"};
INSTANTIATE_TEST_SUITE_P(, ResizedField,
                         testing::Values(make_default_settings(kStir), make_pond_preset(),
                                         make_marble_preset(), make_scratch_preset()),
                         [](const auto& param_info) { return kFieldNames[param_info.index]; });

class PersistentField : public testing::TestWithParam<Settings> {};

TEST_P(PersistentField, IsUnchangedAndIdleThroughRandomResizes) {
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto sample_size = [&random] { return glm::exp(sample_point(random, {8, 8})); };
    SceneFixture fixture(GetParam(), sample_size() + 40.F);
    draw_stroke(fixture, sample_point(random, {0.4F, 1}),
                sample_point(random, {0.4F, 1}) + glm::vec2(0.6F, 0));
    ASSERT_TRUE(fixture.advance_until_idle(20));
    ASSERT_TRUE(fixture.scene.is_modified());
    const std::vector<float> expected = sample_field(fixture);
    for (int iteration = 0; iteration < 30; ++iteration) {
      fixture.layout.bleed = random.sample_uniform(0, 100);
      animate_resize(fixture, sample_size(), 1 + sample_index(random, 10));
      fixture.resize(sample_size());
      ASSERT_FALSE(fixture.scene.is_moving());
      fixture.settings.resolution = random.sample_uniform(16, 512);
      fixture.configure();
      ASSERT_TRUE(fixture.advance_until_idle(0.1));
    }
    EXPECT_LT(compute_relative_error(sample_field(fixture), expected), 1e-3);
  }
}

TEST_P(PersistentField, KeepsItsDetailWhenItIsSimulatedAsAThumbnail) {
  SceneFixture fixture(GetParam(), {900, 900});
  SceneFixture reference(GetParam(), {900, 900});
  for (SceneFixture* current : {&fixture, &reference}) draw_stroke(*current, {0.2F, 0.3F}, {0.7F, 0.6F});
  for (int cycle = 0; cycle < 5; ++cycle) {
    animate_resize(fixture, kThumbnailSize, 4);
    animate_resize(fixture, {900, 900}, 4);
  }
  for (SceneFixture* current : {&fixture, &reference}) ASSERT_TRUE(current->advance_until_idle(20));
  EXPECT_LT(compute_relative_error(sample_field(fixture), sample_field(reference)), 0.01);
}

constexpr std::array kPersistentNames{"fluid", "reveal"};
INSTANTIATE_TEST_SUITE_P(, PersistentField, testing::Values(make_marble_preset(), make_scratch_preset()),
                         [](const auto& param_info) { return kPersistentNames[param_info.index]; });

TEST(ResizedStir, AnAbruptResizeUnderAPointerDrawsNoStroke) {
  SceneFixture fixture(make_default_settings(kStir));
  fixture.send_pointer(PointerPhase::kMove, {100, 150});
  fixture.advance_frames(2);
  fixture.resize(kFullScreenSize);
  fixture.send_pointer(PointerPhase::kMove, {900, 500});
  fixture.advance_frames(2);
  EXPECT_FALSE(fixture.scene.is_modified());
}

TEST(ResizedReveal, AScratchSurvivesOneHundredResamplings) {
  SceneFixture fixture(make_scratch_preset(), kPortraitSize);
  const auto scratch_corner = [&] {
    draw_stroke(fixture, {-0.03F, 0}, {-0.02F, 0}, 0.05);
    ASSERT_TRUE(fixture.advance_until_idle(5));
    ASSERT_EQ(get_field(fixture).get_grid_size(), compute_expected_grid_size(fixture));
  };
  draw_stroke(fixture, {0.2F, 0.4F}, {0.8F, 0.8F});
  draw_stroke(fixture, {0.8F, 0.4F}, {0.2F, 0.8F});
  const auto rotate_twice = [&] {
    for (const glm::vec2 size : {kLandscapeSize, kPortraitSize}) {
      fixture.resize(size);
      scratch_corner();
    }
  };
  rotate_twice();
  const std::vector<float> expected = sample_field(fixture);
  const float expected_fraction = fixture.take_events<events::Reveal>().back().revealed;
  for (int cycle = 0; cycle < 50; ++cycle) rotate_twice();
  EXPECT_LT(compute_relative_error(sample_field(fixture), expected), 0.05);
  EXPECT_NEAR(fixture.take_events<events::Reveal>().back().revealed, expected_fraction, 0.005);
}

TEST(ResizedWater, RingsKeepTheirPositionAndSpeedOnAFinerGrid) {
  Settings settings = make_default_settings(kWater);
  settings.radius = 0.3F;
  settings.ring_speed = 0.4F;
  SceneFixture fixture(settings, {600, 600});
  SceneFixture reference(settings, {600, 600});
  for (SceneFixture* current : {&fixture, &reference}) {
    // A heavier drop would reach the height limit, whose effect depends on the grid.
    current->perform_action(actions::Drop{.point = {0.4F, 0.6F}, .size = 0.05F});
    current->advance_frames(20);
  }
  // The drop's source is still oscillating, and the new grid takes more steps per tick.
  fixture.settings.resolution = 256;
  fixture.resize({1500, 1500});
  for (SceneFixture* current : {&fixture, &reference}) current->advance_frames(30);
  EXPECT_LT(compute_relative_error(sample_field(fixture), sample_field(reference)), 0.2);
}

TEST(ResizedWater, RainUsesTheSmallGridOfAThumbnail) {
  SceneFixture fixture(make_rain_preset(), kFullScreenSize);
  fixture.advance_seconds(0.5);
  animate_resize(fixture, kThumbnailSize);
  fixture.advance_frames(6);
  EXPECT_TRUE(fixture.scene.is_modified());
  EXPECT_EQ(get_field(fixture).get_grid_size(), compute_expected_grid_size(fixture));
}

}  // namespace
}  // namespace swish::test
