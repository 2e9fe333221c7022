// Reads the state of a scene's effects, without GL.
#pragma once

#include "effects/fluid/fluid_field.hpp"
#include "effects/ripple/ripple.hpp"
#include "effects/slice/slice.hpp"
#include "effects/stir/stir_field.hpp"
#include "effects/water/water_field.hpp"
#include "support/scene_fixture.hpp"

namespace swish::test {

inline constexpr EffectList kSlice{EffectName::kSlice};
inline constexpr EffectList kStir{EffectName::kStir};
inline constexpr EffectList kRipple{EffectName::kRipple};
inline constexpr EffectList kWater{EffectName::kWater};
inline constexpr EffectList kFluid{EffectName::kFluid};
/// The effects that can all run together and need no second image.
inline constexpr std::array kBasicEffects{EffectName::kSlice, EffectName::kStir, EffectName::kRipple,
                                          EffectName::kWater, EffectName::kFluid};

EffectList operator|(EffectList a, EffectList b);
/// Returns each `kBasicEffects[i]` for which bit i of `bits` is set.
EffectList select_basic_effects(int bits = 31);

// Each of these requires its effect to be enabled.
const StirField& get_stir_field(const SceneFixture& fixture);
const WaterField& get_water_field(const SceneFixture& fixture);
const FluidField& get_fluid_field(const SceneFixture& fixture);
Ripple& get_ripple(const SceneFixture& fixture);
std::span<const SlicedImage> get_sliced_images(const SceneFixture& fixture);

/// Returns the water's slopes as its shader computes them: x for every cell, and then y for every cell.
std::vector<float> compute_slopes(const WaterField& water, float blend = 1);
/// Returns values of about unit magnitude that determine how the basic effects render in this frame.
std::vector<float> capture_appearance(const SceneFixture& fixture);
/// Succeeds if every draw input of the effects and transitions is finite, and fields and pieces are within
/// their limits.
testing::AssertionResult is_state_valid(const SceneFixture& fixture);

}  // namespace swish::test
