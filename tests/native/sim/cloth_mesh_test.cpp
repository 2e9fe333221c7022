#include <map>

#include "core/polygon.hpp"
#include "effects/cloth/cloth_coverage.hpp"
#include "support/cloth.hpp"

namespace swish::test {
namespace {

using cloth::ClothMesh;

/// Returns a positive area for a clockwise triangle.
float compute_signed_area(glm::vec2 a, glm::vec2 b, glm::vec2 c) { return cross(b - a, c - a) / 2; }

// The shaders take a triangle's face from its winding, and add up occlusion at the rest positions.
TEST(ClothMesh, TrianglesAreClockwiseAndDoNotOverlapAtRest) {
  for (const auto gesture : {fold_corner, tear_downward}) {
    SceneFixture fixture(make_default_settings(kCloth), {400, 300}, 20);
    ClothMesh mesh;
    fixture.after_frame = [&] {
      mesh.build_triangles(*get_cloth(fixture), 1, 1e-3F);
      double total_area = 0;
      for (std::size_t i = 0; i < mesh.get_indices().size(); i += 3) {
        const auto get_point = [&](int corner) {
          return mesh.get_vertices()[mesh.get_indices()[i + corner]].rest_position;
        };
        const float area = compute_signed_area(get_point(0), get_point(1), get_point(2));
        ASSERT_GT(area, -1e-8F);
        total_area += area;
      }
      ASSERT_NEAR(total_area, 1, 1e-5);
    };
    gesture(fixture);
  }
}

TEST(ClothMesh, AntialiasingStripsShowTheFaceOfTheNearerTriangle) {
  SceneFixture fixture(make_default_settings(kCloth));
  fold_corner(fixture);
  const cloth::ClothGrid& grid = get_cloth(fixture)->get_grid();
  ClothMesh mesh;
  mesh.build_triangles(*get_cloth(fixture), 1, 1e-3F);
  const auto vertices = mesh.get_vertices();
  const auto indices = mesh.get_indices();
  const auto is_front_facing = [&](int a, int b, int c) {
    const auto project_vertex = [&](int index) {
      return cloth::project_point(vertices[index].position, cloth::get_eye_position(grid.get_size()));
    };
    return compute_signed_area(project_vertex(a), project_vertex(b), project_vertex(c)) > 0;
  };

  // Maps each directed edge of the cloth's own triangles to the opposite corner.
  std::map<std::pair<int, int>, int> opposite_corners;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    if (indices[i + 2] >= grid.get_node_count()) continue;
    for (int side = 0; side < 3; ++side)
      opposite_corners[{indices[i + side], indices[i + (side + 1) % 3]}] = indices[i + (side + 2) % 3];
  }
  int strip_count = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const int a = indices[i];
    const int b = indices[i + 1];
    if (b >= grid.get_node_count() || indices[i + 2] < grid.get_node_count()) continue;
    ++strip_count;
    const int left = opposite_corners.at({a, b});
    const int right = opposite_corners.at({b, a});
    const bool is_left_nearer = vertices[left].position.z > vertices[right].position.z;
    EXPECT_EQ(is_front_facing(a, b, indices[i + 2]),
              is_left_nearer ? is_front_facing(a, b, left) : is_front_facing(b, a, right));
  }
  EXPECT_GT(strip_count, 30);
}

TEST(ClothMesh, HasNoVertexInViewOnceAFallingClothIsCulled) {
  const glm::vec2 size{1.25F, 0.8F};
  const glm::vec2 margin{0.1F, 0.2F};
  for (const float speed : {0.F, -2.6F, 2.6F}) {
    cloth::Cloth cloth(size, 1);
    ASSERT_TRUE(cloth.cut_along_line({0, 0.2F}, size));
    cloth.detach_from_rail({speed, -0.5F});
    ClothMesh mesh;
    int culled_count = 0;
    for (; cloth.get_state() == cloth::Cloth::State::kFalling; cloth.tick({})) {
      if (cloth::is_cloth_in_view(cloth, margin)) continue;
      mesh.build_triangles(cloth, ++culled_count % 3 / 2.F, 1e-3F);
      for (const ClothMesh::Vertex& vertex : mesh.get_vertices()) {
        const glm::vec2 uv = cloth::project_point(vertex.position, cloth::get_eye_position(size)) / size;
        ASSERT_NE(uv, glm::clamp(uv, -margin, 1.F + margin));
      }
    }
    EXPECT_GT(culled_count, 10) << speed;
  }
}

}  // namespace
}  // namespace swish::test
