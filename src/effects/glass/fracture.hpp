// Splits convex polygons into convex polygons of at most kMaxVertexCount vertices, conserving their area.
#pragma once

#include "effects/glass/shard.hpp"

namespace swish::glass {

/// Splits `outline` by radial and concentric cracks around `impact_point`. A whole pane yields about
/// `shard_count` parts.
std::vector<Polygon> fracture_polygon(const Polygon& outline, glm::vec2 impact_point, float shard_count,
                                      Random& random);

/// Returns only `outline` if `line` misses it or would leave a negligible area on one side.
std::vector<Polygon> split_polygon(const Polygon& outline, Line line);

}  // namespace swish::glass
