#pragma once

#include "core/polygon.hpp"

namespace swish::glass {

/// An end of a `MedialArc`.
struct MedialNode {
  glm::vec2 position;
  /// The signed distance to the lines of the arc's two edges. It is negative at a leaf.
  float radius;
  /// The inward normal of the third edge that is `radius` away. At a leaf, the inward bisector of the corner.
  glm::vec2 third_normal;
};

/// A segment of points that are equidistant from two edges, and no closer to any other.
struct MedialArc {
  MedialNode start;
  MedialNode end;
  /// The inward normals of the two edges.
  glm::vec2 first_normal;
  glm::vec2 second_normal;
};

/// Replaces `arcs` with the medial axis of `polygon`, which has at most `kMaxVertexCount` vertices. Each leaf
/// lies `leaf_extension` outside its corner. Arcs that meet have bitwise equal positions, radii and normals.
/// A polygon without area has no arcs.
void compute_medial_axis(std::span<const glm::vec2> polygon, float leaf_extension,
                         std::vector<MedialArc>& arcs);

}  // namespace swish::glass
