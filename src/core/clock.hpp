#pragma once

#include <algorithm>

#include "core/settings.hpp"

namespace swish {

/// Converts the caller's timestamps to scene time, which stops while the scene is idle and skips long gaps.
/// All times are in seconds.
class Clock {
 public:
  /// Makes the next timestamp map to the current scene time, however late it arrives.
  void pause() { paused_ = true; }
  /// Pauses, and schedules the next tick one full interval later, so that a gesture's ticks are aligned with
  /// its start.
  void pause_and_align_ticks() {
    pause();
    last_tick_time_ = time_;
  }

  double convert_timestamp(double timestamp) {
    if (!std::isfinite(timestamp)) return time_;
    const double gap = timestamp - timestamp_offset_ - time_;
    if (paused_ || std::abs(gap) > kMaxTimestampGap) timestamp_offset_ = timestamp - time_;
    paused_ = false;
    event_time_ = timestamp - timestamp_offset_;
    return event_time_;
  }

  /// Advances to a frame's `timestamp`, and returns the elapsed scene time, at most `kMaxFrameSeconds`.
  double advance_to(double timestamp) {
    const double gap = convert_timestamp(timestamp) - time_;
    const double elapsed = std::clamp(gap, 0.0, kMaxFrameSeconds);
    timestamp_offset_ += std::max(gap - kMaxFrameSeconds, 0.0);
    time_ += elapsed;
    return elapsed;
  }

  /// Advances by one tick and returns true if a tick is due.
  bool consume_tick() {
    if (time_ - last_tick_time_ < 1 / kTicksPerSecond - kEpsilonSeconds) return false;
    last_tick_time_ += 1 / kTicksPerSecond;
    return true;
  }

  [[nodiscard]] double get_time() const { return time_; }
  /// Returns the scene time of the most recent timestamp, which is that of the input event while one is
  /// handled between two frames.
  [[nodiscard]] double get_event_time() const {
    return std::clamp(event_time_, time_ - kMaxFrameSeconds, time_ + kMaxFrameSeconds);
  }
  [[nodiscard]] double get_last_tick_time() const { return last_tick_time_; }
  /// Returns the time since the last tick as a fraction of the tick interval, from 0 to 1.
  [[nodiscard]] float get_tick_fraction() const {
    return std::clamp(static_cast<float>((time_ - last_tick_time_) * kTicksPerSecond), 0.F, 1.F);
  }

  /// Times that differ by less than this are treated as equal.
  static constexpr double kEpsilonSeconds = 1e-6;

 private:
  static constexpr double kMaxFrameSeconds = 0.25;
  static constexpr double kMaxTimestampGap = 1.5;

  double time_ = 0;
  double event_time_ = 0;
  double last_tick_time_ = 0;
  double timestamp_offset_ = 0;
  bool paused_ = true;
};

}  // namespace swish
