#include "core/resample.hpp"

#include <cmath>

namespace swish {
namespace {

/// `distance` is from 0 to 2.
float compute_catmull_rom_weight(float distance) {
  return distance < 1 ? 1 + distance * distance * (1.5F * distance - 2.5F)
                      : 0.5F * (1 - distance) * (2 - distance) * (2 - distance);
}

/// Resamples each row of `source` into the corresponding column of `target`.
void resample_rows_to_columns(const Plane& source, Plane& target, float gain) {
  const glm::ivec2 source_size = source.get_grid_size();
  const std::ptrdiff_t stride = source.get_stride();
  const int sample_count = target.get_grid_size().y;
  const float step = static_cast<float>(source_size.x) / static_cast<float>(sample_count);
  // The filter widens with the minification, which prevents aliasing.
  const float filter_scale = std::max(step, 1.F);
  for (int sample = 0; sample < sample_count; ++sample) {
    const float center = (static_cast<float>(sample) + 0.5F) * step - 0.5F;
    float* const output = target.at(0, sample);
    float weight_sum = 0;
    for (int tap = std::ceil(center - 2 * filter_scale); tap < center + 2 * filter_scale; ++tap) {
      const float weight = compute_catmull_rom_weight(std::abs(tap - center) / filter_scale);
      const float* const input = source.at(std::clamp(tap, 0, source_size.x - 1), 0);
      for (int y = 0; y < source_size.y; ++y) output[y] += input[y * stride] * weight;
      weight_sum += weight;
    }
    for (int y = 0; y < source_size.y; ++y) output[y] *= gain / weight_sum;
  }
}

}  // namespace

void resample_plane(const Plane& source, Plane& target, float gain) {
  Plane transposed({source.get_grid_size().y, target.get_grid_size().x});
  resample_rows_to_columns(source, transposed, 1);
  resample_rows_to_columns(transposed, target, gain);
}

}  // namespace swish
