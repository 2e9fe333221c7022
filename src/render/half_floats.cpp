#include "render/half_floats.hpp"

namespace swish {
namespace {

using simd::Floats;
using simd::Ints;
using Halves = std::uint16_t __attribute__((vector_size(16)));

/// Returns each lane as a half float in its upper 16 bits. Values below the normal half-float range decay to
/// zero.
Ints to_halves(Floats values) {
  constexpr std::int32_t kExponentShift = (127 - 15) << 23;
  constexpr std::int32_t kRoundingBias = 1 << 12;
  const Ints bits = simd::to_bits(values);
  const Ints magnitude = (bits & INT32_MAX) - (kExponentShift - kRoundingBias);
  return ((magnitude & ~(magnitude >> 31)) << 3) | (bits & INT32_MIN);
}

}  // namespace

void pack_half_floats(const FieldImage& field, Rect cells, std::uint16_t* out) {
  const float from_weight = (1 - field.blend) * field.scale;
  const float to_weight = field.blend * field.scale;
  const auto blend_to_halves = [=](const float* from, const float* to) {
    return std::bit_cast<Halves>(to_halves(simd::load(from) * from_weight + simd::load(to) * to_weight));
  };
  const int width = cells.size().x;
  const bool has_two_planes = field.current.size() == 2;
  for (int y = cells.min.y; y < cells.max.y; ++y) {
    const float* from = field.previous.front().at(cells.min.x, y);
    const float* to = field.current.front().at(cells.min.x, y);
    // The last store of a row may write past the row's end. The next row overwrites the excess.
    if (has_two_planes) {
      const float* second_from = field.previous.back().at(cells.min.x, y);
      const float* second_to = field.current.back().at(cells.min.x, y);
      for (int x = 0; x < width; x += simd::kLaneCount) {
        const Halves first = blend_to_halves(from + x, to + x);
        const Halves second = blend_to_halves(second_from + x, second_to + x);
        simd::store(out + 2 * x, __builtin_shufflevector(first, second, 1, 9, 3, 11, 5, 13, 7, 15));
      }
    } else {
      for (int x = 0; x < width; x += kTileSize) {
        const Halves left = blend_to_halves(from + x, to + x);
        const Halves right = blend_to_halves(from + x + simd::kLaneCount, to + x + simd::kLaneCount);
        simd::store(out + x, __builtin_shufflevector(left, right, 1, 3, 5, 7, 9, 11, 13, 15));
      }
    }
    out += has_two_planes ? 2 * width : width;
  }
}

}  // namespace swish
