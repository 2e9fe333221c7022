// Generated from the manifests by ./dev build.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/enum_list.hpp"
#include "core/range.hpp"

namespace swish {

enum class EffectName : std::uint8_t { kSlice, kStir, kRipple, kWater, kFluid, kReveal, kGravity, kGlass, kCloth, kCustom, kCustomVertex };
using EffectList = EnumList<EffectName, 11>;
/// The properties through which a page supplies GLSL.
enum class ShaderName : std::uint8_t { kCustomEffect, kCustomVertex, kCustomTransition };
inline constexpr std::size_t kShaderCount = 3;
enum class TransitionName : std::uint8_t { kCut, kFade, kStir, kWater, kFluid, kGlass, kTear, kCustom };
enum class View : std::uint8_t { kPicture, kField };
enum class Motion : std::uint8_t { kEased, kLinear };
enum class Shading : std::uint8_t { kNone, kBands, kGloss, kSilk, kMetal };
enum class Brush : std::uint8_t { kSoft, kCone };
enum class Surface : std::uint8_t { kPicture, kGrey };

/// Only a host reads `effect` and `filter`, to resolve the list of passes.
struct Settings {
  EffectList effect = EffectList{EffectName::kStir, EffectName::kSlice};
  EffectList filter = EffectList{};
  TransitionName transition = TransitionName::kCut;
  float duration = 1.3F;
  float strength = 1.0F;
  float radius = 0.13F;
  float light = 1.0F;
  float prism = 0.0F;
  float resolution = 128.0F;
  View view = View::kPicture;
  float heal = 1.0F;
  std::optional<float> reveal_threshold = std::nullopt;
  float scroll_force = 0.0F;
  float shadow = 0.5F;
  float glint = 1.0F;
  std::optional<float> gravity = std::nullopt;
  bool floor = false;
  Motion motion = Motion::kEased;
  float travel = 1.0F;
  float gap = 0.014F;
  float tilt = 3.0F;
  Shading shading = Shading::kSilk;
  Brush brush = Brush::kSoft;
  float persistence = 0.968F;
  float spread = 3.0F;
  Surface surface = Surface::kPicture;
  float wave_height = 0.03F;
  float wave_density = 12.0F;
  float wave_speed = 1.0F;
  float lean = 20.0F;
  float inertia = 0.4F;
  float ring_speed = 0.19F;
  float damping = 1.4F;
  float rain = 0.0F;
  std::optional<float> horizon = std::nullopt;
  float swirl = 1.5F;
  float viscosity = 1.8F;
  float shards = 130.0F;
  bool brittle = false;
  float breeze = 1.0F;
  float toughness = 1.0F;
  float fray = 1.0F;
  float sheen = 1.0F;

  bool operator==(const Settings&) const = default;
};

/// The `LayerId` of each input texture, or 0 if it is unset or has not loaded.
struct Textures {
  int mask = 0;

  bool operator==(const Textures&) const = default;
};
inline constexpr std::size_t kTextureCount = 1;

/// The valid range for each `set_parameter` index. A negative value unsets an optional parameter.
inline constexpr std::array<Range, 41> kParameterRanges{{
    {0.0F, 7.0F},
    {0.2F, 6.0F},
    {0.0F, 4.0F},
    {0.0F, 0.5F},
    {0.0F, 3.0F},
    {0.0F, 1.0F},
    {16.0F, 512.0F},
    {0.0F, 1.0F},
    {0.0F, 10.0F},
    {-1.0F, 1.0F},
    {0.0F, 4.0F},
    {0.0F, 1.0F},
    {0.0F, 2.0F},
    {-1.0F, 4.0F},
    {0.0F, 1.0F},
    {0.0F, 1.0F},
    {0.0F, 4.0F},
    {0.0F, 0.3F},
    {0.0F, 20.0F},
    {0.0F, 4.0F},
    {0.0F, 1.0F},
    {0.5F, 0.995F},
    {0.0F, 7.0F},
    {0.0F, 1.0F},
    {0.0F, 0.2F},
    {1.0F, 30.0F},
    {0.0F, 5.0F},
    {0.0F, 80.0F},
    {0.0F, 3.0F},
    {0.05F, 1.0F},
    {0.3F, 10.0F},
    {0.0F, 200.0F},
    {-1.0F, 1.0F},
    {0.0F, 3.0F},
    {0.2F, 10.0F},
    {20.0F, 300.0F},
    {0.0F, 1.0F},
    {0.0F, 4.0F},
    {0.2F, 10.0F},
    {0.0F, 2.0F},
    {0.0F, 4.0F},
}};

/// `value` must be within `kParameterRanges[index]`.
constexpr void set_parameter(Settings& settings, int index, float value) {
  switch (index) {
    case 0: settings.transition = TransitionName(static_cast<int>(value)); break;
    case 1: settings.duration = value; break;
    case 2: settings.strength = value; break;
    case 3: settings.radius = value; break;
    case 4: settings.light = value; break;
    case 5: settings.prism = value; break;
    case 6: settings.resolution = value; break;
    case 7: settings.view = View(static_cast<int>(value)); break;
    case 8: settings.heal = value; break;
    case 9: settings.reveal_threshold = value < 0 ? std::nullopt : std::optional(value); break;
    case 10: settings.scroll_force = value; break;
    case 11: settings.shadow = value; break;
    case 12: settings.glint = value; break;
    case 13: settings.gravity = value < 0 ? std::nullopt : std::optional(value); break;
    case 14: settings.floor = value > 0.5F; break;
    case 15: settings.motion = Motion(static_cast<int>(value)); break;
    case 16: settings.travel = value; break;
    case 17: settings.gap = value; break;
    case 18: settings.tilt = value; break;
    case 19: settings.shading = Shading(static_cast<int>(value)); break;
    case 20: settings.brush = Brush(static_cast<int>(value)); break;
    case 21: settings.persistence = value; break;
    case 22: settings.spread = value; break;
    case 23: settings.surface = Surface(static_cast<int>(value)); break;
    case 24: settings.wave_height = value; break;
    case 25: settings.wave_density = value; break;
    case 26: settings.wave_speed = value; break;
    case 27: settings.lean = value; break;
    case 28: settings.inertia = value; break;
    case 29: settings.ring_speed = value; break;
    case 30: settings.damping = value; break;
    case 31: settings.rain = value; break;
    case 32: settings.horizon = value < 0 ? std::nullopt : std::optional(value); break;
    case 33: settings.swirl = value; break;
    case 34: settings.viscosity = value; break;
    case 35: settings.shards = value; break;
    case 36: settings.brittle = value > 0.5F; break;
    case 37: settings.breeze = value; break;
    case 38: settings.toughness = value; break;
    case 39: settings.fray = value; break;
    case 40: settings.sheen = value; break;
    default: break;
  }
}

constexpr Settings make_default_preset() {
  Settings settings;
  return settings;
}

constexpr Settings make_classic_preset() {
  Settings settings;
  settings.duration = 1.3666667F;
  settings.radius = 0.0F;
  settings.resolution = 128.0F;
  settings.shadow = 0.0F;
  settings.glint = 0.0F;
  settings.motion = Motion::kLinear;
  settings.gap = 0.0F;
  settings.tilt = 0.0F;
  settings.shading = Shading::kGloss;
  settings.brush = Brush::kCone;
  settings.persistence = 0.968F;
  settings.spread = 1.0F;
  settings.surface = Surface::kGrey;
  settings.wave_height = 0.1F;
  settings.wave_density = 15.0F;
  settings.lean = 55.0F;
  settings.inertia = 0.0F;
  return settings;
}

constexpr Settings make_shatter_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kSlice};
  settings.duration = 3.2F;
  settings.shadow = 0.65F;
  settings.glint = 1.6F;
  settings.gravity = 1.0F;
  settings.travel = 0.7F;
  settings.gap = 0.036F;
  settings.tilt = 2.2F;
  settings.brittle = true;
  return settings;
}

constexpr Settings make_subtle_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kStir};
  settings.transition = TransitionName::kFade;
  settings.strength = 0.19F;
  settings.radius = 0.3F;
  settings.light = 0.3F;
  return settings;
}

constexpr Settings make_prism_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kStir};
  settings.strength = 1.3F;
  settings.radius = 0.2F;
  settings.prism = 0.9F;
  settings.shading = Shading::kNone;
  settings.persistence = 0.955F;
  return settings;
}

constexpr Settings make_chrome_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kStir};
  settings.radius = 0.11F;
  settings.shading = Shading::kMetal;
  settings.persistence = 0.985F;
  settings.spread = 2.0F;
  return settings;
}

constexpr Settings make_silk_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kRipple, EffectName::kWater};
  settings.light = 0.7F;
  settings.wave_height = 0.055F;
  settings.wave_density = 6.5F;
  settings.wave_speed = 0.7F;
  settings.lean = 22.0F;
  return settings;
}

constexpr Settings make_pond_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kWater};
  settings.strength = 1.2F;
  settings.light = 1.15F;
  settings.ring_speed = 0.17F;
  settings.damping = 0.7F;
  return settings;
}

constexpr Settings make_rain_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kWater};
  settings.strength = 0.7F;
  settings.damping = 2.0F;
  settings.rain = 9.0F;
  return settings;
}

constexpr Settings make_lake_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kWater};
  settings.radius = 0.08F;
  settings.light = 1.3F;
  settings.ring_speed = 0.125F;
  settings.damping = 1.6F;
  settings.rain = 22.0F;
  settings.horizon = 0.5F;
  return settings;
}

constexpr Settings make_marble_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kFluid};
  settings.radius = 0.21F;
  settings.resolution = 170.0F;
  settings.heal = 0.0F;
  settings.swirl = 0.5F;
  settings.viscosity = 1.7F;
  return settings;
}

constexpr Settings make_smoke_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kFluid};
  settings.radius = 0.17F;
  settings.prism = 0.1F;
  settings.resolution = 170.0F;
  settings.heal = 0.6F;
  settings.swirl = 2.6F;
  settings.viscosity = 0.6F;
  return settings;
}

constexpr Settings make_melt_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kFluid};
  settings.radius = 0.26F;
  settings.heal = 0.7F;
  settings.swirl = 0.6F;
  settings.viscosity = 1.3F;
  return settings;
}

constexpr Settings make_peek_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kReveal};
  settings.radius = 0.2F;
  settings.heal = 3.0F;
  return settings;
}

constexpr Settings make_ink_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kReveal, EffectName::kFluid};
  settings.radius = 0.085F;
  settings.heal = 0.5F;
  settings.swirl = 0.8F;
  settings.viscosity = 1.0F;
  return settings;
}

constexpr Settings make_scratch_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kReveal};
  settings.strength = 0.3F;
  settings.radius = 0.07F;
  settings.heal = 0.0F;
  return settings;
}

constexpr Settings make_smash_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kGlass};
  settings.transition = TransitionName::kGlass;
  settings.duration = 1.8F;
  settings.strength = 1.3F;
  settings.prism = 0.08F;
  settings.shards = 170.0F;
  return settings;
}

constexpr Settings make_rubble_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kGlass};
  settings.heal = 0.6F;
  settings.floor = true;
  settings.shards = 90.0F;
  return settings;
}

constexpr Settings make_weightless_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kGlass};
  settings.strength = 0.45F;
  settings.prism = 0.2F;
  settings.heal = 4.0F;
  settings.gravity = 0.0F;
  return settings;
}

constexpr Settings make_chop_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kSlice};
  settings.gravity = 1.0F;
  settings.floor = true;
  settings.gap = 0.028F;
  return settings;
}

constexpr Settings make_curtain_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kCloth};
  settings.breeze = 1.5F;
  settings.toughness = 10.0F;
  settings.sheen = 2.4F;
  return settings;
}

constexpr Settings make_linen_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kCloth};
  settings.heal = 0.6F;
  settings.breeze = 0.8F;
  settings.toughness = 0.5F;
  settings.fray = 1.6F;
  settings.sheen = 0.3F;
  return settings;
}

constexpr Settings make_ribbons_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kCloth, EffectName::kSlice};
  settings.heal = 0.4F;
  settings.breeze = 1.3F;
  return settings;
}

constexpr Settings make_sweep_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kStir};
  settings.transition = TransitionName::kStir;
  settings.duration = 0.9F;
  return settings;
}

constexpr Settings make_splash_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kWater};
  settings.transition = TransitionName::kWater;
  settings.duration = 1.8F;
  return settings;
}

constexpr Settings make_pour_preset() {
  Settings settings;
  settings.effect = EffectList{EffectName::kFluid};
  settings.transition = TransitionName::kFluid;
  settings.duration = 2.2F;
  return settings;
}

constexpr Settings make_poster_preset() {
  Settings settings;
  settings.effect = EffectList{};
  settings.transition = TransitionName::kTear;
  settings.duration = 1.6F;
  return settings;
}

struct Preset {
  const char* name;
  Settings settings;
};

inline constexpr std::array kPresets{
    Preset{"default", make_default_preset()},
    Preset{"classic", make_classic_preset()},
    Preset{"shatter", make_shatter_preset()},
    Preset{"subtle", make_subtle_preset()},
    Preset{"prism", make_prism_preset()},
    Preset{"chrome", make_chrome_preset()},
    Preset{"silk", make_silk_preset()},
    Preset{"pond", make_pond_preset()},
    Preset{"rain", make_rain_preset()},
    Preset{"lake", make_lake_preset()},
    Preset{"marble", make_marble_preset()},
    Preset{"smoke", make_smoke_preset()},
    Preset{"melt", make_melt_preset()},
    Preset{"peek", make_peek_preset()},
    Preset{"ink", make_ink_preset()},
    Preset{"scratch", make_scratch_preset()},
    Preset{"smash", make_smash_preset()},
    Preset{"rubble", make_rubble_preset()},
    Preset{"weightless", make_weightless_preset()},
    Preset{"chop", make_chop_preset()},
    Preset{"curtain", make_curtain_preset()},
    Preset{"linen", make_linen_preset()},
    Preset{"ribbons", make_ribbons_preset()},
    Preset{"sweep", make_sweep_preset()},
    Preset{"splash", make_splash_preset()},
    Preset{"pour", make_pour_preset()},
    Preset{"poster", make_poster_preset()},
};

}  // namespace swish
