// Tests the fracture geometry and the physical invariants of the rigid bodies.
#include "effects/glass/fracture.hpp"
#include "support/glass.hpp"

namespace swish::test {
namespace {

using glass::Piece;

Polygon make_rectangle(glm::vec2 size) { return {{0, 0}, {size.x, 0}, size, {0, size.y}}; }

TEST(Fracture, ShardsAreConvexAndCoverThePaneOnce) {
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const glm::vec2 pane_size = glass::compute_pane_size({std::exp(random.sample_uniform(-3, 3)), 1});
    const glm::vec2 impact_point =
        glm::clamp(sample_point(random, pane_size * 1.4F) - pane_size * 0.2F, {0, 0}, pane_size);
    const std::vector<Polygon> shards = glass::fracture_polygon(make_rectangle(pane_size), impact_point,
                                                                random.sample_uniform(20, 300), random);
    ASSERT_LE(shards.size(), glass::kMaxPieceCount);
    double total = 0;
    for (const Polygon& shard : shards) {
      total += compute_area(shard);
      ASSERT_LE(shard.size(), glass::kMaxVertexCount);
      for (const glm::vec2 corner : shard) ASSERT_GT(glass::compute_signed_distance(shard, corner), -0.5F);
    }
    ASSERT_NEAR(total / (pane_size.x * pane_size.y), 1, 1e-4);
    for (int sample = 0; sample < 20; ++sample) {
      const glm::vec2 point = sample_point(random, pane_size);
      ASSERT_LE(std::ranges::count_if(shards,
                                      [&](const Polygon& shard) {
                                        return glass::compute_signed_distance(shard, point) > 0.05F;
                                      }),
                1);
    }
  }
}

TEST(Fracture, ShardsAreSmallerNearTheImpactAndMatchTheRequestedCount) {
  const glm::vec2 pane_size = glass::compute_pane_size({3, 2});
  for (const float count : {20.F, 130.F, 300.F}) {
    Random random(1);
    const std::vector<Polygon> shards =
        glass::fracture_polygon(make_rectangle(pane_size), pane_size / 2.F, count, random);
    EXPECT_NEAR(static_cast<float>(shards.size()) / count, 1, 0.35);
    glm::vec2 near_area_and_count{0};
    glm::vec2 far_area_and_count{0};
    for (const Polygon& shard : shards)
      (glm::distance(compute_vertex_mean(shard), pane_size / 2.F) < 100 ? near_area_and_count
                                                                        : far_area_and_count) +=
          glm::vec2(compute_area(shard), 1);
    EXPECT_GT(far_area_and_count.x / far_area_and_count.y, 8 * near_area_and_count.x / near_area_and_count.y);
  }
}

TEST(RigidBodies, PileReachesExactRestAboveTheFloor) {
  for (std::uint32_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    Settings settings = make_permanent_pile_settings();
    settings.gravity = std::array{1.F, 4.F, 0.3F}[seed % 3];
    settings.strength = seed > 3 ? 4 : 1;
    GlassFixture fixture(settings, 60, seed);
    fixture.apply_impact();
    ASSERT_TRUE(fixture.advance_until_idle(10));
    fixture.expect_pieces_inside_walls();
    float min_y = fixture.get_pane_size().y;
    for (const Piece& piece : fixture.get_pieces()) {
      min_y = std::min(min_y, piece.pose.position.y);
      EXPECT_TRUE(piece.body.is_grounded());
    }
    EXPECT_GT(min_y, 0.4F * fixture.get_pane_size().y) << "The topmost piece has not fallen";
    EXPECT_LT(min_y, 0.9F * fixture.get_pane_size().y) << "The pieces have not stacked";

    const std::vector<float> poses_at_rest = fixture.capture_poses();
    fixture.advance_seconds(1);
    EXPECT_EQ(fixture.capture_poses(), poses_at_rest);
  }
}

TEST(RigidBodies, EnergyNeverIncreasesWithoutInput) {
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    GlassFixture fixture(make_permanent_pile_settings(), 60, seed);
    fixture.apply_impact();
    // Every shard has been launched after this time.
    fixture.advance_seconds(0.85);
    const auto compute_energy = [&] {
      return fixture.get_broken_image().get_pieces().get_world()->compute_energy(glass::kGravity);
    };
    const float initial_energy = compute_energy();
    float min_energy = initial_energy;
    fixture.after_frame = [&] {
      // Box2D's position correction separates overlapping bodies, which adds a little potential energy.
      ASSERT_LT(compute_energy(), min_energy + 0.01F * initial_energy);
      min_energy = std::min(min_energy, compute_energy());
    };
    ASSERT_TRUE(fixture.advance_until_idle(8));
    EXPECT_LT(compute_energy(), 0.5F * initial_energy);
  }
}

TEST(RigidBodies, SliversNeitherTunnelNorExplode) {
  Settings settings = make_chop_preset();
  settings.gravity = 4;
  settings.heal = 0;
  GlassFixture fixture(settings);
  for (int cut = 0; cut < 40; ++cut) {
    const float y = 0.3F + 0.0004F * static_cast<float>(cut * cut) / 4;
    fixture.perform_action(actions::Slice{{0, y}, {1, y + 0.002F * static_cast<float>(cut % 3)}});
  }
  ASSERT_GT(fixture.get_pieces().size(), 30);
  ASSERT_TRUE(fixture.advance_until_idle(10));
  fixture.expect_pieces_inside_walls();
  for (const Piece& piece : fixture.get_pieces()) EXPECT_GT(piece.pose.position.y, 0);
}

TEST(RigidBodies, ReplayGivesTheSameStateAtAnyFrameRate) {
  const auto run_at_frame_rate = [](double frame_rate) {
    GlassFixture fixture(make_permanent_pile_settings(), frame_rate);
    fixture.apply_impact();
    fixture.advance_seconds(1);
    fixture.perform_action(actions::Slice{{0, 0.9F}, {1, 0.7F}});
    fixture.advance_seconds(1);
    return fixture.capture_poses();
  };
  const std::vector<float> expected = run_at_frame_rate(60);
  for (const double frame_rate : {60, 30, 144})
    EXPECT_EQ(run_at_frame_rate(frame_rate), expected) << frame_rate;
}

void apply_random_input(GlassFixture& fixture, Random& random) {
  const glm::vec2 point = sample_point(random, {1.2F, 1.2F}) - 0.1F;
  const auto phase = static_cast<PointerPhase>(sample_index(random, 4));
  switch (sample_index(random, 12)) {
    case 0: {
      const Settings random_settings = make_random_settings(random);
      fixture.settings.gravity = random_settings.gravity;
      fixture.settings.floor = random_settings.floor;
      fixture.settings.brittle = random_settings.brittle;
      fixture.settings.strength = random_settings.strength;
      fixture.settings.effect.set(EffectName::kSlice, random_settings.effect.contains(EffectName::kSlice));
      return fixture.configure();
    }
    case 1:
      return fixture.resize(glm::exp(sample_point(random, {8, 8})));
    case 2:
      return fixture.set_neighbors(sample_index(random, 4), sample_index(random, 4));
    case 3:
    case 4:
      return fixture.perform_action(actions::Slice{point, sample_point(random, {1, 1})});
    case 5:
    case 6:
      return fixture.apply_impact(point);
    default:
      return fixture.send_pointer(phase, point * fixture.layout.viewport, sample_index(random, 2));
  }
}

TEST(RigidBodies, RandomInputKeepsTheStateFiniteAndReachesIdle) {
  for (std::uint32_t seed = 1; seed <= 10; ++seed) {
    SCOPED_TRACE(seed);
    Settings settings = make_glass_settings();
    settings.shards = 40;
    GlassFixture fixture(settings, 60, seed);
    Random random(seed);
    for (int iteration = 0; iteration < 80; ++iteration) {
      apply_random_input(fixture, random);
      fixture.advance_frames(sample_index(random, 12));
      if (!fixture.get_glass_effect().modifies_image()) continue;
      ASSERT_LT(get_max_abs(fixture.capture_poses()), 1e7F);
      ASSERT_NEAR(fixture.compute_total_area(), 1, 1e-3);
    }
    for (const int pointer : {0, 1}) fixture.send_pointer(PointerPhase::kCancel, {0, 0}, pointer);
    EXPECT_TRUE(fixture.advance_until_idle(40));
  }
}

}  // namespace
}  // namespace swish::test
