#pragma once

#include <vector>

#include "core/registry.hpp"

namespace swish {

/// The enabled effects and filters, in draw order.
class Pipeline {
 public:
  struct Entry {
    const EffectTraits* traits;
    std::unique_ptr<Effect> effect;
  };

  /// Creates and destroys effects to match `passes`, and skips those whose file is not loaded. Effects that
  /// stay enabled keep their state.
  void configure(Host& host, const Registry& registry, const EffectList& passes);
  void configure_effects() const;

  /// Dispatches `action` in reverse stage order. Returns true if an effect consumed it.
  [[nodiscard]] bool dispatch_action(const Action& action) const;
  /// Offers a new `press` to the effects, and returns the one that captured it, or null.
  [[nodiscard]] const Effect* find_press_owner(const Press& press) const;
  [[nodiscard]] const Effect* find_drag_owner() const;
  [[nodiscard]] bool test_any_effect(bool (Effect::*predicate)() const) const;
  [[nodiscard]] bool has_stage(Stage stage) const;
  [[nodiscard]] bool has_active_field() const;
  /// Returns null if the effect is disabled.
  [[nodiscard]] Effect* find_effect(EffectName name) const;

  [[nodiscard]] std::span<const Entry> get_entries() const { return entries_; }

 private:
  template <class Predicate>
  const Effect* find_by_press_priority(Predicate predicate) const;

  std::vector<Entry> entries_;
};

}  // namespace swish
