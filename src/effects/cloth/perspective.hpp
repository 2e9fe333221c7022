// Points are in image sizes from the cloth's upper left corner, with z toward the viewer.
#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace swish::cloth {

/// Returns the camera position, in front of the center of a cloth of `size`.
inline glm::vec3 get_eye_position(glm::vec2 size) { return {size / 2.F, 1.1F * (size.x + size.y)}; }

/// Projects `point` onto the plane z = 0. It must match cloth.vert.
inline glm::vec2 project_point(glm::vec3 point, glm::vec3 eye) {
  const float perspective_scale = 1 / std::max(1 - point.z / eye.z, 0.1F);
  return {eye.x + (point.x - eye.x) * perspective_scale, eye.y + (point.y - eye.y) * perspective_scale};
}

}  // namespace swish::cloth
