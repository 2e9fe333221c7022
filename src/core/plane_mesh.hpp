#pragma once

#include "core/mesh.hpp"

namespace swish {

inline constexpr int kPlaneSegmentCount = 96;

/// Returns a square from -1 to 1, with `kPlaneSegmentCount` segments on each side, in row-major order. Its
/// one attribute is the `vec2` position.
Mesh get_plane_mesh();

}  // namespace swish
