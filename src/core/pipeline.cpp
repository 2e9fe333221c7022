#include "core/pipeline.hpp"

#include <algorithm>
#include <ranges>

#include "generated/modules.hpp"

namespace swish {

void Pipeline::configure(Host& host, const Registry& registry, const EffectList& passes) {
  std::vector<Entry> enabled_entries;
  for (const EffectName name : passes) {
    if (registry.find_factory(name) == nullptr) continue;
    const EffectTraits& traits = kEffectTraits[std::to_underlying(name)];
    const auto existing = std::ranges::find(entries_, &traits, &Entry::traits);
    enabled_entries.push_back({&traits, existing != entries_.end() ? std::move(existing->effect)
                                                                   : registry.find_factory(name)(host)});
  }
  for (const Entry& entry : entries_) {
    if (entry.effect) entry.effect->reset();
  }
  entries_ = std::move(enabled_entries);
  configure_effects();
}

void Pipeline::configure_effects() const {
  for (const Entry& entry : entries_) entry.effect->configure();
}

bool Pipeline::dispatch_action(const Action& action) const {
  for (const Entry& entry : std::views::reverse(entries_)) {
    if (entry.effect->handle_action(action)) return true;
  }
  return false;
}

template <class Predicate>
const Effect* Pipeline::find_by_press_priority(Predicate predicate) const {
  for (const Stage stage : {Stage::kPieces, Stage::kSurface}) {
    for (const Entry& entry : std::views::reverse(entries_)) {
      if (entry.traits->stage == stage && predicate(*entry.effect)) return entry.effect.get();
    }
  }
  return nullptr;
}

const Effect* Pipeline::find_press_owner(const Press& press) const {
  return find_by_press_priority([&press](Effect& effect) { return effect.capture_press(press); });
}

const Effect* Pipeline::find_drag_owner() const {
  return find_by_press_priority([](const Effect& effect) { return effect.captures_drags(); });
}

bool Pipeline::test_any_effect(bool (Effect::*predicate)() const) const {
  return std::ranges::any_of(entries_,
                             [predicate](const Entry& entry) { return (*entry.effect.*predicate)(); });
}

bool Pipeline::has_stage(Stage stage) const {
  return std::ranges::any_of(entries_, [stage](const Entry& entry) { return entry.traits->stage == stage; });
}

bool Pipeline::has_active_field() const {
  return std::ranges::any_of(entries_, [](const Entry& entry) {
    return entry.traits->stage == Stage::kField && entry.effect->modifies_image();
  });
}

Effect* Pipeline::find_effect(EffectName name) const {
  for (const Entry& entry : entries_) {
    if (entry.traits->name == name) return entry.effect.get();
  }
  return nullptr;
}

}  // namespace swish
