#include "core/polygon.hpp"
#include "support/inspect.hpp"
#include "support/recorded_gesture.hpp"

namespace swish::test {
namespace {

/// Returns the L2 norm of the divergence, by central differences, with solid walls.
double compute_divergence(const VectorPlanes& velocity) {
  const glm::ivec2 grid_size = velocity[0].get_grid_size();
  const auto flow = [&](int axis, glm::ivec2 cell) {
    const glm::ivec2 inside = glm::clamp(cell, glm::ivec2(0), grid_size - 1);
    return *velocity[axis].at(inside.x, inside.y) * (inside == cell ? 1.0 : -1.0);
  };
  double total = 0;
  for_each_cell(grid_size, [&](int x, int y) {
    total += std::pow(
        (flow(0, {x + 1, y}) - flow(0, {x - 1, y}) + flow(1, {x, y + 1}) - flow(1, {x, y - 1})) / 2, 2);
  });
  return std::sqrt(total);
}

double compute_energy(const VectorPlanes& vectors) {
  double total = 0;
  for (const Plane& plane : vectors)
    for_each_cell(plane.get_grid_size(), [&](int x, int y) { total += *plane.at(x, y) * *plane.at(x, y); });
  return total;
}

/// Returns a smooth circular patch of velocity. `radius` is in cells; `flow` receives the offset from the
/// center, in radii.
VectorPlanes make_velocity_patch(glm::ivec2 grid_size, glm::vec2 uv, float radius,
                                 const std::function<glm::vec2(glm::vec2)>& flow) {
  VectorPlanes velocity = make_vector_planes(grid_size);
  for_each_cell(grid_size, [&](int x, int y) {
    const glm::vec2 offset = (glm::vec2(x, y) + 0.5F - uv * glm::vec2(grid_size)) / radius;
    const float inside = std::max(1 - glm::dot(offset, offset), 0.F);
    for (int axis = 0; axis < 2; ++axis)
      *velocity[axis].at(x, y) = flow(offset)[axis] * inside * inside * inside;
  });
  return velocity;
}

void apply_recorded_gesture(FluidField& field, const Settings& settings) {
  for (int step = 0; step < 40; ++step)
    tick_field(
        field, settings,
        {sample_recorded_gesture(step / 60.0) * 400.F, sample_recorded_gesture((step + 1) / 60.0) * 400.F});
}

TEST(PressureSolver, ReducesTheDivergenceOfAStrokeTenfold) {
  for (const glm::ivec2 grid_size : {glm::ivec2(128), {168, 96}, {104, 152}, {296, 56}, {256, 256}}) {
    for (const float radius : {5.F, 9.F, 13.F, 20.F}) {
      VectorPlanes velocity = make_velocity_patch(grid_size, {0.3F, 0.61F}, radius,
                                                  [](glm::vec2) { return glm::vec2(0.8F, -0.6F); });
      const double before = compute_divergence(velocity);
      PressureSolver(grid_size).project(velocity);
      EXPECT_GE(before / compute_divergence(velocity), 10)
          << grid_size.x << " x " << grid_size.y << ", radius " << radius;
    }
  }
}

TEST(PressureSolver, PreservesTheEnergyOfAVortex) {
  VectorPlanes velocity = make_velocity_patch({128, 128}, {0.4F, 0.6F}, 13, rotate_90);
  const double before = compute_energy(velocity);
  PressureSolver({128, 128}).project(velocity);
  EXPECT_NEAR(compute_energy(velocity) / before, 1, 0.001);
}

TEST(Fluid, ContinuesToAdvectTheImageAfterInputEnds) {
  Settings settings = make_default_settings(kFluid);
  settings.heal = 0;
  FluidField field({64, 64}, {400, 400});
  tick_field(field, settings, {{170, 200}, {230, 200}});
  tick_without_input(field, settings);
  const float early = *field.get_offset()[0].at(32, 32);
  EXPECT_GT(early, 0);
  tick_without_input(field, settings, 4);
  EXPECT_GT(*field.get_offset()[0].at(32, 32), early);
}

TEST(Fluid, EnergyNeverGrowsWithoutInput) {
  for (const float swirl : {0.F, 3.F}) {
    Settings settings = make_default_settings(kFluid);
    settings.swirl = swirl;
    settings.viscosity = 0.2F;
    FluidField field({64, 64}, {400, 400});
    apply_recorded_gesture(field, settings);
    for (int step = 0; step < 300; ++step) {
      const double before = compute_energy(field.get_velocity());
      tick_without_input(field, settings);
      ASSERT_LE(compute_energy(field.get_velocity()), before) << "swirl " << swirl << ", tick " << step;
    }
  }
}

TEST(Fluid, DisplacementPersistsAtRestUntilHealIsAboveZero) {
  Settings settings = make_default_settings(kFluid);
  settings.heal = 0;
  settings.resolution = 48;
  SceneFixture fixture(settings);
  fixture.replay_recording(1);
  ASSERT_TRUE(fixture.advance_until_idle(60));
  const std::vector<float> displaced = capture_appearance(fixture);
  EXPECT_GT(get_max_abs(displaced), 0.2F);
  EXPECT_TRUE(fixture.scene.is_modified());
  fixture.advance_seconds(5);
  EXPECT_EQ(get_max_difference(capture_appearance(fixture), displaced), 0);

  settings.heal = 2;
  fixture.settings = settings;
  fixture.configure();
  EXPECT_TRUE(fixture.advance_until_idle(60));
  EXPECT_FALSE(fixture.scene.is_modified());
}

}  // namespace
}  // namespace swish::test
