#pragma once

#include "core/pipeline.hpp"

namespace swish {

/// Combines the damage that the effects report. It emits `events::Reveal` and `events::Restore`, and applies
/// `reveal-threshold`.
class DamageTracker {
 public:
  DamageTracker(Host& host, const Pipeline& pipeline) : host_(host), pipeline_(pipeline) {}

  /// Call after the effects' tick. While an effect moves, it measures the revealed fraction ten times a
  /// second.
  void tick();
  /// Call after each frame and each input. It measures the revealed fraction if the current layer has
  /// changed, or if `is_due` and a tick has run since the last measurement.
  void update(bool is_due);
  /// Measures the revealed fraction now.
  void measure();

  /// Whether an `events::Restore` is still to come.
  [[nodiscard]] bool is_damaged() const { return is_damaged_; }

 private:
  void detect_restoration();

  Host& host_;
  const Pipeline& pipeline_;
  float revealed_fraction_ = 0;
  LayerId measured_layer_ = kNoLayer;
  unsigned tick_count_ = 0;
  bool is_stale_ = false;
  bool is_damaged_ = false;
};

}  // namespace swish
