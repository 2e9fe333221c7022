#pragma once

#include <memory>
#include <utility>

#include "core/effect.hpp"
#include "core/transition.hpp"

namespace swish {

/// The properties of an effect or a filter, generated from its manifest.
struct EffectTraits {
  EffectName name;
  const char* keyword;
  Stage stage;
};

/// The manifest's part in `resolve_passes`.
struct PassRule {
  /// The draw order. Passes of equal order keep the order in which they are written.
  int order;
  /// Whether the name is a keyword of `effect` or `filter`.
  bool is_selectable;
  /// The incompatible passes, which are disabled while this one is enabled.
  EffectList replaces;
  /// Whether a parameter enables the pass. It is null if none can.
  bool (*is_implied)(const Settings&);
};

/// The factories of the loaded effects and transitions. In a browser, optional wasm files add theirs later.
class Registry {
 public:
  using EffectFactory = std::unique_ptr<Effect> (*)(Host&);
  using TransitionFactory = std::unique_ptr<Transition> (*)(Host&, const TransitionStart&);

  void add_factory(EffectName name, EffectFactory factory) { effects_[std::to_underlying(name)] = factory; }
  void add_factory(TransitionName name, TransitionFactory factory) {
    transitions_[std::to_underlying(name)] = factory;
  }

  /// Returns null if the module is not loaded.
  [[nodiscard]] EffectFactory find_factory(EffectName name) const {
    return effects_[std::to_underlying(name)];
  }
  [[nodiscard]] TransitionFactory find_factory(TransitionName name) const {
    return transitions_[std::to_underlying(name)];
  }

 private:
  static constexpr std::size_t kMaxNameCount = 64;

  std::array<EffectFactory, kMaxNameCount> effects_{};
  std::array<TransitionFactory, kMaxNameCount> transitions_{};
};

}  // namespace swish
