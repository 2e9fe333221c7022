#include "transitions/tear/flap_mesh.hpp"

#include "support/scene_fixture.hpp"

namespace swish::test {
namespace {

using tear::FlapBand;
using tear::kStripCount;
using tear::TearLines;

/// The geometry of one frame of a tear.
struct TearFrame {
  TearFrame(glm::vec2 image_size, glm::vec2 direction, glm::vec2 origin, float progress)
      : size(compute_aspect_scale(image_size)), lines(tear::compute_tear_lines(size, direction, origin)) {
    for (int strip = 0; strip < kStripCount; ++strip)
      folds[strip] = tear::compute_fold(size, lines, strip, progress);
    mesh.build_bands(size, lines, folds);
  }

  /// Whether any displacement of the tear lines by noise puts `point` in `strip`.
  [[nodiscard]] bool may_contain_point(int strip, glm::vec2 point) const {
    const float across = cross(lines.direction, point) - lines.offset;
    const float half_width = lines.half_width - lines.taper * glm::dot(point, lines.direction);
    const std::array depths{half_width - std::abs(across), -half_width - across, across - half_width};
    return depths[strip] > -TearLines::kMaxDeviation;
  }

  [[nodiscard]] bool covers_point(int strip, glm::vec2 point) const {
    const float arc_length = folds[strip].position - glm::dot(point, folds[strip].direction);
    const float across = cross(folds[strip].direction, point);
    const auto is_in_range = [across](const FlapBand::Row& row) {
      return across >= row.min_across && across <= row.max_across;
    };
    return std::ranges::any_of(mesh.get_bands(), [&](const FlapBand& band) {
      return band.strip == strip && arc_length >= band.first_row.arc_length &&
             arc_length <= band.second_row.arc_length && is_in_range(band.first_row) &&
             is_in_range(band.second_row);
    });
  }

  glm::vec2 size;
  TearLines lines;
  std::array<tear::Fold, kStripCount> folds{};
  tear::FlapMesh mesh;
};

TearFrame make_random_frame(Random& random) {
  // The first three angles align a fold with an edge of the image.
  const std::array angles{
      -0.25F, -0.42F, 0.3F, 0.F, random.sample_uniform(-4, 4), random.sample_uniform(-4, 4)};
  const glm::vec2 direction = tear::rotate_by_angle({1, 0}, angles[sample_index(random, angles.size())]);
  const glm::vec2 image_size{100 * std::exp(random.sample_uniform(-3, 3)), 100};
  const glm::vec2 origin = sample_point(random, {1, 1});
  return {image_size, direction, origin, random.sample_uniform(0, 1)};
}

TEST(FlapMesh, CoversEveryLiftedPoint) {
  Random random(1);
  int lifted_count = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const TearFrame frame = make_random_frame(random);
    for (int sample = 0; sample < 300; ++sample) {
      // Clamping puts some samples on the edges and corners of the image.
      const glm::vec2 point = glm::clamp(sample_point(random, {1.2F, 1.2F}) - 0.6F, -0.5F, 0.5F) * frame.size;
      const int strip = sample % kStripCount;
      const tear::Fold& fold = frame.folds[strip];
      if (fold.opacity == 0 || glm::dot(point, fold.direction) >= fold.position) continue;
      if (!frame.may_contain_point(strip, point)) continue;
      ++lifted_count;
      ASSERT_TRUE(frame.covers_point(strip, point)) << "Trial " << trial << ", sample " << sample;
    }
  }
  EXPECT_GT(lifted_count, 5000);
}

TEST(FlapMesh, IsBackToFrontWithoutGapsBetweenBands) {
  Random random(2);
  int joint_count = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const TearFrame frame = make_random_frame(random);
    const std::span<const FlapBand> bands = frame.mesh.get_bands();
    for (std::size_t i = 1; i < bands.size(); ++i) {
      ASSERT_LE(bands[i].strip, bands[i - 1].strip);
      if (bands[i].strip != bands[i - 1].strip) continue;
      ++joint_count;
      ASSERT_EQ(bands[i].first_row.arc_length, bands[i - 1].second_row.arc_length);
      ASSERT_EQ(bands[i].first_row.min_across, bands[i - 1].second_row.min_across);
      ASSERT_EQ(bands[i].first_row.max_across, bands[i - 1].second_row.max_across);
    }
  }
  EXPECT_GT(joint_count, 3000);
}

TEST(FlapMesh, CoversAtMostAboutTheImageArea) {
  for (int step = 0; step <= 50; ++step) {
    const TearFrame frame({1920, 1080}, tear::rotate_by_angle({-1, 0}, -0.13F), {0.5F, 0.5F}, step / 50.F);
    float area = 0;
    for (const auto& [first, second, fold, strip] : frame.mesh.get_bands()) {
      area += (second.arc_length - first.arc_length) *
              (first.max_across - first.min_across + second.max_across - second.min_across) / 2;
    }
    EXPECT_LT(area, 1.2F) << step;
    if (step == 0 || step == 50) {
      EXPECT_TRUE(frame.mesh.get_bands().empty()) << step;
    }
  }
}

}  // namespace
}  // namespace swish::test
