#include <gtest/gtest.h>

#include "effects/glass/fracture.hpp"
#include "effects/glass/medial_axis.hpp"

namespace swish::test {
namespace {

using glass::MedialArc;
using glass::MedialNode;

constexpr float kLeafExtension = 5;

std::vector<MedialArc> compute_arcs(const Polygon& polygon, float leaf_extension = kLeafExtension) {
  std::vector<MedialArc> arcs;
  glass::compute_medial_axis(polygon, leaf_extension, arcs);
  return arcs;
}

/// Returns symmetric polygons, in which several edges collapse at once, and the projections of random shards,
/// every third of them nearly edge-on.
std::vector<Polygon> list_polygons() {
  const Polygon pane{{0, 0}, {1200, 0}, {1200, 800}, {0, 800}};
  std::vector<Polygon> polygons{pane,
                                {{0, 0}, {90, 0}, {90, 90}, {0, 90}},
                                {{0, 0}, {50, 0}, {100, 0}, {100, 0}, {100, 40}, {0, 40}},
                                {{0, 20}, {20, 0}, {200, 0}, {220, 20}, {200, 40}, {20, 40}},
                                {{0, 1}, {1, 0}, {2, 0}, {3, 1}, {3, 2}, {2, 3}, {1, 3}, {0, 2}}};
  for (std::uint32_t seed = 1; seed <= 12; ++seed) {
    Random random(seed);
    const glm::vec2 impact_point{random.sample_uniform(0, 1200), random.sample_uniform(0, 800)};
    for (Polygon& outline : glass::fracture_polygon(pane, impact_point, 20.F * seed, random)) {
      const glass::Shard shard(std::move(outline), true, random);
      const float tumble =
          polygons.size() % 3 == 0 ? random.sample_uniform(1.56F, 1.58F) : random.sample_uniform(0, 6);
      const glass::ShardPose pose{shard.center, random.sample_uniform(0, 6), tumble};
      glass::project_outline(shard, glass::compute_projection(shard, pose), polygons.emplace_back());
    }
  }
  return polygons;
}

TEST(MedialAxis, OfARectangleIsFourDiagonalsAndACenterLine) {
  const std::vector<MedialArc> arcs = compute_arcs({{0, 0}, {100, 0}, {100, 40}, {0, 40}});
  ASSERT_EQ(arcs.size(), 5);
  EXPECT_EQ(std::ranges::count_if(arcs, [](const MedialArc& arc) { return arc.start.radius < 0; }), 4);
  for (const MedialArc& arc : arcs) {
    EXPECT_EQ(arc.end.radius, 20);
    EXPECT_EQ(glm::abs(arc.end.position - glm::vec2(50, 20)), glm::vec2(30, 0));
    EXPECT_NEAR(arc.start.radius, arc.start.radius < 0 ? -kLeafExtension * std::sqrt(0.5F) : 20, 1e-5);
  }
}

TEST(MedialAxis, OfAPolygonWithoutAreaIsEmpty) {
  for (const Polygon& polygon : {Polygon{}, Polygon{{1, 1}, {1, 1}, {1, 1}}, Polygon{{0, 0}, {5, 5}, {9, 9}},
                                 Polygon{{0, 0}, {9, 0}, {9, 0}, {0, 0}}})
    EXPECT_TRUE(compute_arcs(polygon).empty());
}

TEST(MedialAxis, RadiusOfANodeIsItsDistanceToTheNearestEdge) {
  for (const Polygon& polygon : list_polygons()) {
    for (const MedialArc& arc : compute_arcs(polygon)) {
      ASSERT_NEAR(arc.end.radius, glass::compute_signed_distance(polygon, arc.end.position), 0.05);
      ASSERT_LE(arc.start.radius, arc.end.radius + 0.01F);
    }
  }
}

// A ribbon ends in a column from a node toward an edge. Any difference between two ribbons would be a crack.
TEST(MedialAxis, EachColumnAtAnInnerNodeIsSharedByTwoRibbons) {
  for (const Polygon& polygon : list_polygons()) {
    std::map<std::array<float, 5>, int> ribbon_counts;
    for (const MedialArc& arc : compute_arcs(polygon)) {
      for (const MedialNode& node : {arc.start, arc.end}) {
        if (node.radius < 0) continue;
        for (const glm::vec2 normal : {arc.first_normal, arc.second_normal})
          ++ribbon_counts[{node.position.x, node.position.y, node.radius, normal.x, normal.y}];
      }
    }
    for (const auto& [column, count] : ribbon_counts) ASSERT_EQ(count % 2, 0);
  }
}

TEST(MedialAxis, RibbonsCoverThePolygonWithoutOverlap) {
  for (const Polygon& polygon : list_polygons()) {
    float ribbon_area = 0;
    for (const MedialArc& arc : compute_arcs(polygon, 0)) {
      for (const glm::vec2 normal : {arc.first_normal, arc.second_normal}) {
        ribbon_area += std::abs(cross(arc.end.position - arc.start.position, normal)) *
                       (arc.start.radius + arc.end.radius) / 2;
      }
    }
    // A removed edge is shorter than 0.02, and the sides beside it are at most 1500 long.
    const float area = compute_area(polygon);
    const bool has_removed_edge = compute_arcs(polygon).size() + 3 < 2 * polygon.size();
    ASSERT_NEAR(ribbon_area, area, 1e-3F * area + (has_removed_edge ? 15 : 0.01F));
  }
}

}  // namespace
}  // namespace swish::test
