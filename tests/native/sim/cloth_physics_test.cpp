#include <glm/geometric.hpp>

#include "support/cloth.hpp"

namespace swish::test {
namespace {

using cloth::Cloth;
using cloth::ClothGrid;
using cloth::ClothMesh;

constexpr glm::vec2 kSize{1.25F, 0.8F};

/// Returns the area of the flat cloth that the mesh's triangles cover.
double compute_covered_area(const Cloth& cloth) {
  ClothMesh mesh;
  mesh.build_triangles(cloth, 1, 1e-3F);
  double total = 0;
  for (std::size_t i = 0; i < mesh.get_indices().size(); i += 3) {
    const auto get_vertex = [&](int corner) { return mesh.get_vertices()[mesh.get_indices()[i + corner]]; };
    // Skips threads and antialiasing strips, which have a transparent vertex.
    if (get_vertex(0).opacity * get_vertex(1).opacity * get_vertex(2).opacity == 0) continue;
    const glm::dvec2 a = get_vertex(1).rest_position - get_vertex(0).rest_position;
    const glm::dvec2 b = get_vertex(2).rest_position - get_vertex(0).rest_position;
    total += std::abs(a.x * b.y - a.y * b.x) / 2;
  }
  return total;
}

/// Returns the kinetic plus the potential energy, for a total mass of 1.
float compute_energy(const Cloth& cloth) {
  double total = 0;
  for (int node = 0; node < cloth.get_grid().get_node_count(); ++node) {
    const glm::vec3 velocity =
        (cloth.get_positions()[node] - cloth.get_previous_positions()[node]) / kTickSeconds;
    total += glm::dot(velocity, velocity) / 2 +
             cloth::kGravity * (cloth.get_grid()[node].rest_position.y - cloth.get_positions()[node].y);
  }
  return static_cast<float>(total / cloth.get_grid().get_node_count());
}

std::vector<float> capture_positions(const SceneFixture& fixture) {
  std::vector<float> coordinates;
  for (const glm::vec3 point : get_cloth(fixture)->get_positions())
    coordinates.insert(coordinates.end(), {point.x, point.y, point.z});
  return coordinates;
}

TEST(ClothGrid, DistancesAreEuclideanExceptAroundCuts) {
  ClothGrid grid(kSize);
  const int source = grid.find_nearest_node({0.6F, 0.7F});
  std::vector<float> distances;
  grid.compute_distances({&source, 1}, distances);
  for (int node = 0; node < grid.get_node_count(); ++node) {
    const float euclidean = glm::distance(grid[node].rest_position, grid[source].rest_position);
    ASSERT_GE(distances[node], euclidean - 1e-4F);
    ASSERT_LE(distances[node], euclidean + 0.03F);
  }
  grid.cut_segment({{0.3F, 0.4F}, {0.9F, 0.4F}}, 0);
  grid.compute_distances({&source, 1}, distances);
  EXPECT_NEAR(distances[grid.find_nearest_node({0.6F, 0.1F})], 2 * std::hypot(0.3F, 0.3F), 0.07F);
  grid.cut_segment({{-1, 0.4F}, {2, 0.4F}}, 0);
  grid.compute_distances({&source, 1}, distances);
  EXPECT_EQ(distances[grid.find_nearest_node({0.6F, 0.1F})], cloth::kUnreachable);
}

TEST(ClothArea, IsConservedByEveryCut) {
  Random random(5);
  for (const float width : {0.2F, 1.F, 1.3F, 5.F}) {
    const glm::vec2 size{width, 1 / width};
    Cloth cloth(size, 1);
    ASSERT_NEAR(compute_covered_area(cloth), 1, 1e-4);
    // Cuts diagonally through nodes, then along a row of nodes, and then at random.
    const ClothGrid& grid = cloth.get_grid();
    const auto get_rest_position = [&](int x, int y) {
      return grid[y * grid.get_column_count() + x].rest_position;
    };
    ASSERT_TRUE(cloth.cut_along_line(get_rest_position(1, 1), get_rest_position(2, 2)));
    ASSERT_TRUE(cloth.cut_along_line(get_rest_position(1, 4), get_rest_position(5, 4)));
    for (int cut = 0; cut < 40; ++cut) {
      cloth.cut_along_line(sample_point(random, size), sample_point(random, size));
      ASSERT_NEAR(compute_covered_area(cloth), 1, 1e-4) << width << ", cut " << cut;
    }
  }
}

TEST(ClothArea, IsConservedByATear) {
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    SceneFixture fixture(make_default_settings(kCloth), {400, 300}, 20, seed);
    fixture.after_frame = [&] { ASSERT_NEAR(compute_covered_area(*get_cloth(fixture)), 1, 1e-4); };
    tear_downward(fixture);
    EXPECT_TRUE(get_cloth(fixture)->is_severely_torn());
  }
}

TEST(ClothCut, FollowsItsLineAndNotTheGrid) {
  Cloth cloth(kSize, 1);
  const glm::vec2 from{0.1F, 0.7F};
  const glm::vec2 direction = glm::normalize(glm::vec2(1, -0.37F));
  ASSERT_TRUE(cloth.cut_along_line(from, from + direction));
  ClothMesh mesh;
  mesh.build_triangles(cloth, 1, 1e-3F);
  int edge_vertex_count = 0;
  for (const ClothMesh::Vertex& vertex : mesh.get_vertices()) {
    if (vertex.cut_distance > 0) continue;
    ++edge_vertex_count;
    ASSERT_NEAR(glm::dot(vertex.rest_position - from, glm::vec2(-direction.y, direction.x)), 0, 1e-5F);
  }
  EXPECT_GT(edge_vertex_count, 200);
}

/// Returns the length of each column of links as a multiple of its rest length.
std::vector<float> compute_column_stretch(const Cloth& cloth) {
  const ClothGrid& grid = cloth.get_grid();
  std::vector<float> lengths(grid.get_column_count());
  for (int node = grid.get_column_count(); node < grid.get_node_count(); ++node) {
    const float link_length =
        glm::distance(cloth.get_positions()[node], cloth.get_positions()[node - grid.get_column_count()]);
    lengths[node % grid.get_column_count()] += link_length / grid.get_size().y;
  }
  return lengths;
}

TEST(ClothStretch, StaysBoundedUnderAnyDrag) {
  Settings settings = make_default_settings(kCloth);
  settings.toughness = 10;
  for (const glm::vec2 to : {glm::vec2(0.5F, 4), glm::vec2(-3, 1), glm::vec2(4, 3), glm::vec2(0.5F, -4)}) {
    SceneFixture fixture(settings);
    float peak_stretch = 0;
    fixture.after_frame = [&] {
      peak_stretch = std::max(peak_stretch, get_max_abs(compute_column_stretch(*get_cloth(fixture))));
    };
    drag_pointer(fixture, {0.5F, 0.7F}, to, 0.6);
    fixture.advance_seconds(1.2);
    EXPECT_LT(peak_stretch, 1.16F) << to.x << ", " << to.y;
    EXPECT_LT(get_max_abs(compute_column_stretch(*get_cloth(fixture))), 1.06F) << to.x << ", " << to.y;
    EXPECT_FALSE(get_cloth(fixture)->is_torn());
  }
}

TEST(ClothEnergy, NeverIncreasesWithoutInput) {
  SceneFixture fixture(make_default_settings(kCloth));
  fold_corner(fixture);
  release_pointer(fixture);
  fixture.advance_frames(2);
  const float initial_energy = compute_energy(*get_cloth(fixture));
  ASSERT_GT(initial_energy, 0.05F);
  float min_energy = initial_energy;
  for (; get_cloth(fixture) != nullptr; fixture.advance_frames(1)) {
    const float current = compute_energy(*get_cloth(fixture));
    // The tolerance covers the elastic energy of the constraints, which `compute_energy` omits.
    ASSERT_LT(current, min_energy + 0.03F * initial_energy);
    min_energy = std::min(min_energy, current);
  }
  EXPECT_LT(min_energy, 1e-3F * initial_energy);
}

TEST(ClothFold, OverlappingLayersStaySeparatedInDepth) {
  SceneFixture fixture(make_default_settings(kCloth));
  fold_corner(fixture);
  fixture.advance_seconds(1);
  const Cloth& cloth = *get_cloth(fixture);
  const ClothGrid& grid = cloth.get_grid();
  int overlap_count = 0;
  for (int a = 0; a < grid.get_node_count(); ++a) {
    for (int b = 0; b < a; ++b) {
      const glm::vec3 offset = cloth.get_positions()[a] - cloth.get_positions()[b];
      if (std::hypot(offset.x, offset.y) > 0.01F ||
          glm::distance(grid[a].rest_position, grid[b].rest_position) < 0.15F)
        continue;
      ++overlap_count;
      ASSERT_GT(std::abs(offset.z), 0.01F);
    }
  }
  EXPECT_GT(overlap_count, 100);
}

TEST(ClothReplay, IsDeterministicAndDependsOnTheSeed) {
  const auto tear_with_seed = [](std::uint32_t seed) {
    SceneFixture fixture(make_default_settings(kCloth), {400, 300}, 60, seed);
    fixture.replay_recording(0.3);
    tear_hole(fixture);
    EXPECT_TRUE(get_cloth(fixture)->is_torn());
    return capture_positions(fixture);
  };
  EXPECT_EQ(tear_with_seed(1), tear_with_seed(1));
  EXPECT_GT(get_max_difference(tear_with_seed(1), tear_with_seed(2)), 0.01F);
}

TEST(ClothFrameRate, DragTearAndWindMatchAt30And144Hz) {
  const auto apply_wind = [](SceneFixture& fixture) { fixture.move_pointer({40, 150}, {360, 180}, 0.5); };
  for (const auto gesture : {fold_corner, tear_hole, +apply_wind}) {
    const auto capture_at_frame_rate = [&](double frame_rate) {
      SceneFixture fixture(make_default_settings(kCloth), {400, 300}, frame_rate);
      fixture.advance_frames(0);
      gesture(fixture);
      return capture_positions(fixture);
    };
    // Wind acts at the picked position, which each frame rate samples at different times.
    EXPECT_LT(get_max_difference(capture_at_frame_rate(30), capture_at_frame_rate(144)),
              gesture == +apply_wind ? 0.02F : 1e-3F);
  }
}

TEST(ClothFrameRate, EveryFrameMovesAt144Hz) {
  SceneFixture fixture(make_default_settings(kCloth), {400, 300}, 144);
  fold_corner(fixture);
  release_pointer(fixture);
  ClothMesh mesh;
  glm::vec3 corner(0);
  for (int frame = 0; frame < 30; ++frame) {
    fixture.advance_frames(1);
    mesh.build_triangles(*get_cloth(fixture), fixture.scene.get_clock().get_tick_fraction(), 1e-3F);
    const glm::vec3 current =
        mesh.get_vertices()[get_cloth(fixture)->get_grid().get_node_count() - 1].position;
    EXPECT_GT(glm::distance(current, std::exchange(corner, current)), 1e-5F);
  }
}

}  // namespace
}  // namespace swish::test
