#include "support/scene_fixture.hpp"

#include "support/recorded_gesture.hpp"

namespace swish::test {

const Registry& get_full_registry() {
  static const Registry registry = [] {
    Registry all;
    register_all(all);
    return all;
  }();
  return registry;
}

Settings make_classic_settings(EffectList effects) {
  Settings settings = make_classic_preset();
  settings.effect = effects;
  return settings;
}

Settings make_default_settings(EffectList effects) { return {.effect = effects}; }

Settings make_random_settings(Random& random) {
  Settings settings;
  for (const auto& [traits, rule] : std::views::zip(kEffectTraits, kPassRules))
    settings.effect.set(traits.name, rule.is_selectable && random.sample_uniform(0, 1) > 0.5F);
  int index = 0;
  for (const Range range : kParameterRanges) {
    const float span = range.max - range.min;
    set_parameter(
        settings, index++,
        std::clamp(random.sample_uniform(range.min - span / 2, range.max + span / 2), range.min, range.max));
  }
  return settings;
}

glm::vec2 sample_point(Random& random, glm::vec2 size) {
  return {random.sample_uniform(0, size.x), random.sample_uniform(0, size.y)};
}

int sample_index(Random& random, int count) {
  return std::min(static_cast<int>(random.sample_uniform(0, static_cast<float>(count))), count - 1);
}

SceneFixture::SceneFixture(const Settings& initial_settings, glm::vec2 viewport, double frames_per_second,
                           std::uint32_t seed, const Registry& registry)
    : settings(initial_settings), scene(registry, seed), frame_rate(frames_per_second) {
  resize(viewport);
  scene.show_layer(kImageLayer, 0, time);
}

void SceneFixture::resize(glm::vec2 viewport) {
  layout.viewport = viewport;
  layout.frame = {{0, 0}, viewport};
  configure();
}

void SceneFixture::set_neighbors(LayerId next, LayerId previous) {
  conditions.can_navigate = true;
  configure();
  scene.set_layers({.next = next, .previous = previous});
}

void SceneFixture::swipe(glm::vec2 from, glm::vec2 to) {
  send_pointer(PointerPhase::kDown, from);
  send_pointer(PointerPhase::kMove, to);
  send_pointer(PointerPhase::kUp, to);
  send_pointer(PointerPhase::kLeave, to);
}

void SceneFixture::cancel_pointers() {
  for (int pointer_id = 0; pointer_id <= 3 * kMaxPointers; ++pointer_id)
    send_pointer(PointerPhase::kCancel, {0, 0}, pointer_id);
}

void SceneFixture::advance_frames(int count) {
  scene.advance_to(time);
  for (int frame = 0; frame < count; ++frame) {
    time += 1 / frame_rate;
    scene.advance_to(time);
    after_frame();
  }
}

void SceneFixture::advance_seconds(double seconds) {
  advance_frames(static_cast<int>(std::lround(seconds * frame_rate)));
}

void SceneFixture::follow_path(const std::function<glm::vec2(double)>& path, double seconds) {
  send_pointer(PointerPhase::kMove, path(0));
  for (int frame = 1; frame <= std::lround(seconds * frame_rate); ++frame) {
    time += 1 / frame_rate;
    send_pointer(PointerPhase::kMove, path(frame / frame_rate));
    scene.advance_to(time);
    after_frame();
  }
}

void SceneFixture::move_pointer(glm::vec2 from, glm::vec2 to, double seconds) {
  follow_path([=](double t) { return glm::mix(from, to, static_cast<float>(t / seconds)); }, seconds);
}

void SceneFixture::replay_recording(double seconds) {
  follow_path([this](double t) { return sample_recorded_gesture(t) * layout.viewport; }, seconds);
}

bool SceneFixture::advance_until_idle(double timeout_seconds) {
  const double deadline = time + timeout_seconds;
  while (scene.is_moving() && time < deadline) advance_frames(1);
  return !scene.is_moving();
}

void for_each_cell(glm::ivec2 grid_size, const std::function<void(int, int)>& visit) {
  for (int y = 0; y < grid_size.y; ++y) {
    for (int x = 0; x < grid_size.x; ++x) visit(x, y);
  }
}

void tick_field(Field& field, const Settings& settings, Movement movement) {
  field.tick(settings, {&movement, 1});
}

void tick_without_input(Field& field, const Settings& settings, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) field.tick(settings, {});
}

std::vector<float> read_field_values(const Field& field, float blend) {
  const FieldImage image = field.get_field_image(blend);
  std::vector<float> values;
  for (std::size_t plane = 0; plane < image.current.size(); ++plane) {
    for_each_cell(field.get_grid_size(), [&](int x, int y) {
      values.push_back(glm::mix(*image.previous[plane].at(x, y), *image.current[plane].at(x, y), blend));
    });
  }
  return values;
}

float get_max_abs(std::span<const float> values) {
  float max_abs = 0;
  for (const float value : values)
    max_abs = std::isfinite(value) ? std::max(max_abs, std::abs(value)) : kInfinity;
  return max_abs;
}

float get_max_difference(std::span<const float> a, std::span<const float> b) {
  if (a.size() != b.size()) return kInfinity;
  std::vector<float> differences(a.size());
  std::transform(a.begin(), a.end(), b.begin(), differences.begin(), std::minus());
  return get_max_abs(differences);
}

testing::AssertionResult is_near(glm::vec2 actual, glm::vec2 expected, float tolerance) {
  if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ") is not within " << tolerance
                                     << " of (" << expected.x << ", " << expected.y << ")";
}

}  // namespace swish::test
