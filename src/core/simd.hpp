// Four-lane float vectors. The compiler's vector extension maps them to wasm SIMD, SSE or NEON.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace swish::simd {

using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));

inline constexpr int kLaneCount = 4;
inline constexpr Floats kLaneIndex{0, 1, 2, 3};

inline Floats splat(float value) { return Floats{value, value, value, value}; }

inline Floats load(const float* from) {
  Floats values;
  std::memcpy(&values, from, sizeof values);
  return values;
}

template <class Vector>
inline void store(void* to, Vector values) {
  std::memcpy(to, &values, sizeof values);
}

inline Ints to_bits(Floats values) { return std::bit_cast<Ints>(values); }
inline Floats apply_mask(Floats values, Ints mask) { return std::bit_cast<Floats>(to_bits(values) & mask); }
inline Floats abs(Floats values) { return apply_mask(values, Ints{} + INT32_MAX); }

/// `abs` for inner loops. V8 rematerializes a constant mask at every use, so this class loads its mask from a
/// volatile.
class FastAbs {
 public:
  Floats operator()(Floats values) const { return apply_mask(values, mask_); }

 private:
  static inline const volatile std::int32_t kMagnitudeMask = INT32_MAX;
  Ints mask_ = Ints{} + kMagnitudeMask;
};

inline Floats min(Floats a, Floats b) { return b < a ? b : a; }
inline Floats max(Floats a, Floats b) { return a < b ? b : a; }
inline Floats clamp(Floats values, float low, float high) {
  return min(max(values, splat(low)), splat(high));
}

template <class Weight>
inline Floats mix(Floats a, Floats b, Weight weight) {
  return a + (b - a) * weight;
}

/// Moves `values` toward zero by `amount`, so that a decaying field reaches exactly zero without a step.
inline Floats soft_threshold(Floats values, float amount) { return values - clamp(values, -amount, amount); }

inline Floats sqrt(Floats v) {
  return Floats{__builtin_sqrtf(v[0]), __builtin_sqrtf(v[1]), __builtin_sqrtf(v[2]), __builtin_sqrtf(v[3])};
}

// Adding 2^23 leaves a float's integer part in its low bits. Wasm's conversion instruction is slow on x86.
inline constexpr float kRoundingBias = 1 << 23;
/// Valid for `values` from 0 to 2^22. An exact integer may return one less.
inline Floats approximate_floor(Floats values) {
  return max(values - 0.5F, Floats{}) + kRoundingBias - kRoundingBias;
}
inline Ints to_index(Floats integers) { return to_bits(integers + kRoundingBias) & ((1 << 23) - 1); }

inline Floats interleave_low(Floats a, Floats b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); }
inline Floats interleave_high(Floats a, Floats b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); }

/// Returns {a0 + a1, a2 + a3, b0 + b1, b2 + b3}.
inline Floats add_pairs(Floats a, Floats b) {
  return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
}

inline float reduce_max(Floats values) {
  const Floats halves = max(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
  return max(halves, __builtin_shufflevector(halves, halves, 1, 0, 3, 2))[0];
}

inline float reduce_sum(Floats values) { return values[0] + values[1] + values[2] + values[3]; }

inline void transpose(Floats& a, Floats& b, Floats& c, Floats& d) {
  const Floats ac_low = interleave_low(a, c);
  const Floats ac_high = interleave_high(a, c);
  const Floats bd_low = interleave_low(b, d);
  const Floats bd_high = interleave_high(b, d);
  a = interleave_low(ac_low, bd_low);
  b = interleave_high(ac_low, bd_low);
  c = interleave_low(ac_high, bd_high);
  d = interleave_high(ac_high, bd_high);
}

}  // namespace swish::simd
