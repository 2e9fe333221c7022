#pragma once

#include "effects/cloth/cloth.hpp"

namespace swish::cloth {

/// Returns the fraction of the flat image's rectangle in which `cloth` is not drawn, from 0 to 1.
float compute_uncovered_fraction(const Cloth& cloth);

/// Whether `cloth` may be drawn, between its last two ticks, within `margin` of the flat image. `margin` is
/// in uv.
bool is_cloth_in_view(const Cloth& cloth, glm::vec2 margin);

}  // namespace swish::cloth
