#pragma once

#include "support/scene_fixture.hpp"

namespace swish::test {

/// Applies seeded random operations to a fixture: every call that a page can make, with valid and extreme
/// values.
class SceneFuzzer {
 public:
  SceneFuzzer(SceneFixture& fixture, std::uint32_t seed) : fixture_(fixture), random_(seed) {}

  /// The fuzzer uses the layers from 1 to this ID.
  static constexpr LayerId kMaxLayerId = 4;

  void run_random_step();

 private:
  bool sample_one_in(int count) { return sample_index(random_, count) == 0; }
  float sample_number(float min, float max);
  glm::vec2 sample_uv() { return {sample_number(-0.2F, 1.2F), sample_number(-0.2F, 1.2F)}; }
  LayerId sample_layer() { return sample_index(random_, kMaxLayerId + 1); }
  double sample_timestamp();
  void send_random_pointer();
  void perform_random_action();
  void call_random_method();
  void reconfigure_scene();

  SceneFixture& fixture_;
  Random random_;
};

}  // namespace swish::test
