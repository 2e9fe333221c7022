#pragma once

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <vector>

namespace swish::test {

/// A scalar implementation of the classic stir rule that shares no code with the library. With `Real` as
/// double it is the tests' reference, and as float the benchmark's baseline.
template <class Real>
class ReferenceStir {
 public:
  using Vector = glm::vec<2, Real>;

  ReferenceStir(glm::ivec2 grid_size, Vector domain_size)
      : grid_size_(grid_size),
        cell_size_(domain_size / Vector(grid_size)),
        current_(static_cast<std::size_t>(grid_size.x) * grid_size.y, Vector(0)),
        next_(current_) {}

  Vector& at(int x, int y) { return current_[y * grid_size_.x + x]; }

  void tick(Vector from, Vector pointer) {
    const Real length = glm::distance(from, pointer);
    const Real radius = std::min<Real>(length, 100);
    const Vector impulse = length > 0 ? (pointer - from) * (radius / length / 100) : Vector(0);
    Real max_abs = 0;
    for (int y = 0; y < grid_size_.y; ++y) {
      const Vector* above = &at(0, std::max(y - 1, 0));
      const Vector* row = &at(0, y);
      const Vector* below = &at(0, std::min(y + 1, grid_size_.y - 1));
      for (int x = 0; x < grid_size_.x; ++x) {
        const int left = std::max(x - 1, 0);
        const int right = std::min(x + 1, grid_size_.x - 1);
        const Real distance = glm::distance((Vector(x, y) + Real(0.5)) * cell_size_, pointer);
        for (int axis = 0; axis < 2; ++axis) {
          Real value = Real(0.9) * row[x][axis];
          if (std::abs(value) < Real(0.05)) value = 0;
          if (distance < radius) value += impulse[axis] * (1 - distance / radius);
          value += Real(0.01) * (row[left][axis] + row[right][axis] + above[x][axis] + below[x][axis]);
          value +=
              Real(0.007) * (above[left][axis] + above[right][axis] + below[left][axis] + below[right][axis]);
          value = std::clamp(value, Real(-0.5), Real(0.5));
          max_abs = std::max(max_abs, std::abs(value));
          next_[y * grid_size_.x + x][axis] = value;
        }
      }
    }
    std::swap(current_, next_);
    if (max_abs < Real(1e-4)) std::fill(current_.begin(), current_.end(), Vector(0));
  }

 private:
  glm::ivec2 grid_size_;
  Vector cell_size_;
  std::vector<Vector> current_;
  std::vector<Vector> next_;
};

}  // namespace swish::test
