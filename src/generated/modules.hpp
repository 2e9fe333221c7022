// Generated from the manifests by ./dev build.
#pragma once

#include "core/registry.hpp"

namespace swish {

/// Both are indexed by `EffectName`.
inline constexpr std::array kEffectTraits{
    EffectTraits{EffectName::kSlice, "slice", Stage::kPieces},
    EffectTraits{EffectName::kStir, "stir", Stage::kField},
    EffectTraits{EffectName::kRipple, "ripple", Stage::kSurface},
    EffectTraits{EffectName::kWater, "water", Stage::kField},
    EffectTraits{EffectName::kFluid, "fluid", Stage::kField},
    EffectTraits{EffectName::kReveal, "reveal", Stage::kField},
    EffectTraits{EffectName::kGravity, "gravity", Stage::kPieces},
    EffectTraits{EffectName::kGlass, "glass", Stage::kPieces},
    EffectTraits{EffectName::kCloth, "cloth", Stage::kSurface},
    EffectTraits{EffectName::kCustom, "custom", Stage::kField},
    EffectTraits{EffectName::kCustomVertex, "custom-vertex", Stage::kSurface},
};
inline constexpr std::array kPassRules{
    PassRule{9, true, EffectList{}, nullptr},
    PassRule{2, true, EffectList{}, nullptr},
    PassRule{13, true, EffectList{}, nullptr},
    PassRule{3, true, EffectList{}, nullptr},
    PassRule{4, true, EffectList{}, nullptr},
    PassRule{5, true, EffectList{}, nullptr},
    PassRule{10, false, EffectList{}, [](const Settings& settings) { return settings.gravity > 0.F; }},
    PassRule{11, true, EffectList{EffectName::kGravity}, nullptr},
    PassRule{14, true, EffectList{EffectName::kRipple, EffectName::kGlass, EffectName::kGravity}, nullptr},
    PassRule{6, false, EffectList{}, nullptr},
    PassRule{15, false, EffectList{EffectName::kRipple, EffectName::kCloth}, nullptr},
};

/// Replaces the configured transition under reduced motion, or until its wasm file has loaded.
inline constexpr TransitionName kFallbackTransition = TransitionName::kFade;
/// An effect that a gesture has driven may change the slide with its own motion instead of this transition.
inline constexpr TransitionName kYieldingTransition = TransitionName::kCut;
inline constexpr std::array kTransitionKeywords{"cut", "fade", "stir", "water", "fluid", "glass", "tear", "custom"};

std::unique_ptr<Effect> make_slice_effect(Host& host);
std::unique_ptr<Effect> make_stir_effect(Host& host);
std::unique_ptr<Effect> make_ripple_effect(Host& host);
std::unique_ptr<Effect> make_water_effect(Host& host);
std::unique_ptr<Effect> make_fluid_effect(Host& host);
std::unique_ptr<Effect> make_reveal_effect(Host& host);
std::unique_ptr<Effect> make_gravity_effect(Host& host);
std::unique_ptr<Effect> make_glass_effect(Host& host);
std::unique_ptr<Effect> make_cloth_effect(Host& host);
std::unique_ptr<Effect> make_custom_effect(Host& host);
std::unique_ptr<Effect> make_custom_vertex_effect(Host& host);
std::unique_ptr<Transition> make_cut_transition(Host& host, const TransitionStart& start);
std::unique_ptr<Transition> make_fade_transition(Host& host, const TransitionStart& start);
std::unique_ptr<Transition> make_stir_transition(Host& host, const TransitionStart& start);
std::unique_ptr<Transition> make_water_transition(Host& host, const TransitionStart& start);
std::unique_ptr<Transition> make_fluid_transition(Host& host, const TransitionStart& start);
std::unique_ptr<Transition> make_glass_transition(Host& host, const TransitionStart& start);
std::unique_ptr<Transition> make_tear_transition(Host& host, const TransitionStart& start);
std::unique_ptr<Transition> make_custom_transition(Host& host, const TransitionStart& start);

inline void register_core(Registry& registry) {
  registry.add_factory(EffectName::kSlice, make_slice_effect);
  registry.add_factory(EffectName::kStir, make_stir_effect);
  registry.add_factory(EffectName::kRipple, make_ripple_effect);
  registry.add_factory(EffectName::kWater, make_water_effect);
  registry.add_factory(EffectName::kFluid, make_fluid_effect);
  registry.add_factory(TransitionName::kCut, make_cut_transition);
  registry.add_factory(TransitionName::kFade, make_fade_transition);
}

inline void register_reveal(Registry& registry) {
  registry.add_factory(EffectName::kReveal, make_reveal_effect);
}

inline void register_glass(Registry& registry) {
  registry.add_factory(EffectName::kGravity, make_gravity_effect);
  registry.add_factory(EffectName::kGlass, make_glass_effect);
  registry.add_factory(TransitionName::kGlass, make_glass_transition);
}

inline void register_cloth(Registry& registry) {
  registry.add_factory(EffectName::kCloth, make_cloth_effect);
  registry.add_factory(TransitionName::kTear, make_tear_transition);
}

inline void register_custom(Registry& registry) {
  registry.add_factory(EffectName::kCustom, make_custom_effect);
  registry.add_factory(EffectName::kCustomVertex, make_custom_vertex_effect);
  registry.add_factory(TransitionName::kCustom, make_custom_transition);
}

inline void register_transitions(Registry& registry) {
  registry.add_factory(TransitionName::kStir, make_stir_transition);
  registry.add_factory(TransitionName::kWater, make_water_transition);
  registry.add_factory(TransitionName::kFluid, make_fluid_transition);
}

inline void register_all(Registry& registry) {
  register_core(registry);
  register_reveal(registry);
  register_glass(registry);
  register_cloth(registry);
  register_custom(registry);
  register_transitions(registry);
}

}  // namespace swish
