// Reads the numbers in a scene's draw calls, without GL.
#pragma once

#include <functional>

#include "core/scene.hpp"

namespace swish::test {

struct DrawInput {
  enum class Kind : std::uint8_t { kVertices, kFieldRow, kMatrix, kUniform };

  Kind kind;
  const char* name;
  std::span<const float> values;
};

using DrawInputVisitor = std::function<void(const DrawInput&)>;

/// Draws one frame of every effect and transition, and calls `visit` for each input. Skips constant meshes.
void for_each_draw_input(const Scene& scene, const DrawInputVisitor& visit);

}  // namespace swish::test
