// Pins a hash of each simulation's output, frame by frame, so that a refactoring provably changes nothing.
// After an intended change to a simulation, copy the new hash from the failure message.
#include <format>

#include "support/draw_inputs.hpp"
#include "support/inspect.hpp"

namespace swish::test {
namespace {

struct Scenario {
  const char* name;
  Settings settings;
  void (*run)(SceneFixture&);
  const char* expected_hash;

  friend std::ostream& operator<<(std::ostream& stream, const Scenario& scenario) {
    return stream << scenario.name;
  }
};

/// 64-bit FNV-1a over the bits of floats.
class Hasher {
 public:
  void add_values(std::span<const float> values) {
    // Adding zero turns -0 into 0.
    for (const float value : values) state_ = (state_ ^ std::bit_cast<std::uint32_t>(value + 0.F)) * kPrime;
  }
  [[nodiscard]] std::string get_digest() const { return std::format("{:016x}", state_); }

 private:
  static constexpr std::uint64_t kPrime = 0x100000001b3;
  std::uint64_t state_ = 0xcbf29ce484222325;
};

constexpr LayerId kNextLayer = 2;
constexpr LayerId kPreviousLayer = 3;

void run_gestures(SceneFixture& fixture) {
  fixture.replay_recording(1);
  fixture.send_pointer(PointerPhase::kDown, {130, 110});
  fixture.move_pointer({130, 110}, {360, 290}, 0.4);
  fixture.send_pointer(PointerPhase::kUp, {360, 290});
  fixture.advance_seconds(0.3);
  fixture.swipe({250, 90}, {250, 90});
  fixture.advance_seconds(1.5);
}

void run_transition(SceneFixture& fixture) {
  fixture.scene.show_layer(kNextLayer, 1, fixture.time);
  fixture.advance_seconds(fixture.settings.duration);
}

/// Hashes the events that the draw inputs do not determine: cuts, navigations and a field's revealed
/// fraction.
void add_event(Hasher& hasher, const Event& event, const Settings& settings) {
  const float first_value = event.values[0];
  if (event.name == EventName::kSlice) hasher.add_values(std::span(event.values).first(4));
  if (event.name == EventName::kNavigate ||
      (event.name == EventName::kReveal && settings.effect.contains(EffectName::kReveal)))
    hasher.add_values(std::array{first_value, first_value, first_value, first_value});
}

/// Hashes the fields, vertices, camera matrices and events. Other uniforms only configure shaders.
std::string compute_hash(const Scenario& scenario) {
  SceneFixture fixture(scenario.settings);
  fixture.set_neighbors(kNextLayer, kPreviousLayer);
  Hasher hasher;
  std::size_t value_count = 0;
  fixture.after_frame = [&] {
    for_each_draw_input(fixture.scene, [&](const DrawInput& input) {
      if (input.kind == DrawInput::Kind::kUniform) return;
      hasher.add_values(input.values);
      value_count += std::ranges::count_if(input.values, [](float value) { return value != 0; });
    });
    while (const std::optional<Event> event = fixture.scene.take_event())
      add_event(hasher, *event, scenario.settings);
  };
  scenario.run(fixture);
  EXPECT_GT(value_count, 100U) << "The scenario must produce output to hash";
  return hasher.get_digest();
}

constexpr std::array kScenarios{
    Scenario{"slice", {.effect = kSlice}, run_gestures, "21558bd2ef0c4ada"},
    Scenario{"stir", {.effect = kStir}, run_gestures, "978fb98ba3e78b02"},
    Scenario{"ripple", {.effect = kRipple}, run_gestures, "83d40f8aada1cdc2"},
    Scenario{"water", {.effect = kWater}, run_gestures, "83bab6da36153e95"},
    Scenario{"fluid", {.effect = kFluid}, run_gestures, "56a52a018ab2c2c9"},
    Scenario{"reveal", {.effect = {EffectName::kReveal}}, run_gestures, "d7d3d6e5f2d921ee"},
    Scenario{"glass", {.effect = {EffectName::kGlass}}, run_gestures, "6db3dc0bde9023a8"},
    Scenario{"cloth", {.effect = {EffectName::kCloth}}, run_gestures, "eed15d63f1f2ef15"},
    Scenario{"classic_preset", make_classic_preset(), run_gestures, "cfdcef50a590cef3"},
    Scenario{"rain_preset", make_rain_preset(), run_gestures, "8edba3fab12b3e3d"},
    Scenario{"scratch_preset", make_scratch_preset(), run_gestures, "8cac97f507ce23b6"},
    Scenario{"rubble_preset", make_rubble_preset(), run_gestures, "a9d0d077490890a2"},
    Scenario{"chop_preset", make_chop_preset(), run_gestures, "462087299cae2d82"},
    Scenario{"ribbons_preset", make_ribbons_preset(), run_gestures, "daf784431351cfc9"},
    Scenario{"cut_transition",
             {.effect = {}, .transition = TransitionName::kCut},
             run_transition,
             "f048f4ad97f04137"},
    Scenario{"fluid_transition",
             {.effect = {}, .transition = TransitionName::kFluid},
             run_transition,
             "ff65c37ca941d08c"},
    Scenario{"glass_transition",
             {.effect = {}, .transition = TransitionName::kGlass},
             run_transition,
             "7d18acfc29215878"},
};

class SimulationHash : public testing::TestWithParam<Scenario> {};

TEST_P(SimulationHash, MatchesPinnedValue) { EXPECT_EQ(compute_hash(GetParam()), GetParam().expected_hash); }

INSTANTIATE_TEST_SUITE_P(, SimulationHash, testing::ValuesIn(kScenarios), testing::PrintToStringParamName());

}  // namespace
}  // namespace swish::test
