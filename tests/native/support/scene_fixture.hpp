#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <glm/glm.hpp>
#include <limits>

#include "core/field_effect.hpp"
#include "core/scene.hpp"
#include "hosts/resolve_passes.hpp"

namespace swish::test {

inline constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline constexpr LayerId kImageLayer = 1;

const Registry& get_full_registry();
Settings make_classic_settings(EffectList effects);
/// Returns the default settings with `effects` enabled. Tests must not depend on the default values.
Settings make_default_settings(EffectList effects);
/// Sets each parameter to one end of its range, or to a uniform sample within it.
Settings make_random_settings(Random& random);
glm::vec2 sample_point(Random& random, glm::vec2 size);
int sample_index(Random& random, int count);

/// A scene with a simulated frame clock and simulated pointer input.
struct SceneFixture {
  explicit SceneFixture(const Settings& initial_settings, glm::vec2 viewport = {400, 300},
                        double frames_per_second = 60, std::uint32_t seed = 1,
                        const Registry& registry = get_full_registry());

  /// Applies `settings`, `layout` and `conditions` to the scene.
  void configure() { scene.configure(settings, resolve_passes(settings), layout, conditions); }
  void resize(glm::vec2 viewport);
  /// Enables navigation, with these neighbor layers.
  void set_neighbors(LayerId next, LayerId previous = kNoLayer);
  void send_pointer(PointerPhase phase, glm::vec2 position, int pointer_id = 0) {
    scene.handle_pointer(pointer_id, phase, position, time);
  }
  void perform_action(const Action& action) { scene.perform_action(action, time); }
  /// Presses, moves and releases the pointer, all at the current time.
  void swipe(glm::vec2 from, glm::vec2 to);
  void cancel_pointers();
  /// Drains the event queue, and returns the events of one type.
  template <class Payload>
  std::vector<Payload> take_events() {
    std::vector<Payload> payloads;
    while (const std::optional<Event> event = scene.take_event()) {
      if (const auto payload = event->get_if<Payload>()) payloads.push_back(*payload);
    }
    return payloads;
  }
  /// The effect `name` must be enabled.
  template <class EffectType>
  EffectType& get_effect(EffectName name) const {
    return dynamic_cast<EffectType&>(*scene.get_pipeline().find_effect(name));
  }
  void advance_frames(int count);
  void advance_seconds(double seconds);
  /// Moves the pointer along `path`, a function of the elapsed seconds, with one event per frame.
  void follow_path(const std::function<glm::vec2(double)>& path, double seconds);
  void move_pointer(glm::vec2 from, glm::vec2 to, double seconds);
  void replay_recording(double seconds);
  [[nodiscard]] bool advance_until_idle(double timeout_seconds);

  Settings settings;
  Layout layout;
  Conditions conditions;
  Scene scene;
  double frame_rate;
  double time = 1000;
  std::function<void()> after_frame = [] {};
};

void for_each_cell(glm::ivec2 grid_size, const std::function<void(int, int)>& visit);
void tick_field(Field& field, const Settings& settings, Movement movement);
void tick_without_input(Field& field, const Settings& settings, int ticks = 1);

/// Returns the values that the shader would sample from `field`.
std::vector<float> read_field_values(const Field& field, float blend = 1);
/// Returns infinity if any value is not finite.
float get_max_abs(std::span<const float> values);
/// Returns infinity if the lengths differ.
float get_max_difference(std::span<const float> a, std::span<const float> b);

testing::AssertionResult is_near(glm::vec2 actual, glm::vec2 expected, float tolerance);

}  // namespace swish::test
