// A shard is drawn as many triangles. Their boundaries must not be visible.
#include "effects/glass/fracture.hpp"
#include "render/draw_fixture.hpp"
#include "support/glass.hpp"

namespace swish::test {
namespace {

constexpr glm::vec4 kGray{0.5F, 0.5F, 0.5F, 1};

TEST(GlassSeams, CrackedPaneHasNoGaps) {
  for (std::uint32_t seed = 1; seed <= 3; ++seed) {
    Settings settings = make_glass_settings();
    settings.shards = std::array{20.F, 130.F, 300.F}[seed - 1];
    GlassFixture fixture(settings, 60, seed);
    OffscreenRenderer renderer(fixture, make_solid_pattern(kGray), static_cast<float>(seed));
    fixture.apply_impact({0.25F * seed, 0.4F});
    fixture.advance_seconds(0.2);
    const Bitmap frame = renderer.draw_frame();
    float min_alpha = 255;
    for_each_cell(frame.size,
                  [&](int x, int y) { min_alpha = std::min(min_alpha, get_pixel(frame, {x, y}).a); });
    EXPECT_GE(min_alpha, 250) << "seed " << seed;
  }
}

/// Returns the largest second difference of alpha among the pixels that are not near an edge of `outline`.
/// `side` is 1 for the pixels inside it, and -1 for those outside.
float find_max_alpha_step(const Bitmap& frame, const Polygon& outline, float side) {
  constexpr float kRimWidth = 11;
  float max_step = 0;
  for_each_cell(frame.size - 2, [&](int x, int y) {
    const glm::ivec2 center{x + 1, y + 1};
    for (const glm::ivec2 offset : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
      const float step = std::abs(get_pixel(frame, center - offset).a + get_pixel(frame, center + offset).a -
                                  2 * get_pixel(frame, center).a);
      if (step > max_step && side * glass::compute_signed_distance(outline, center) > kRimWidth)
        max_step = step;
    }
  });
  return max_step;
}

// The face is translucent, so both a missing and a twice blended pixel change its alpha.
TEST(GlassSeams, FaceAndShadowOfADetachedShardAreSmooth) {
  constexpr float kViewportSide = 600;
  DrawFixture fixture({kViewportSide, kViewportSide});
  fixture.fixture.settings.shadow = 1;
  fixture.fixture.settings.glint = 0;
  fixture.fixture.configure();
  glass::ShardBatch batch(fixture.fixture.scene);
  const glm::vec2 pane_size{glass::kPaneSize};
  Random random(1);
  int shard_count = 0;
  for (Polygon& outline : glass::fracture_polygon({{0, 0}, {pane_size.x, 0}, pane_size, {0, pane_size.y}},
                                                  {400, 450}, 30, random)) {
    const glass::Shard shard(std::move(outline), true, random);
    if (shard.size < 120) continue;
    ++shard_count;
    // Foreshortening makes some corners very obtuse and others very acute.
    const float tumble =
        shard_count % 2 == 0 ? random.sample_uniform(1.2F, 1.45F) : random.sample_uniform(0, 6);
    const glass::ShardPose pose{pane_size / 2.F, random.sample_uniform(0, 6), tumble, 1.4F, 1};
    const Bitmap frame = fixture.draw_frame([&](RenderContext& context) {
      batch.begin_batch(pane_size);
      batch.add_shard(shard, pose, 1);
      batch.draw_batch(context, context.get_texture(kImageLayer), {.radius = 10 * glass::kPaneSize});
    });
    Polygon projected;
    glass::project_outline(shard, glass::compute_projection(shard, pose), projected);
    for (glm::vec2& corner : projected) corner *= kViewportSide / glass::kPaneSize;
    EXPECT_GT(get_pixel(frame, compute_vertex_mean(projected)).a, 100) << "shard " << shard_count;
    EXPECT_LE(find_max_alpha_step(frame, projected, 1), 8) << "shard " << shard_count;
    // A shadow considers three edges at a time. With more than four, it can have a step beside an obtuse
    // corner.
    EXPECT_LE(find_max_alpha_step(frame, projected, -1), projected.size() <= 4 ? 8 : 32)
        << "shard " << shard_count;
  }
  EXPECT_GT(shard_count, 10);
}

}  // namespace
}  // namespace swish::test
