#include "core/plane_mesh.hpp"

#include <glm/vec2.hpp>

namespace swish {
namespace {

constexpr int kVerticesPerRow = kPlaneSegmentCount + 1;

struct PlaneGeometry {
  PlaneGeometry() {
    for (int y = 0; y < kVerticesPerRow; ++y) {
      for (int x = 0; x < kVerticesPerRow; ++x) {
        corners.push_back(glm::vec2(x, y) * (2.F / kPlaneSegmentCount) - 1.F);
        if (x == kPlaneSegmentCount || y == kPlaneSegmentCount) continue;
        for (const int step : {0, 1, kVerticesPerRow, 1, kVerticesPerRow + 1, kVerticesPerRow})
          indices.push_back(static_cast<std::uint16_t>(y * kVerticesPerRow + x + step));
      }
    }
  }

  std::vector<glm::vec2> corners;
  std::vector<std::uint16_t> indices;
};

}  // namespace

Mesh get_plane_mesh() {
  static const PlaneGeometry* const geometry = new PlaneGeometry;
  return {get_vertex_bytes(geometry->corners), {2}, geometry->indices, "plane"};
}

}  // namespace swish
