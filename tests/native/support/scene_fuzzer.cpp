#include "support/scene_fuzzer.hpp"

namespace swish::test {

float SceneFuzzer::sample_number(float min, float max) {
  constexpr std::array kExtremeValues{kNaN, kInfinity, -kInfinity, 3e38F, -3e38F,
                                      1e9F, -1e5F,     1e-40F,     0.F,   1.F};
  return sample_one_in(25) ? kExtremeValues[sample_index(random_, kExtremeValues.size())]
                           : random_.sample_uniform(min, max);
}

double SceneFuzzer::sample_timestamp() { return fixture_.time + sample_number(-0.01F, 0.01F); }

void SceneFuzzer::run_random_step() {
  const int choice = sample_index(random_, 100);
  if (choice < 50) return send_random_pointer();
  if (choice < 59) return perform_random_action();
  if (choice < 67) return call_random_method();
  if (choice < 70) return reconfigure_scene();
  fixture_.time += sample_one_in(40) ? random_.sample_uniform(-2, 5) : random_.sample_uniform(0, 0.04F);
  fixture_.scene.advance_to(sample_timestamp());
}

void SceneFuzzer::send_random_pointer() {
  const int pointer = sample_index(random_, sample_one_in(5) ? 2 * kMaxPointers : 2);
  const auto phase =
      static_cast<PointerPhase>(sample_one_in(2) ? 0 : sample_index(random_, sample_one_in(2) ? 3 : 5));
  const glm::vec2 position = sample_uv() * fixture_.scene.get_layout().viewport;
  fixture_.scene.handle_pointer(pointer, phase, position, sample_timestamp());
}

void SceneFuzzer::perform_random_action() {
  Action action(static_cast<ActionName>(sample_index(random_, kActionRanges.size())), {});
  for (float& value : action.values)
    value = action.name == ActionName::kScroll ? sample_number(-300, 300) : sample_number(-0.2F, 1.2F);
  fixture_.scene.perform_action(action, sample_timestamp());
}

void SceneFuzzer::call_random_method() {
  Scene& scene = fixture_.scene;
  const std::array layers{sample_layer(), sample_layer(), sample_layer(), sample_layer()};
  const int direction = sample_index(random_, 3) - 1;
  switch (sample_index(random_, 8)) {
    case 0:
      return scene.play_stroke(std::array{sample_uv(), sample_uv(), sample_uv()});
    case 1:
    case 2:
      return scene.set_layers(
          {layers[0], layers[1], sample_one_in(3) ? layers[2] : 0, {sample_one_in(3) ? layers[3] : 0}});
    case 3:
      scene.show_layer(std::max(layers[0], kImageLayer), direction, sample_timestamp());
      if (sample_one_in(2)) scene.set_transition_velocity(sample_number(-5, 5));
      return;
    case 4:
      return scene.scrub_transition(
          layers[0], std::max(layers[1], kImageLayer), sample_number(-1.1F, 1.1F),
          sample_one_in(2) ? std::optional(Movement{sample_uv(), sample_uv()}) : std::nullopt);
    case 5:
      return scene.pause_clock();
    case 6:
      fixture_.conditions = {sample_one_in(2), sample_one_in(3), sample_one_in(2)};
      return fixture_.configure();
    default:
      fixture_.cancel_pointers();
  }
}

void SceneFuzzer::reconfigure_scene() {
  const int choice = sample_index(random_, 10);
  if (choice < 4) {
    fixture_.settings = make_random_settings(random_);
    // Large grids only add run time, so they are sampled rarely.
    if (!sample_one_in(30)) fixture_.settings.resolution = random_.sample_uniform(16, 48);
  } else if (choice < 8) {
    const glm::vec2 viewport{sample_number(0, 2000), sample_number(0, 2000)};
    fixture_.layout = {viewport,
                       {sample_uv() * 50.F, sample_one_in(2) ? viewport : sample_uv() * 2000.F},
                       sample_one_in(3) ? sample_number(0, 200) : 0};
  } else if (choice < 9) {
    std::vector<float> mask(std::size_t{kMaskSide} * kMaskSide);
    std::fill_n(mask.begin(), sample_one_in(3) ? 0 : sample_index(random_, kMaskSide * kMaskSide), 255.F);
    fixture_.scene.set_mask(mask);
  } else {
    fixture_.scene.reset();
  }
  fixture_.configure();
}

}  // namespace swish::test
