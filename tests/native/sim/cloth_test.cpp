#include "support/cloth.hpp"

#include <glm/geometric.hpp>

#include "support/inspect.hpp"

namespace swish::test {
namespace {

using enum PointerPhase;
using State = cloth::Cloth::State;

constexpr LayerId kNextLayer = 2;
constexpr LayerId kPreviousLayer = 3;

/// Returns the maximum distance of any node from its rest position, in image sizes.
float compute_max_displacement(const SceneFixture& fixture) {
  const cloth::Cloth* cloth = get_cloth(fixture);
  float max_distance = 0;
  for (int node = 0; cloth != nullptr && node < cloth->get_grid().get_node_count(); ++node)
    max_distance = std::max(max_distance, glm::distance(cloth->get_positions()[node],
                                                        glm::vec3(cloth->get_grid()[node].rest_position, 0)));
  return max_distance;
}

testing::AssertionResult advance_until_flat(SceneFixture& fixture, double timeout_seconds) {
  if (!fixture.advance_until_idle(timeout_seconds))
    return testing::AssertionFailure() << "The scene is still moving after " << timeout_seconds << " s";
  return fixture.scene.is_modified()
             ? testing::AssertionFailure() << "The scene is idle, but the image is still modified"
             : testing::AssertionSuccess();
}

std::vector<int> take_navigation_directions(SceneFixture& fixture) {
  std::vector<int> directions;
  for (const auto& event : fixture.take_events<events::Navigate>())
    directions.push_back(static_cast<int>(event.direction));
  return directions;
}

TEST(Cloth, PointerAutoplayAndScrollApplyWindThatDecays) {
  using WindSource = void (*)(SceneFixture&);
  const std::initializer_list<WindSource> wind_sources{
      [](SceneFixture& fixture) { fixture.move_pointer({40, 150}, {360, 180}, 0.6); },
      [](SceneFixture& fixture) {
        fixture.conditions.autoplay = true;
        fixture.configure();
        fixture.advance_seconds(2);
        fixture.conditions.autoplay = false;
        fixture.configure();
      },
      [](SceneFixture& fixture) {
        for (int frame = 0; frame < 30; ++frame, fixture.advance_frames(1))
          fixture.perform_action(actions::Scroll{20});
      },
  };
  for (const WindSource apply_wind : wind_sources) {
    for (const float force : {0.F, 1.F}) {
      Settings settings = make_default_settings(kCloth);
      settings.scroll_force = 1;
      settings.breeze = force;
      SceneFixture fixture(settings);
      EXPECT_FALSE(fixture.scene.is_modified());
      apply_wind(fixture);
      EXPECT_EQ(compute_max_displacement(fixture) > 0.02F, force > 0);
      EXPECT_TRUE(advance_until_flat(fixture, 3.5));
    }
  }
}

TEST(Cloth, DraggedNodeFollowsThePointerAndIsPickedThere) {
  SceneFixture fixture(make_default_settings(kCloth));
  fold_corner(fixture);
  fixture.advance_seconds(0.3);
  const cloth::Cloth& cloth = *get_cloth(fixture);
  const glm::vec2 size = cloth.get_grid().get_size();
  const glm::vec3 dragged_position = cloth.get_positions()[cloth.get_grid().find_nearest_node(size * 0.9F)];
  EXPECT_TRUE(is_near(cloth::project_point(dragged_position, cloth::get_eye_position(size)) / size,
                      {0.45F, 0.4F}, 0.03F));
  EXPECT_TRUE(is_near(*fixture.scene.map_to_image({0.45F * 400, 0.4F * 300}) / fixture.scene.get_image_size(),
                      {0.9F, 0.9F}, 0.1F));
  EXPECT_FALSE(cloth.is_torn());
  release_pointer(fixture);
  EXPECT_TRUE(advance_until_flat(fixture, 3.5));
}

TEST(Cloth, ClickOrShortDragDoesNotTear) {
  for (const glm::vec2 to :
       {glm::vec2(0.5F), glm::vec2(0.5F, 0.6F), glm::vec2(0.25F, 0.5F), glm::vec2(0.6F, 0.1F)}) {
    SceneFixture fixture(make_default_settings(kCloth));
    fixture.set_neighbors(kNextLayer, kPreviousLayer);
    drag_pointer(fixture, {0.5F, 0.5F}, to, 0.8);
    EXPECT_FALSE(get_cloth(fixture)->is_torn());
    release_pointer(fixture);
    EXPECT_TRUE(advance_until_flat(fixture, 3.5));
    EXPECT_TRUE(take_navigation_directions(fixture).empty());
  }
}

TEST(Cloth, LongDragTearsAtAnyAspectRatioAndASingleImageHeals) {
  Random random(3);
  for (const glm::vec2 viewport : {glm::vec2(400, 300), {200, 600}, {1600, 200}, {64, 64}, {3840, 2160}}) {
    SceneFixture fixture(make_default_settings(kCloth), viewport, 15);
    const glm::vec2 from = 0.1F + sample_point(random, glm::vec2(0.8F));
    drag_pointer(fixture, from,
                 from + glm::vec2(random.sample_uniform(-1, 1), 2) * compute_mean_side(viewport) / viewport,
                 1.2);
    EXPECT_TRUE(get_cloth(fixture)->is_torn()) << viewport.x;
    release_pointer(fixture);
    EXPECT_TRUE(advance_until_flat(fixture, 5)) << viewport.x;
  }
}

TEST(Cloth, HealsUnderWindAndCanBeDraggedWhileHealing) {
  SceneFixture fixture(make_default_settings(kCloth));
  tear_downward(fixture);
  release_pointer(fixture);
  fixture.replay_recording(2);
  ASSERT_EQ(get_cloth(fixture)->get_state(), State::kHealing);
  fold_corner(fixture);
  EXPECT_FALSE(get_cloth(fixture)->is_torn());
  EXPECT_GT(compute_max_displacement(fixture), 0.3F);
}

TEST(Cloth, TearStaysAtHealZeroUntilHealOrTheImageChanges) {
  for (const bool replaced : {false, true}) {
    Settings settings = make_default_settings(kCloth);
    settings.heal = 0;
    SceneFixture fixture(settings);
    tear_hole(fixture);
    release_pointer(fixture);
    ASSERT_TRUE(fixture.advance_until_idle(5));
    ASSERT_TRUE(fixture.scene.is_modified());
    EXPECT_TRUE(get_cloth(fixture)->is_torn());
    if (replaced) {
      fixture.scene.show_layer(kNextLayer, 0, fixture.time);
    } else {
      fixture.settings.heal = 1;
      fixture.configure();
    }
    EXPECT_TRUE(advance_until_flat(fixture, 3));
  }
}

TEST(Cloth, SliceCutsItAndTheDetachedPartFalls) {
  SceneFixture fixture(make_default_settings(kCloth | kSlice));
  fixture.swipe({0, 150}, {400, 150});
  const auto cuts = fixture.take_events<events::Slice>();
  ASSERT_EQ(cuts.size(), 1U);
  EXPECT_EQ(glm::vec4(cuts[0].from, cuts[0].to), glm::vec4(0, 0.5F, 1, 0.5F));
  EXPECT_TRUE(get_sliced_images(fixture).empty());
  fixture.advance_seconds(1);
  const cloth::Cloth& cloth = *get_cloth(fixture);
  const glm::vec2 size = cloth.get_grid().get_size();
  EXPECT_LT(cloth.get_positions()[cloth.get_grid().find_nearest_node(size * 0.45F)].y, size.y / 2);
  EXPECT_GT(cloth.get_positions()[cloth.get_grid().find_nearest_node(size * 0.55F)].y, size.y);
  EXPECT_TRUE(advance_until_flat(fixture, 4));

  fixture.perform_action(actions::Slice{{0, 2}, {1, 2}});
  EXPECT_TRUE(fixture.take_events<events::Slice>().empty());
  EXPECT_TRUE(advance_until_flat(fixture, 0.1));
}

TEST(Cloth, PlayActionTearsItAndNavigates) {
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    SceneFixture fixture(make_default_settings(kCloth), {400, 300}, 15, seed);
    fixture.set_neighbors(kNextLayer, kPreviousLayer);
    fixture.perform_action(actions::Play{});
    EXPECT_TRUE(advance_until_flat(fixture, 6));
    EXPECT_EQ(take_navigation_directions(fixture), std::vector{1});
  }
}

TEST(ClothSlideshow, NavigatesOnceOnDetachingAndRetainsTheLayerWhileFalling) {
  SceneFixture fixture(make_default_settings(kCloth));
  fixture.set_neighbors(kNextLayer, kPreviousLayer);
  tear_downward(fixture);
  EXPECT_EQ(fixture.scene.get_current_layer(), kNextLayer);
  EXPECT_TRUE(fixture.scene.uses_layer(kImageLayer));
  fixture.set_neighbors(4, 5);
  fixture.move_pointer({200, 480}, {200, 900}, 0.5);
  release_pointer(fixture);
  EXPECT_TRUE(advance_until_flat(fixture, 2));
  EXPECT_EQ(take_navigation_directions(fixture), std::vector{1});
  EXPECT_FALSE(fixture.scene.uses_layer(kImageLayer));
}

TEST(ClothSlideshow, FlickNavigatesOnceInEitherDirectionEvenBeforeTheNeighborLoads) {
  for (const int direction : {1, -1}) {
    for (const bool loaded : {true, false}) {
      // The drags are quick and short, quick and long enough to tear the cloth off, and slow and long.
      for (const auto& [distance, seconds] : {std::pair(0.15F, 0.3), {2.F, 0.3}, {0.4F, 1.5}}) {
        SceneFixture fixture(make_default_settings(kCloth));
        fixture.set_neighbors(loaded ? kNextLayer : kNoLayer, loaded ? kPreviousLayer : kNoLayer);
        drag_pointer(fixture, {0.5F, 0.5F}, {0.5F - distance * direction, 0.5F}, seconds);
        release_pointer(fixture);
        EXPECT_TRUE(advance_until_flat(fixture, 5));
        EXPECT_EQ(take_navigation_directions(fixture), std::vector{direction}) << loaded << ", " << distance;
        EXPECT_EQ(fixture.scene.get_current_layer(), !loaded         ? kImageLayer
                                                     : direction > 0 ? kNextLayer
                                                                     : kPreviousLayer);
      }
    }
  }
}

TEST(ClothSlideshow, FlickUsesTheConfiguredTransitionUnlessCanceled) {
  Settings settings = make_default_settings(kCloth);
  settings.transition = TransitionName::kTear;
  SceneFixture fixture(settings);
  fixture.set_neighbors(kNextLayer, kPreviousLayer);
  drag_pointer(fixture, {0.6F, 0.5F}, {0.4F, 0.5F}, 0.1);
  fixture.cancel_pointers();
  fixture.advance_frames(2);
  EXPECT_TRUE(take_navigation_directions(fixture).empty());
  fixture.swipe({240, 150}, {160, 150});
  EXPECT_EQ(take_navigation_directions(fixture), std::vector{1});
  EXPECT_EQ(fixture.scene.get_current_layer(), kImageLayer);
}

TEST(ClothReducedMotion, HasNoWindAndDetachedPartsFadeWithoutFalling) {
  SceneFixture fixture(make_default_settings(kCloth | kSlice));
  fixture.conditions = {.autoplay = true, .reduced_motion = true};
  fixture.configure();
  fixture.replay_recording(0.5);
  EXPECT_FALSE(fixture.scene.is_modified());
  fixture.swipe({0, 150}, {400, 150});
  fixture.after_frame = [&] { ASSERT_LT(compute_max_displacement(fixture), 0.06F); };
  fixture.advance_seconds(0.5);
  EXPECT_EQ(get_cloth(fixture)->get_opacity(get_cloth(fixture)->get_grid().get_node_count() - 1), 0);
  EXPECT_TRUE(advance_until_flat(fixture, 4));
}

TEST(ClothSoak, RandomDragsAndCutsKeepTheStateValidAndEndFlat) {
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    Random random(seed);
    Settings settings = make_default_settings(kCloth);
    settings.toughness = random.sample_uniform(0.2F, 1);
    settings.heal = static_cast<float>(seed % 2 * 10);
    SceneFixture fixture(settings, 40.F + sample_point(random, {1500, 900}), 15, seed);
    const auto sample_uv = [&] { return sample_point(random, glm::vec2(3)) - 1.F; };
    for (int gesture = 0; gesture < 12; ++gesture) {
      if (seed > 2)
        fixture.set_neighbors(fixture.scene.get_current_layer() + 1, fixture.scene.get_current_layer() + 2);
      drag_pointer(fixture, sample_point(random, glm::vec2(1)), sample_uv(),
                   random.sample_uniform(0.1F, 0.6F));
      if (gesture % 3 == 0) fixture.perform_action(actions::Slice{sample_uv(), sample_uv()});
      ASSERT_TRUE(is_state_valid(fixture)) << seed << ", " << gesture;
      ASSERT_LT(compute_max_displacement(fixture), 40) << seed << ", " << gesture;
      release_pointer(fixture);
      fixture.advance_seconds(random.sample_uniform(0, 0.4F));
    }
    fixture.settings.heal = 10;
    fixture.configure();
    EXPECT_TRUE(advance_until_flat(fixture, 4)) << seed;
  }
}

}  // namespace
}  // namespace swish::test
