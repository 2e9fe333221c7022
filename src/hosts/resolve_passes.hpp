#pragma once

#include <ranges>

#include "generated/modules.hpp"

namespace swish {

/// Returns the passes that `settings` enables, in draw order. A web page sends its own list, because it needs
/// one before the engine starts: tests/fixtures/pass-lists.txt holds both to the same results.
inline EffectList resolve_passes(const Settings& settings) {
  const auto get_rule = [](EffectName name) { return kPassRules[std::to_underlying(name)]; };
  EffectList enabled = settings.filter;
  for (const EffectTraits& traits : kEffectTraits) {
    const PassRule rule = get_rule(traits.name);
    if (settings.effect.contains(traits.name) || (rule.is_implied != nullptr && rule.is_implied(settings)))
      enabled.set(traits.name, true);
  }
  std::vector<EffectName> sorted(enabled.begin(), enabled.end());
  std::ranges::stable_sort(sorted, {}, [&](EffectName name) { return get_rule(name).order; });

  EffectList passes;
  for (const EffectName name : sorted) passes.set(name, true);
  for (const EffectName name : std::views::reverse(sorted)) {
    if (!passes.contains(name)) continue;
    for (const EffectName replaced : get_rule(name).replaces) passes.set(replaced, false);
  }
  return passes;
}

}  // namespace swish
