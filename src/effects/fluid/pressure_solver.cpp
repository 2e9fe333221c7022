#include "effects/fluid/pressure_solver.hpp"

#include <algorithm>

namespace swish {
namespace {

using simd::Floats;
using simd::load;
using simd::store;

// Two Jacobi sweeps with these weights damp high frequencies as well as three unweighted ones.
constexpr float kUnderRelaxation = 0.58F;
constexpr float kOverRelaxation = 1.9F;
// Restriction and prolongation blur the correction, which this factor compensates.
constexpr float kOvercorrection = 1.045F;
// Central differences blur the divergence and then the gradient; this sharpens the pressure to match.
constexpr float kSharpening = 0.25F;

Floats sum_neighbors(const float* cell, std::ptrdiff_t stride) {
  return (load(cell - 1) + load(cell + 1)) + (load(cell - stride) + load(cell + stride));
}

}  // namespace

PressureSolver::PressureSolver(glm::ivec2 grid_size) {
  for (; std::max(grid_size.x, grid_size.y) > 1; grid_size = (grid_size + 1) / 2)
    levels_.emplace_back(grid_size);
}

void PressureSolver::project(VectorPlanes& velocity) {
  velocity[0].extend_border({-1, 1});
  velocity[1].extend_border({1, -1});
  Level& finest = levels_.front();
  const glm::ivec2 grid_size = finest.pressure.get_grid_size();
  const std::ptrdiff_t stride = finest.pressure.get_stride();
  float* u = velocity[0].at(0, 0);
  float* v = velocity[1].at(0, 0);
  float* divergence = finest.divergence.at(0, 0);
  for_each_offset(grid_size, stride, [=](std::ptrdiff_t i) {
    store(divergence + i,
          ((load(u + i + 1) - load(u + i - 1)) + (load(v + i + stride) - load(v + i - stride))) * 0.5F);
  });

  for (std::size_t i = 0; i < levels_.size(); ++i) {
    levels_[i].smooth_from_zero(kUnderRelaxation);
    levels_[i].smooth(kOverRelaxation);
    if (i + 1 < levels_.size()) levels_[i].restrict_residual(levels_[i + 1]);
  }
  for (std::size_t i = levels_.size() - 1; i-- > 0;) {
    levels_[i].prolong_correction(levels_[i + 1]);
    levels_[i].smooth(kOverRelaxation);
    levels_[i].smooth(kUnderRelaxation, i == 0 ? kSharpening : 0);
  }

  finest.pressure.extend_border();
  const float* pressure = finest.pressure.at(0, 0);
  for_each_offset(grid_size, stride, [=](std::ptrdiff_t i) {
    store(u + i, load(u + i) - (load(pressure + i + 1) - load(pressure + i - 1)) * 0.5F);
    store(v + i, load(v + i) - (load(pressure + i + stride) - load(pressure + i - stride)) * 0.5F);
  });
}

void PressureSolver::Level::smooth_from_zero(float weight) {
  const float* source = divergence.at(0, 0);
  float* out = pressure.at(0, 0);
  for_each_offset(pressure.get_grid_size(), pressure.get_stride(),
                  [=](std::ptrdiff_t i) { store(out + i, load(source + i) * (-weight / 4)); });
}

void PressureSolver::Level::smooth(float weight, float sharpening) {
  pressure.extend_border();
  const std::ptrdiff_t stride = pressure.get_stride();
  const float* old = pressure.at(0, 0);
  const float* source = divergence.at(0, 0);
  float* out = scratch.at(0, 0);
  for_each_offset(pressure.get_grid_size(), stride, [=](std::ptrdiff_t i) {
    store(out + i, load(old + i) * (1 - weight) + sum_neighbors(old + i, stride) * (weight / 4) -
                       load(source + i) * (weight / 4 + sharpening));
  });
  std::swap(pressure, scratch);
}

void PressureSolver::Level::restrict_residual(Level& coarser) {
  pressure.extend_border();
  const glm::ivec2 grid_size = pressure.get_grid_size();
  const std::ptrdiff_t stride = pressure.get_stride();
  for (int y = 0; y < grid_size.y; y += 2) {
    const float* here = pressure.at(0, y);
    const float* source = divergence.at(0, y);
    float* out = coarser.divergence.at(0, y / 2);
    const bool has_two_rows = y + 1 < grid_size.y;
    const auto compute_residual = [=](std::ptrdiff_t i) {
      return load(source + i) - sum_neighbors(here + i, stride) + load(here + i) * 4;
    };
    const auto sum_columns = [=](int x) {
      const Floats sums =
          has_two_rows ? compute_residual(x) + compute_residual(x + stride) : compute_residual(x);
      return simd::apply_mask(sums, simd::Ints{0, 1, 2, 3} + x < grid_size.x);
    };
    for (int x = 0; x < grid_size.x; x += kTileSize) {
      store(out + x / 2,
            simd::add_pairs(sum_columns(x), sum_columns(x + simd::kLaneCount)) * kOvercorrection);
    }
  }
}

void PressureSolver::Level::prolong_correction(Level& coarser) {
  coarser.pressure.extend_border();
  const glm::ivec2 grid_size = pressure.get_grid_size();
  for (int y = 0; y < grid_size.y; ++y) {
    float* out = pressure.at(0, y);
    const UpsampledRow row(coarser.pressure, y);
    for (int x = 0; x < grid_size.x; x += kTileSize) {
      const auto [left, right] = row.load_eight_cells(x);
      store(out + x, load(out + x) + left);
      store(out + x + simd::kLaneCount, load(out + x + simd::kLaneCount) + right);
    }
  }
}

}  // namespace swish
