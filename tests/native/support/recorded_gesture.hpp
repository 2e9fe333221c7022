// The gesture that tests and benchmarks replay.
#pragma once

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace swish::test {

inline constexpr double kRecordedSeconds = 2;

/// Returns the uv at `seconds` on a closed figure-eight path at a typical pointer speed. Its vertices fall on
/// multiples of 1/6 s, where frames at 30, 60 and 144 Hz coincide, so each of these rates samples the same
/// path.
inline glm::vec2 sample_recorded_gesture(double seconds) {
  constexpr std::array<glm::vec2, 12> kVertices{{{0.21F, 0.31F},
                                                 {0.36F, 0.34F},
                                                 {0.53F, 0.52F},
                                                 {0.69F, 0.71F},
                                                 {0.83F, 0.66F},
                                                 {0.86F, 0.47F},
                                                 {0.78F, 0.29F},
                                                 {0.62F, 0.33F},
                                                 {0.47F, 0.56F},
                                                 {0.32F, 0.73F},
                                                 {0.17F, 0.68F},
                                                 {0.13F, 0.48F}}};
  const double position = seconds / kRecordedSeconds * kVertices.size();
  const auto index = static_cast<std::size_t>(position);
  return glm::mix(kVertices[index % kVertices.size()], kVertices[(index + 1) % kVertices.size()],
                  static_cast<float>(position - std::floor(position)));
}

}  // namespace swish::test
