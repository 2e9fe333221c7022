#include "support/inspect.hpp"

namespace swish::test {
namespace {

using enum PointerPhase;

glm::vec3 get_surface_point(const SheetPose& pose, glm::vec2 uv) {
  const glm::vec2 p = (uv * 2.F - 1.F) * pose.half_size;
  return {p.x, pose.get_height(p), p.y};
}

/// Returns the viewport position of the image point `uv`.
glm::vec2 project_to_viewport(const SceneFixture& fixture, glm::vec2 uv) {
  const SheetPose pose = get_ripple(fixture).get_pose();
  const glm::vec4 clip = pose.projection * pose.view_world * glm::vec4(get_surface_point(pose, uv), 1);
  return (glm::vec2(clip.x, -clip.y) / clip.w * 0.5F + 0.5F) * fixture.layout.viewport;
}

float get_rotation_angle(SceneFixture& fixture) {
  return glm::angle(get_ripple(fixture).get_camera().get_rotation());
}

Settings make_inertia_settings(float inertia) {
  Settings settings = make_default_settings(kRipple);
  settings.inertia = inertia;
  settings.wave_speed = 0;
  return settings;
}

void perform_fling(SceneFixture& fixture, double hold_seconds, PointerPhase end) {
  fixture.send_pointer(kDown, {100, 150});
  fixture.move_pointer({100, 150}, {140, 150}, 0.25);
  fixture.advance_seconds(hold_seconds);
  fixture.send_pointer(end, {140, 150});
}

TEST(ClassicRipple, MatchesItsFormulaAfterAWeek) {
  SceneFixture fixture(make_classic_settings(kRipple), {400, 300}, 4);
  for (const double t : {0.0, 0.25, 1.5, 3.0, 7 * 24 * 3600.0}) {
    // Only the sheet holds the wave time, and it simulates a week much faster than a scene does.
    Sheet sheet;
    for (int frame = 0; frame < t * 4; ++frame)
      sheet.advance(0.25F, fixture.scene.get_settings(), false, false);
    const SheetPose pose = sheet.get_pose(fixture.scene.get_settings(), {400, 300}, {{0, 0}, {400, 300}});
    for (const glm::vec2 p : {glm::vec2(0), {0.3F, 0.4F}, {-1, 1}, {0.05F, -0.7F}})
      EXPECT_NEAR(pose.get_height(p), 0.1 * std::sin(15 * glm::length(p) * std::sin(t)), 1e-5) << t;
  }
  fixture.advance_seconds(1.25);
  EXPECT_NEAR(get_ripple(fixture).get_pose().frequency, 15 * std::sin(1.25), 1e-4);
}

TEST(Sheet, PickingReturnsTheNearestSurfacePointUnderThePointer) {
  Random random(7);
  for (const Settings& settings : {make_classic_settings(kRipple), make_default_settings(kRipple)}) {
    for (int iteration = 0; iteration < 200; ++iteration) {
      SceneFixture fixture(settings, sample_point(random, {900, 900}) + 200.F, 4);
      fixture.advance_seconds(random.sample_uniform(0, 4));
      get_ripple(fixture).get_camera().rotate(
          {random.sample_uniform(-0.4F, 0.4F),
           random.sample_uniform(0, 0.4F) + (iteration % 4 == 0 ? 3.14F : 0)});
      get_ripple(fixture).get_camera().zoom(random.sample_uniform(0.5F, 2));
      const glm::vec2 uv = sample_point(random, {1, 1});
      const glm::vec2 pointer = project_to_viewport(fixture, uv);
      const glm::vec2 picked_uv =
          fixture.scene.map_to_image(pointer).value() / fixture.scene.get_image_size();
      ASSERT_TRUE(is_near(project_to_viewport(fixture, picked_uv), pointer, 0.25F)) << iteration;
      const SheetPose pose = get_ripple(fixture).get_pose();
      EXPECT_LE(glm::distance(pose.get_eye_position(), get_surface_point(pose, picked_uv)),
                glm::distance(pose.get_eye_position(), get_surface_point(pose, uv)) + 0.02F);
    }
  }
}

TEST(Sheet, WithSliceADragCutsAtThePickedPointsAndDoesNotRotate) {
  Settings settings = make_default_settings(kRipple | kSlice);
  settings.wave_height = 0;
  SceneFixture fixture(settings);
  fixture.advance_seconds(3);
  fixture.swipe(project_to_viewport(fixture, {0.1F, 0.2F}), project_to_viewport(fixture, {0.8F, 0.9F}));
  const auto [from_uv, to_uv] = fixture.take_events<events::Slice>().at(0);
  const glm::vec4 cut(from_uv, to_uv);
  EXPECT_TRUE(is_near({cut.x, cut.y}, {0.1F, 0.2F}, 1e-3F));
  EXPECT_TRUE(is_near({cut.z, cut.w}, {0.8F, 0.9F}, 1e-3F));
  EXPECT_EQ(get_rotation_angle(fixture), 0);
}

TEST(Sheet, StartsAtTheImageFrameAndKeepsItsAspectRatio) {
  SceneFixture fixture(make_default_settings(kRipple));
  fixture.layout.frame = {{-100, 20}, {600, 250}};
  fixture.configure();
  EXPECT_TRUE(is_near(project_to_viewport(fixture, {0, 0}), {-100, 20}, 0.01F));
  EXPECT_TRUE(is_near(project_to_viewport(fixture, {1, 1}), {500, 270}, 0.01F));
  fixture.advance_seconds(3);
  const glm::vec2 half = get_ripple(fixture).get_pose().half_size;
  EXPECT_FLOAT_EQ(half.x / half.y, 600 / 250.F);
}

TEST(Camera, ADragRotatesTheNearSideInTheDragDirection) {
  for (const glm::vec2 drag : {glm::vec2(30, 0), {0, 30}, {-20, -20}}) {
    SceneFixture fixture(make_classic_settings(kRipple));
    fixture.swipe({200, 150}, glm::vec2(200, 150) + drag);
    const glm::vec3 nearest = get_ripple(fixture).get_camera().get_rotation() * glm::vec3(0, 0, 1);
    EXPECT_TRUE(is_near(glm::normalize(glm::vec2(nearest.x, -nearest.y)), glm::normalize(drag), 1e-4F));
  }
}

TEST(Camera, APinchZoomsWithoutRotatingAndADoubleTapResets) {
  SceneFixture fixture(make_classic_settings(kRipple));
  fixture.send_pointer(kDown, {150, 150}, 1);
  fixture.send_pointer(kDown, {250, 150}, 2);
  fixture.send_pointer(kUp, {300, 150}, 2);
  fixture.send_pointer(kUp, {150, 150}, 1);
  EXPECT_FLOAT_EQ(get_ripple(fixture).get_camera().get_magnification(), 1.5F);
  EXPECT_EQ(get_rotation_angle(fixture), 0);

  fixture.swipe({100, 100}, {200, 100});
  for (int slow_tap = 0; slow_tap < 2; ++slow_tap) {
    fixture.advance_seconds(2);
    fixture.swipe({50, 50}, {50, 50});
    EXPECT_GT(get_rotation_angle(fixture), 0);
  }
  fixture.advance_seconds(0.2);
  fixture.swipe({52, 51}, {52, 51});
  EXPECT_EQ(get_rotation_angle(fixture), 0);
  EXPECT_EQ(get_ripple(fixture).get_camera().get_magnification(), 1);
}

TEST(Camera, AFlingCoastsAndThenStops) {
  SceneFixture fixture(make_inertia_settings(0.5F));
  perform_fling(fixture, 0, kUp);
  const float angle_at_release = get_rotation_angle(fixture);
  ASSERT_TRUE(fixture.advance_until_idle(10));
  // It coasts for the distance that the pointer would cover in `inertia` seconds: twice the drag.
  EXPECT_NEAR(get_rotation_angle(fixture), 3 * angle_at_release, 0.1F * angle_at_release);
}

TEST(Camera, DoesNotCoastAfterAPauseOrACancelOrWithTheClassicPreset) {
  const auto measure_coast_angle = [](const Settings& settings, double hold_seconds, PointerPhase end) {
    SceneFixture fixture(settings);
    perform_fling(fixture, hold_seconds, end);
    const float angle_at_release = get_rotation_angle(fixture);
    fixture.advance_seconds(1);
    return get_rotation_angle(fixture) - angle_at_release;
  };
  EXPECT_EQ(measure_coast_angle(make_inertia_settings(0.5F), 0.5, kUp), 0);
  EXPECT_EQ(measure_coast_angle(make_inertia_settings(0.5F), 0, kCancel), 0);
  EXPECT_EQ(measure_coast_angle(make_classic_settings(kRipple), 0, kUp), 0);
}

}  // namespace
}  // namespace swish::test
