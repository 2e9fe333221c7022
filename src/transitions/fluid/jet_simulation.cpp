#include "transitions/fluid/jet_simulation.hpp"

#include <glm/gtc/constants.hpp>

namespace swish {
namespace {

constexpr float kResolution = 128;
constexpr int kFrameCount = 40;
constexpr int kTicksPerFrame = 3;
constexpr int kJetCount = 5;
constexpr int kJetTickCount = 22;

constexpr Settings make_ink_settings() {
  Settings settings;
  settings.radius = 0.27F;
  settings.swirl = 1.2F;
  settings.viscosity = 0.25F;
  settings.heal = 0;
  return settings;
}

}  // namespace

JetSimulation::JetSimulation(glm::vec2 image_size, const TransitionStart& start)
    : fluid_(compute_square_grid_size(image_size, kResolution), image_size, 0) {
  Random random(start.seed);
  const auto direction = static_cast<float>(start.direction);
  const glm::vec2 origin = start.origin * image_size;
  const float first_heading = random.sample_uniform(0, glm::two_pi<float>());
  for (int jet = 0; jet < kJetCount; ++jet) {
    // Jets aim at points around the image, so that none is blocked by a wall next to the origin.
    const float angle = first_heading + (static_cast<float>(jet) + random.sample_uniform(-0.25F, 0.25F)) *
                                            glm::two_pi<float>() / kJetCount;
    const glm::vec2 delta =
        image_size * (0.5F + 0.46F * glm::vec2(direction * std::cos(angle), std::sin(angle))) - origin;
    const float turn_rate = direction * random.sample_uniform(0.008F, 0.03F);
    const float heading = std::atan2(delta.y, delta.x);
    const float speed = glm::length(delta) * random.sample_uniform(0.55F, 0.8F) / kJetTickCount;
    jets_.push_back({origin + delta * 0.02F, heading - turn_rate * kJetTickCount / 2, turn_rate, speed,
                     static_cast<int>(random.sample_uniform(0, 16))});
    // A second jet starts later and farther out, between two of the first, to add vortices at the ink's
    // front.
    const glm::vec2 second_delta =
        image_size * (0.5F + 0.46F * glm::vec2(direction * std::cos(angle + 0.6F), std::sin(angle + 0.6F))) -
        origin;
    jets_.push_back({origin + second_delta * 0.35F, std::atan2(second_delta.y, second_delta.x), -turn_rate,
                     glm::length(second_delta) * 0.55F / kJetTickCount,
                     static_cast<int>(random.sample_uniform(28, 48))});
  }
  frames_.reserve(kFrameCount + 1);
  frames_.push_back(fluid_.get_offset());
}

void JetSimulation::record_frame() {
  std::vector<Movement> movements;
  for (int step = 0; step < kTicksPerFrame; ++step, ++tick_) {
    movements.clear();
    for (Jet& jet : jets_) {
      if (tick_ < jet.first_tick || tick_ >= jet.first_tick + kJetTickCount) continue;
      const glm::vec2 from = jet.position;
      jet.heading += jet.turn_rate;
      jet.position += glm::vec2(std::cos(jet.heading), std::sin(jet.heading)) * jet.speed;
      movements.push_back({from, jet.position});
    }
    fluid_.tick(make_ink_settings(), movements);
  }
  frames_.push_back(fluid_.get_offset());
}

FieldImage JetSimulation::get_offsets(float progress) {
  const float position = std::clamp(progress, 0.F, 1.F) * kFrameCount;
  const std::size_t frame = std::min(static_cast<int>(position), kFrameCount - 1);
  while (frames_.size() < frame + 2) record_frame();
  return {frames_[frame],
          frames_[frame + 1],
          position - static_cast<float>(frame),
          {{0, 0}, count_tiles(get_grid_size())}};
}

}  // namespace swish
