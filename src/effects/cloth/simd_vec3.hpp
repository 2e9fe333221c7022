#pragma once

#include <glm/vec3.hpp>

#include "core/simd.hpp"

namespace swish::cloth {

using simd::Floats;
using simd::load;
using simd::splat;

/// Approximates sin(2 pi `cycles`), up to a phase shift, for `cycles` above -128.
inline Floats approximate_sine(Floats cycles) {
  const Floats ramp = simd::abs(cycles + 128 - simd::approximate_floor(cycles + 128) - 0.5F) * 4 - 1;
  return ramp * (1.5F - 0.5F * ramp * ramp);
}

/// Four 3D vectors, one per SIMD lane. In memory their x, y and z are `stride` floats apart.
struct SimdVec3 {
  static SimdVec3 load_from(const float* x, std::ptrdiff_t stride) {
    return {load(x), load(x + stride), load(x + 2 * stride)};
  }
  static SimdVec3 broadcast(glm::vec3 point) { return {splat(point.x), splat(point.y), splat(point.z)}; }
  void store(float* destination, std::ptrdiff_t stride) const {
    simd::store(destination, x);
    simd::store(destination + stride, y);
    simd::store(destination + 2 * stride, z);
  }
  SimdVec3 operator+(const SimdVec3& other) const { return {x + other.x, y + other.y, z + other.z}; }
  SimdVec3 operator-(const SimdVec3& other) const { return {x - other.x, y - other.y, z - other.z}; }
  SimdVec3 operator*(Floats factor) const { return {x * factor, y * factor, z * factor}; }
  SimdVec3 operator/(Floats divisor) const { return *this * (1 / divisor); }
  [[nodiscard]] Floats dot(const SimdVec3& other) const { return x * other.x + y * other.y + z * other.z; }
  [[nodiscard]] SimdVec3 cross(const SimdVec3& other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }
  /// Returns the part of each vector that exceeds `length`.
  [[nodiscard]] SimdVec3 get_excess(Floats length) const {
    return *this * simd::max(1 - length / simd::sqrt(dot(*this) + 1e-12F), Floats{});
  }

  Floats x, y, z;
};

}  // namespace swish::cloth
