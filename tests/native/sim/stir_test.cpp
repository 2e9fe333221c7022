#include "support/inspect.hpp"
#include "support/reference_stir.hpp"

namespace swish::test {
namespace {

/// Cells of 200 px, so that even the largest brush touches only the one under the pointer.
class ClassicStirCell : public testing::Test {
 protected:
  void apply_movement(glm::ivec2 cell, glm::vec2 movement) {
    const glm::vec2 center = (glm::vec2(cell) + 0.5F) * 200.F;
    tick_field(field_, settings_, {center - movement, center});
  }

  Settings settings_ = make_classic_settings(kStir);
  StirField field_{{16, 16}, {3200, 3200}};
};

TEST_F(ClassicStirCell, DecaysToNineTenthsAndSpreadsToEightNeighbors) {
  apply_movement({7, 8}, {40, -20});
  const glm::vec2 start{0.4F, -0.2F};
  ASSERT_TRUE(is_near(field_.at(7, 8), start, 1e-6F));
  tick_without_input(field_, settings_);
  for_each_cell(field_.get_grid_size(), [&](int x, int y) {
    const int squared = (x - 7) * (x - 7) + (y - 8) * (y - 8);
    const float weight = std::array{0.9F, 0.01F, 0.007F, 0.F}[std::min(squared, 3)];
    EXPECT_TRUE(is_near(field_.at(x, y), start * weight, 1e-6F)) << x << ", " << y;
  });
}

TEST_F(ClassicStirCell, EachComponentHasItsOwnDeadZone) {
  apply_movement({4, 4}, {5.6F, -5.5F});
  tick_without_input(field_, settings_);
  EXPECT_NEAR(field_.at(4, 4).x, 0.0504F, 1e-6F);
  EXPECT_EQ(field_.at(4, 4).y, 0);
}

TEST_F(ClassicStirCell, BorderCellsRepeat) {
  apply_movement({15, 0}, {40, 0});
  tick_without_input(field_, settings_);
  EXPECT_NEAR(field_.at(15, 0).x, 0.4F * (0.9F + 2 * 0.01F + 0.007F), 1e-6F);
  EXPECT_NEAR(field_.at(14, 0).x, 0.4F * (0.01F + 0.007F), 1e-6F);
}

TEST_F(ClassicStirCell, ComponentsAreClampedToAHalf) {
  apply_movement({4, 4}, {60, -80});
  EXPECT_EQ(field_.at(4, 4), glm::vec2(0.5F, -0.5F));
}

TEST_F(ClassicStirCell, IsExactlyZeroOnceUnderATenThousandth) {
  apply_movement({4, 4}, {1.01F, 0});
  tick_without_input(field_, settings_);
  EXPECT_NEAR(field_.at(5, 4).x, 1.01e-4F, 1e-7F);
  tick_without_input(field_, settings_);
  for_each_cell(field_.get_grid_size(), [&](int x, int y) { EXPECT_EQ(field_.at(x, y), glm::vec2(0)); });
  tick_without_input(field_, settings_);
  EXPECT_FALSE(field_.is_moving());
}

TEST(ClassicStir, BrushIsAConeAsWideAsTheMovementUpToAHundred) {
  for (const float speed : {30.F, 100.F, 700.F}) {
    StirField field({128, 128}, {640, 384});
    const glm::vec2 pointer{300, 200};
    const glm::vec2 direction{0.96F, 0.28F};
    tick_field(field, make_classic_settings(kStir), {pointer - direction * speed, pointer});
    const float radius = std::min(speed, 100.F);
    for_each_cell(field.get_grid_size(), [&](int x, int y) {
      const float r = glm::distance((glm::vec2(x, y) + 0.5F) * glm::vec2(5, 3), pointer);
      const glm::vec2 gain = direction * radius / 100.F * std::max(1 - r / radius, 0.F);
      ASSERT_TRUE(is_near(field.at(x, y), glm::min(gain, 0.5F), 1e-5F)) << speed << " at " << x << ", " << y;
    });
  }
}

TEST(ClassicStir, HoveringStirsAFieldOf128By128Cells) {
  SceneFixture fixture(make_classic_settings(kStir), {1280, 256});
  fixture.move_pointer({605, 101}, {645, 101}, 1 / 60.0);
  ASSERT_EQ(get_stir_field(fixture).get_grid_size(), glm::ivec2(128));
  EXPECT_TRUE(is_near(get_stir_field(fixture).at(64, 50), {0.4F, 0}, 1e-5F));
}

/// Ticks `field` and `reference`, and returns their largest difference.
double tick_and_compare(StirField& field, ReferenceStir<double>& reference, Movement movement) {
  // For a value at the threshold of the dead zone, the result depends on rounding, so either is accepted.
  std::vector<glm::ivec2> borderline_cells;
  for_each_cell(field.get_grid_size(), [&](int x, int y) {
    const glm::dvec2 margin = glm::abs(glm::abs(0.9 * reference.at(x, y)) - 0.05);
    if (std::min(margin.x, margin.y) < 1e-5) borderline_cells.emplace_back(x, y);
  });
  tick_field(field, make_classic_settings(kStir), movement);
  reference.tick(movement.from, movement.to);
  for (const glm::ivec2 cell : borderline_cells) reference.at(cell.x, cell.y) = field.at(cell.x, cell.y);
  double max_error = 0;
  for_each_cell(field.get_grid_size(), [&](int x, int y) {
    const double error = glm::distance(glm::dvec2(field.at(x, y)), reference.at(x, y));
    if (!(error <= max_error)) max_error = error;
  });
  return max_error;
}

TEST(ClassicStir, MatchesADoublePrecisionReferenceOnRandomGestures) {
  Random random(1);
  for (const glm::ivec2 grid_size :
       {glm::ivec2(128), {1, 1}, {3, 70}, {17, 17}, {37, 53}, {64, 9}, {511, 6}}) {
    const glm::vec2 size = sample_point(random, {700, 500}) + 100.F;
    StirField field(grid_size, size);
    ReferenceStir<double> reference(grid_size, size);
    glm::vec2 pointer = size / 2.F;
    for (int step = 0; step < 220; ++step) {
      const glm::vec2 from = pointer;
      // The pauses are long enough for the field to come to rest and start again.
      if (step % 110 < 35)
        pointer = glm::mix(pointer, sample_point(random, size + 80.F) - 40.F, random.sample_uniform(0, 0.5F));
      ASSERT_LT(tick_and_compare(field, reference, {from, pointer}), 1e-5)
          << grid_size.x << " x " << grid_size.y << ", tick " << step;
    }
  }
}

TEST(Stir, IsSymmetricUnderTranspositionAndMirroring) {
  const auto transpose_vector = [](glm::vec2 v) { return glm::vec2(v.y, v.x); };
  for (const Settings& settings : {make_classic_settings(kStir), make_default_settings(kStir)}) {
    const glm::vec2 size{488, 360};
    StirField field({61, 45}, size);
    StirField transposed_field({45, 61}, transpose_vector(size));
    StirField mirrored({61, 45}, size);
    Random random(2);
    for (int step = 0; step < 12; ++step) {
      const glm::vec2 to = glm::round(sample_point(random, size));
      const glm::vec2 from = to + glm::round(sample_point(random, {120, 120})) - 60.F;
      tick_field(field, settings, {from, to});
      tick_field(transposed_field, settings, {transpose_vector(from), transpose_vector(to)});
      tick_field(mirrored, settings, {size - from, size - to});
    }
    ASSERT_GT(get_max_abs(read_field_values(field)), 0.05F);
    for_each_cell(field.get_grid_size(), [&](int x, int y) {
      ASSERT_TRUE(is_near(transpose_vector(transposed_field.at(y, x)), field.at(x, y), 1e-5F));
      ASSERT_TRUE(is_near(-mirrored.at(60 - x, 44 - y), field.at(x, y), 1e-5F));
    });
  }
}

TEST(SoftBrush, ASlowPointerDisplacesTheImageBySeveralPixels) {
  SceneFixture fixture(make_default_settings(kStir), {800, 600});
  fixture.move_pointer({380, 300}, {420, 300}, 1);
  EXPECT_GT(get_max_abs(read_field_values(get_stir_field(fixture))) * 0.1F *
                compute_mean_side(fixture.scene.get_image_size()),
            3);
}

TEST(SoftBrush, AFastStrokeIsOneUnbrokenTrail) {
  StirField field({160, 40}, {1600, 400});
  tick_field(field, make_default_settings(kStir), {{50, 205}, {1550, 205}});
  const float middle = field.at(80, 20).x;
  ASSERT_GT(middle, 0.05F);
  for (int x = 25; x < 135; ++x) EXPECT_NEAR(field.at(x, 20).x, middle, 0.1F * middle) << x;
}

TEST(SoftBrush, IsRoundOnSquareCellsAtAnyAspect) {
  for (const glm::vec2 size : {glm::vec2(600, 600), {1900, 400}, {360, 1100}}) {
    SceneFixture fixture(make_default_settings(kStir), size);
    fixture.move_pointer(size / 2.F - 1.F, size / 2.F + 1.F, 1 / 60.0);
    const StirField& field = get_stir_field(fixture);
    EXPECT_NEAR(field.get_cell_size().x / field.get_cell_size().y, 1, 0.1);
    glm::vec2 spread{0};
    for_each_cell(field.get_grid_size(), [&](int x, int y) {
      const glm::vec2 offset = (glm::vec2(x, y) + 0.5F) * field.get_cell_size() - size / 2.F;
      spread += offset * offset * glm::length(field.at(x, y));
    });
    EXPECT_NEAR(std::sqrt(spread.x / spread.y), 1, 0.02) << size.x << " x " << size.y;
  }
}

TEST(SoftBrush, DecaysWithoutDiscontinuity) {
  const Settings settings = make_default_settings(kStir);
  StirField field({64, 64}, {400, 400});
  tick_field(field, settings, {{100, 200}, {300, 200}});
  ASSERT_TRUE(field.is_moving());
  for (int step = 0; field.is_moving() && step < 6000; ++step) {
    const std::vector<float> before = read_field_values(field);
    tick_without_input(field, settings);
    ASSERT_LT(get_max_difference(read_field_values(field), before), 0.2F * get_max_abs(before) + 0.002F)
        << step;
  }
  EXPECT_FALSE(field.is_moving());
}

}  // namespace
}  // namespace swish::test
