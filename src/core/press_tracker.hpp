#pragma once

#include "core/pipeline.hpp"

namespace swish {

/// Tracks the pressed pointers, and forwards their events to the effects.
class PressTracker {
 public:
  PressTracker() { presses_.reserve(kMaxPointers); }

  /// Returns the press that this event released, if any.
  std::optional<Press> handle_pointer(const Pipeline& pipeline, int pointer_id, PointerPhase phase,
                                      glm::vec2 position, double time);
  void cancel_all(const Pipeline& pipeline);
  /// Clears each `Press::owner` that is no longer in `pipeline`.
  void clear_removed_owners(const Pipeline& pipeline);

  [[nodiscard]] std::span<const Press> get_presses() const { return presses_; }

 private:
  std::vector<Press> presses_;
};

}  // namespace swish
