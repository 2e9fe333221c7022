#pragma once

#include <cstdint>

namespace swish {

/// A linear congruential generator. Unlike the distributions of <random>, it gives the same sequence on every
/// platform.
class Random {
 public:
  explicit Random(std::uint32_t seed) : state_(seed * 2654435761U + 1) {}

  float sample_uniform(float min, float max) {
    state_ = state_ * 1664525U + 1013904223U;
    return min + (max - min) * static_cast<float>(state_ >> 8) / (1 << 24);
  }

 private:
  std::uint32_t state_;
};

}  // namespace swish
