// Drops 300 shards into a pile, and prints the scene and the time of a step as JSON for
// bench/physics-glass.mjs.
#include <cstdio>
#include <string>

#include "effects/glass/fracture.hpp"
#include "effects/glass/launch.hpp"
#include "effects/glass/rigid_bodies.hpp"
#include "timing.hpp"

using namespace swish;
using namespace swish::glass;

namespace {

constexpr std::size_t kShardCount = 300;
constexpr int kStepCount = 180;
constexpr float kScale = 0.8F;

}  // namespace

/// Arguments: the seed, and the number of layers.
int main(int argc, char** argv) {
  if (argc != 3) return 2;
  Random random(std::stoi(argv[1]));
  const int layer_count = std::stoi(argv[2]);
  const glm::vec2 pane = compute_pane_size({16, 9});
  std::vector<Shard> shards;
  for (Polygon& outline :
       fracture_polygon({{0, 0}, {pane.x, 0}, pane, {0, pane.y}}, pane * 0.45F, 340, random))
    shards.emplace_back(std::move(outline), true, random);
  if (shards.size() < kShardCount) return 1;
  shards.erase(shards.begin(), shards.end() - kShardCount);

  // The first pass warms up the wasm JIT compiler.
  std::vector<double> step_seconds(kStepCount);
  float mean_y = 0;
  for (int pass = 0; pass < 2; ++pass) {
    RigidBodies world(pane, true);
    std::vector<Body> bodies;
    for (const Shard& shard : shards) {
      bodies.push_back(
          world.add_body(shard, kScale, static_cast<int>(bodies.size()) % layer_count, {shard.center}));
      bodies.back().add_velocity({0, 0}, 0);
    }
    for (double& duration : step_seconds) {
      const double start_seconds = bench::get_time_seconds();
      world.step_simulation(kGravity, 0.6F);
      duration = bench::get_time_seconds() - start_seconds;
    }
    mean_y = 0;
    for (const Body& body : bodies) mean_y += body.get_state().position.y / kShardCount;
  }

  std::printf(R"({"milliseconds":%f,"meanY":%f,"steps":%d,"gravity":%f,"width":%f,"height":%f,"outlines":[)",
              1000 * bench::compute_median(step_seconds), mean_y, kStepCount, kGravity, pane.x, pane.y);
  for (const Shard& shard : shards) {
    std::printf(&shard == shards.data() ? "[" : ",[");
    for (const glm::vec2& corner : shard.outline) {
      const glm::vec2 point = shard.center + (corner - shard.center) * kScale;
      std::printf(R"(%s{"x":%f,"y":%f})", &corner == shard.outline.data() ? "" : ",", point.x, point.y);
    }
    std::printf("]");
  }
  std::puts("]}");
}
