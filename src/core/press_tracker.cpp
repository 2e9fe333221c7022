#include "core/press_tracker.hpp"

#include <algorithm>

namespace swish {
namespace {

void notify_effects(const Pipeline& pipeline, PointerPhase phase, const Press& press) {
  for (const Pipeline::Entry& entry : pipeline.get_entries()) entry.effect->handle_press(phase, press);
}

}  // namespace

std::optional<Press> PressTracker::handle_pointer(const Pipeline& pipeline, int pointer_id,
                                                  PointerPhase phase, glm::vec2 position, double time) {
  if (phase == PointerPhase::kLeave) return std::nullopt;
  const auto existing = std::ranges::find(presses_, pointer_id, &Press::pointer_id);
  if (existing != presses_.end()) {
    const bool has_position = phase == PointerPhase::kMove || phase == PointerPhase::kUp;
    existing->previous_position = existing->position;
    if (has_position) existing->position = position;
    existing->time = time;
    const Press press = *existing;
    // A second `kDown` for the same pointer means that its `kUp` was lost, so the first press is canceled.
    notify_effects(pipeline, has_position ? phase : PointerPhase::kCancel, press);
    if (phase != PointerPhase::kMove) presses_.erase(existing);
    if (phase == PointerPhase::kUp) return press;
  }
  if (phase == PointerPhase::kDown && presses_.size() < kMaxPointers) {
    presses_.push_back({pointer_id, position, position, position, time, time});
    presses_.back().owner = pipeline.find_press_owner(presses_.back());
    notify_effects(pipeline, phase, presses_.back());
  }
  return std::nullopt;
}

void PressTracker::cancel_all(const Pipeline& pipeline) {
  while (!presses_.empty())
    handle_pointer(pipeline, presses_.back().pointer_id, PointerPhase::kCancel, {0, 0}, presses_.back().time);
}

void PressTracker::clear_removed_owners(const Pipeline& pipeline) {
  for (Press& press : presses_) {
    const auto is_owner = [&press](const Pipeline::Entry& entry) {
      return entry.effect.get() == press.owner;
    };
    if (std::ranges::none_of(pipeline.get_entries(), is_owner)) press.owner = nullptr;
  }
}

}  // namespace swish
