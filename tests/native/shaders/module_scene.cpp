#include "module_scene.hpp"

#include <format>

#include "generated/modules.hpp"

namespace swish::test {
namespace {

constexpr LayerId kNextLayer = 2;
constexpr LayerId kInputLayer = 3;

constexpr std::array<std::pair<ShaderName, UserShader>, kShaderCount> kUserShaders{{
    {ShaderName::kCustomEffect,
     {1, "vec4 effect(vec2 uv) { return mix(getPicture(uv + getField(uv)), getNext(uv), hover); }"}},
    {ShaderName::kCustomTransition,
     {2, "vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }"}},
    {ShaderName::kCustomVertex,
     {3,
      "vec3 displaceVertex(vec3 p, vec2 uv) { return p + vec3(getField(uv), getPicture(uv).r - "
      "getNext(uv).g); }"}},
}};

/// GoogleTest rejects the hyphen that a keyword may have.
std::string format_test_name(const char* keyword, const char* kind) {
  std::string name = std::format("{}_{}", keyword, kind);
  std::ranges::replace(name, '-', '_');
  return name;
}

/// Has opaque, translucent and transparent regions.
glm::vec4 sample_translucent_pattern(glm::vec2 uv) {
  return sample_wave_pattern(uv) * std::clamp(5 - 6 * uv.x * uv.y, 0.F, 1.F);
}

/// Binds `layer` to every input texture of every manifest.
Textures bind_textures(LayerId layer) {
  std::array<LayerId, sizeof(Textures) / sizeof(LayerId)> layers{};
  layers.fill(layer);
  return std::bit_cast<Textures>(layers);
}

}  // namespace

std::vector<ModuleSelection> list_single_modules() {
  std::vector<ModuleSelection> selections;
  selections.reserve(kEffectTraits.size() + kTransitionKeywords.size());
  for (const EffectTraits& traits : kEffectTraits)
    selections.push_back({format_test_name(traits.keyword, "effect"), make_default_settings({traits.name})});
  for (std::size_t i = 0; i < kTransitionKeywords.size(); ++i) {
    Settings settings = make_default_settings({});
    settings.transition = static_cast<TransitionName>(i);
    selections.push_back({format_test_name(kTransitionKeywords[i], "transition"), settings, true});
  }
  return selections;
}

std::vector<ModuleSelection> list_effect_pairs() {
  std::vector<ModuleSelection> selections;
  for (std::size_t i = 0; i < kEffectTraits.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      selections.push_back({std::format("{}_and_{}", kEffectTraits[j].keyword, kEffectTraits[i].keyword),
                            make_default_settings({kEffectTraits[j].name, kEffectTraits[i].name})});
    }
  }
  return selections;
}

ModuleSelection select_all_effects() {
  EffectList effects;
  for (const EffectTraits& traits : kEffectTraits) effects.set(traits.name, true);
  return {"all_effects", make_default_settings(effects)};
}

std::vector<Dimension> list_dimensions() {
  constexpr int kMaxKeywordCount = 16;
  std::vector<Dimension> dimensions{
      {[](Configuration& configuration) { configuration.has_input_textures = true; }},
      {[](Configuration& configuration) { configuration.has_user_shaders = false; }},
  };
  for (int index = 0; index < std::ssize(kParameterRanges); ++index) {
    const auto [min, max] = kParameterRanges[index];
    std::vector<float> values{min, max};
    for (int value = 1; min == 0 && max <= kMaxKeywordCount && static_cast<float>(value) < max; ++value)
      values.push_back(static_cast<float>(value));
    Dimension& dimension = dimensions.emplace_back();
    for (const float value : values) {
      dimension.emplace_back(
          [=](Configuration& configuration) { set_parameter(configuration.settings, index, value); });
    }
  }
  return dimensions;
}

ModuleScene::ModuleScene(Device& device, const ModuleSelection& selection, const Layout& layout,
                         std::uint32_t seed)
    : selection_(selection), random_(seed), fixture_(selection.settings, layout.viewport, 60, seed) {
  fixture_.layout = layout;
  apply_configuration({selection.settings});
  renderer_.emplace(device, fixture_, sample_translucent_pattern);
}

void ModuleScene::apply_configuration(const Configuration& configuration) {
  fixture_.settings = configuration.settings;
  fixture_.settings.effect = selection_.settings.effect;
  fixture_.settings.transition = selection_.settings.transition;
  for (const auto& [name, shader] : kUserShaders)
    fixture_.scene.set_user_shader(name, configuration.has_user_shaders ? shader : UserShader{});
  fixture_.scene.set_layers(
      {.next = kNextLayer,
       .textures = bind_textures(configuration.has_input_textures ? kInputLayer : kNoLayer)});
  fixture_.configure();
}

void ModuleScene::draw_configuration(const Configuration& configuration) {
  apply_configuration(configuration);
  if (configuration.has_input_textures) renderer_->upload_layer(kInputLayer, sample_wave_pattern);
  renderer_->draw_frame();
}

void ModuleScene::play() {
  renderer_->upload_layer(kNextLayer, sample_wave_pattern);
  if (selection_.is_transition) return play_transition();
  play_gestures();
}

void ModuleScene::play_transition() {
  for (const float progress : {1e-6F, 0.02F, 0.999999F, random_.sample_uniform(0.7F, 1), 0.5F, 0.3F}) {
    fixture_.scene.scrub_transition(kImageLayer, kNextLayer, progress);
    advance_and_draw(1);
  }
}

void ModuleScene::play_gestures() {
  const glm::vec2 size = fixture_.layout.viewport;
  const auto sample_position = [&](float min, float max) {
    return size * (min + sample_point(random_, glm::vec2(max - min)));
  };
  advance_and_draw(1);
  for (std::size_t index = 0; index < kActionRanges.size(); ++index) {
    std::array<float, kMaxValueCount> values{};
    for (float& value : values) value = random_.sample_uniform(0.2F, 0.8F);
    fixture_.perform_action({static_cast<ActionName>(index), values});
  }
  for (const int frame_count : {1, 6, 12}) advance_and_draw(frame_count);

  const glm::vec2 start = sample_position(0.2F, 0.4F);
  const glm::vec2 end = sample_position(0.7F, 1.1F);
  fixture_.swipe(start, start);
  advance_and_draw(2);
  fixture_.send_pointer(PointerPhase::kDown, start);
  advance_and_draw(1);
  fixture_.move_pointer(start, end, 0.15);
  advance_and_draw(1);
  fixture_.send_pointer(PointerPhase::kUp, end);
  advance_and_draw(4);

  // This drag stays pressed, so that overlays are drawn.
  fixture_.send_pointer(PointerPhase::kDown, end);
  fixture_.move_pointer(end, start, 0.05);
  advance_and_draw(1);
}

void ModuleScene::advance_and_draw(int frame_count) {
  fixture_.advance_frames(frame_count);
  renderer_->draw_frame();
}

}  // namespace swish::test
