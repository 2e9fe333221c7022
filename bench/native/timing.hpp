#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace swish::bench {

inline double get_time_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline double compute_median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

}  // namespace swish::bench
