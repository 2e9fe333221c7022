#include "core/damage_tracker.hpp"

namespace swish {

void DamageTracker::tick() {
  constexpr int kTicksPerMeasurement = 6;
  is_stale_ = true;
  update(++tick_count_ % kTicksPerMeasurement == 0 || !pipeline_.test_any_effect(&Effect::is_moving));
}

void DamageTracker::update(bool is_due) {
  if ((is_due && is_stale_) || measured_layer_ != host_.get_current_layer()) return measure();
  detect_restoration();
}

void DamageTracker::measure() {
  is_stale_ = false;
  measured_layer_ = host_.get_current_layer();
  // Each effect uncovers its fraction of what the earlier ones have left.
  float fraction = 0;
  for (const Pipeline::Entry& entry : pipeline_.get_entries())
    fraction += (1 - fraction) * entry.effect->compute_revealed_fraction();
  if (std::exchange(revealed_fraction_, fraction) != fraction) host_.emit_event(events::Reveal{fraction});
  if (fraction > 0 && fraction >= host_.get_settings().reveal_threshold.value_or(2)) {
    for (const Pipeline::Entry& entry : pipeline_.get_entries()) entry.effect->clear_remainder();
  }
  detect_restoration();
}

void DamageTracker::detect_restoration() {
  const bool is_damaged = revealed_fraction_ > 0 || pipeline_.test_any_effect(&Effect::damages_image);
  if (std::exchange(is_damaged_, is_damaged) && !is_damaged) host_.emit_event(events::Restore{});
}

}  // namespace swish
