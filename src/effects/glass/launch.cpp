#include "effects/glass/launch.hpp"

#include <glm/common.hpp>
#include <glm/gtc/constants.hpp>

namespace swish::glass {

Launch compute_launch(glm::vec2 impact_point, const Shard& shard, float strength, Random& random) {
  const glm::vec2 offset = (shard.center - impact_point) / kPaneSize;
  const float distance = std::max(glm::length(offset), 1e-3F);
  const float force = strength / (1 + 22 * distance * distance);
  const float inverse_inertia = 1 / (0.3F + shard.size / 70);
  const float side = random.sample_uniform(-1, 1) < 0 ? -1 : 1;

  Launch launch;
  launch.delay_seconds =
      kMaxLaunchDelaySeconds * glm::smoothstep(0.05F, 0.9F, distance) * random.sample_uniform(0.55F, 1);
  launch.velocity = offset / distance *
                    (force * random.sample_uniform(250, 750) + strength * random.sample_uniform(20, 110));
  launch.velocity.y -= force * random.sample_uniform(50, 330);
  launch.angular_velocity = random.sample_uniform(-2.2F, 2.2F) * inverse_inertia;
  launch.tumble_rate = side * random.sample_uniform(0.9F, 7) * inverse_inertia;
  launch.scale_rate = random.sample_uniform(-0.1F, 0.14F) + force * random.sample_uniform(0, 1.1F);
  return launch;
}

float compute_detachment(float seconds) { return glm::smoothstep(0.F, 0.2F, seconds); }

ShardPose compute_ballistic_pose(const Shard& shard, const Launch& launch, float gravity, float seconds) {
  const float flight_seconds = std::max(seconds - launch.delay_seconds, 0.F);
  return {shard.center + (launch.velocity + glm::vec2(0, gravity * flight_seconds / 2)) * flight_seconds,
          launch.angular_velocity * flight_seconds, launch.tumble_rate * flight_seconds,
          1 + launch.scale_rate * flight_seconds, compute_detachment(flight_seconds)};
}

SplinterBurst::SplinterBurst(glm::vec2 impact_point, int count, Random& random) {
  for (int i = 0; i < count; ++i) {
    const glm::vec2 outward = make_unit_vector(random.sample_uniform(0, glm::two_pi<float>()));
    const float radial_fraction = random.sample_uniform(0, 1);
    const glm::vec2 base = impact_point + outward * (8 + 130 * radial_fraction * radial_fraction);
    const glm::vec2 tip = outward * random.sample_uniform(3, 11);
    const glm::vec2 width = rotate_90(outward) * random.sample_uniform(1.5F, 4.5F);
    const Launch launch{0.2F * radial_fraction * radial_fraction,
                        outward * random.sample_uniform(120, 1100) - glm::vec2(0, 160),
                        random.sample_uniform(-14, 14), random.sample_uniform(9, 30),
                        random.sample_uniform(0, 0.8F)};
    splinters_.emplace_back(Shard({base, base + tip, base + width}, true, random), launch);
  }
}

}  // namespace swish::glass
