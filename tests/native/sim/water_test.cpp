#include "support/inspect.hpp"

namespace swish::test {
namespace {

Settings make_water_settings(float ring_speed, float damping) {
  Settings settings = make_default_settings(kWater);
  settings.ring_speed = ring_speed;
  settings.damping = damping;
  settings.radius = 0.25F;
  return settings;
}

/// Returns the mean distance of the waves from `center`, in cells, within a narrow sector around `direction`.
float measure_ring_radius(const WaterField& field, glm::vec2 center, glm::vec2 direction) {
  double moment = 0;
  double total = 0;
  for_each_cell(field.get_grid_size(), [&](int x, int y) {
    const glm::vec2 offset = glm::vec2(x, y) + 0.5F - center;
    if (glm::dot(glm::normalize(offset), glm::normalize(direction)) < 0.99F) return;
    const double weight = field.get_height(x, y) * field.get_height(x, y);
    moment += weight * glm::length(offset);
    total += weight;
  });
  return static_cast<float>(moment / total);
}

/// The quantity that an undamped leapfrog step of the wave equation conserves.
double compute_energy(const WaterField& field, double courant) {
  double total = 0;
  const glm::ivec2 last = field.get_grid_size() - 1;
  for_each_cell(field.get_grid_size(), [&](int x, int y) {
    const double current = field.get_height(x, y);
    const double before = field.get_previous_height(x, y);
    total += (current - before) * (current - before);
    for (const glm::ivec3 link : {glm::ivec3(1, 0, 4), {0, 1, 4}, {1, 1, 1}, {-1, 1, 1}}) {
      const glm::ivec2 other = glm::clamp(glm::ivec2(x + link.x, y + link.y), glm::ivec2(0), last);
      total += courant * courant * link.z / 6 * (current - field.get_height(other.x, other.y)) *
               (before - field.get_previous_height(other.x, other.y));
    }
  });
  return total;
}

TEST(Water, RingsAreRoundAndTravelAtRingSpeed) {
  for (const float speed : {0.1F, 0.25F, 0.6F}) {
    const Settings settings = make_water_settings(speed, 0.5F);
    WaterField field({256, 256}, {600, 600});
    field.add_drop({300, 300}, 0.2F);
    const auto get_tick_count = [speed](float distance) { return static_cast<int>(distance / speed * 60); };
    tick_without_input(field, settings, get_tick_count(0.28F));
    const float early = measure_ring_radius(field, {128, 128}, {1, 0});
    tick_without_input(field, settings, get_tick_count(0.16F));
    const float late = measure_ring_radius(field, {128, 128}, {1, 0});
    EXPECT_NEAR((late - early) / 256 / static_cast<float>(get_tick_count(0.16F)) * 60, speed, 0.06F * speed);
    for (const glm::vec2 direction : {glm::vec2(0, 1), {-1, 0}, {1, 1}, {-2, 1}, {1, -3}})
      EXPECT_NEAR(measure_ring_radius(field, {128, 128}, direction), late, 0.015F * late) << speed;
  }
}

TEST(Water, RingsAreRoundOnAWideImage) {
  SceneFixture fixture(make_water_settings(0.25F, 0.5F), {1500, 500});
  fixture.perform_action(actions::Drop{{0.5F, 0.5F}});
  fixture.advance_seconds(1);
  const WaterField& field = get_water_field(fixture);
  const glm::vec2 center = glm::vec2(field.get_grid_size()) / 2.F;
  const glm::vec2 radii{measure_ring_radius(field, center, {1, 0}),
                        measure_ring_radius(field, center, {0, 1})};
  EXPECT_NEAR(radii.x * field.get_cell_size().x / (radii.y * field.get_cell_size().y), 1, 0.04);
}

TEST(Water, BorderReflectionEqualsAMirroredSource) {
  // A wall is equivalent to a mirrored drop behind it. The settings give both fields the same waves, in
  // cells.
  Settings small = make_water_settings(0.4F, 1);
  Settings large = make_water_settings(0.2F, 1);
  small.radius = large.radius = 0;
  WaterField bounded({64, 64}, {64, 64});
  WaterField unbounded({128, 128}, {128, 128});
  // Far below the height limit, the simulation is linear.
  constexpr float kSmallDropWeight = 0.02F;
  bounded.add_drop({52, 32}, kSmallDropWeight);
  unbounded.add_drop({52, 32}, kSmallDropWeight);
  unbounded.add_drop({76, 32}, kSmallDropWeight);
  tick_without_input(bounded, small, 60);
  tick_without_input(unbounded, large, 60);
  std::vector<float> reflected;
  std::vector<float> crossed;
  for_each_cell({32, 48}, [&](int x, int y) {
    reflected.push_back(bounded.get_height(32 + x, y) * 64);
    crossed.push_back(unbounded.get_height(32 + x, y) * 128);
  });
  EXPECT_LT(get_max_difference(reflected, crossed), 0.01F * get_max_abs(crossed));
}

TEST(Water, EnergyNeverGrowsWithoutInput) {
  // `ring_speed` is low enough for one step per tick.
  const Settings settings = make_water_settings(0.5F, 0.3F);
  const double courant = 0.5 / 60 * 64;
  WaterField field({64, 64}, {400, 400});
  tick_field(field, settings, {{20, 40}, {390, 300}});
  // The sources that a stroke adds oscillate for several cycles, which is also input.
  tick_without_input(field, settings, 120);
  double before = compute_energy(field, courant);
  ASSERT_GT(before, 0);
  for (int step = 0; step < 400; ++step) {
    tick_without_input(field, settings);
    ASSERT_LE(compute_energy(field, courant), before) << step;
    before = compute_energy(field, courant);
  }
}

TEST(Water, ATapAddsADropAndAHoverAddsAWake) {
  SceneFixture tapped(make_default_settings(kWater));
  tapped.swipe({200, 150}, {200, 150});
  tapped.advance_frames(10);
  EXPECT_GT(get_max_abs(capture_appearance(tapped)), 0.01F);
  SceneFixture hovered(make_default_settings(kWater));
  hovered.move_pointer({100, 150}, {300, 150}, 0.5);
  EXPECT_GT(get_max_abs(capture_appearance(hovered)), 0.01F);
}

TEST(Water, SlowSourceOnACoarseGridStopsOscillating) {
  WaterField field({8, 8}, {100, 100});
  field.add_drop({50, 50}, 1);
  tick_without_input(field, make_water_settings(0.05F, 10), 15 * 60);
  EXPECT_FALSE(field.is_moving());
}

TEST(Water, FastWeaklyDampedRingsComeToRest) {
  // With many steps per tick, rounding in the weights can outweigh the damping of the mean level.
  for (int variant = 0; variant < 12; ++variant) {
    // In cells per tick, these equal the highest `ring_speed` on the finest grids.
    const Settings settings = make_water_settings(32 - 0.53F * static_cast<float>(variant), 0.3F);
    WaterField field({16, 16}, {100, 100});
    tick_field(field, settings, {{0, 0}, {30, 10}});
    tick_without_input(field, settings, 60 * 60);
    EXPECT_FALSE(field.is_moving()) << variant << ": " << field.get_height(8, 8);
  }
}

}  // namespace
}  // namespace swish::test
