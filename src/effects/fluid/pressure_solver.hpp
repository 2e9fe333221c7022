#pragma once

#include "core/grid.hpp"

namespace swish {

/// Projects a velocity field to be divergence-free within solid walls, with one multigrid V-cycle.
class PressureSolver {
 public:
  explicit PressureSolver(glm::ivec2 grid_size);

  void project(VectorPlanes& velocity);

 private:
  struct Level {
    explicit Level(glm::ivec2 grid_size) : pressure(grid_size), divergence(grid_size), scratch(grid_size) {}

    [[gnu::noinline]] void smooth(float weight, float sharpening = 0);
    void smooth_from_zero(float weight);
    void restrict_residual(Level& coarser);
    void prolong_correction(Level& coarser);

    Plane pressure;
    Plane divergence;
    Plane scratch;
  };

  std::vector<Level> levels_;
};

}  // namespace swish
