// Measures the default cloth during a drag, and prints the scene and the times as JSON for physics-cloth.mjs.
#include <cstdio>
#include <numeric>

#include "effects/cloth/cloth_mesh.hpp"
#include "timing.hpp"

namespace swish::bench {
namespace {

constexpr glm::vec2 kSize{4 / 3.F, 3 / 4.F};
constexpr int kTickCount = 90;
constexpr int kRunCount = 10;

double compute_mean_milliseconds(const std::vector<double>& seconds) {
  return std::accumulate(seconds.begin(), seconds.end(), 0.0) * 1e3 / kTickCount;
}

/// Prints one drag as a JSON object, followed by `suffix`. `from` and `to` are UV coordinates.
void print_drag(const char* name, glm::vec2 from, glm::vec2 to, const char* suffix) {
  // The runs are identical, so each tick uses its minimum time, which system load affects least.
  std::vector<double> tick_seconds(kTickCount, 1e9);
  std::vector<double> mesh_seconds(kTickCount, 1e9);
  cloth::ClothMesh mesh;
  std::size_t cuts = 0;
  for (int run = 0; run < kRunCount; ++run) {
    cloth::Cloth cloth(kSize, 1);
    cloth.begin_drag(from * kSize);
    for (int tick = 1; tick <= kTickCount; ++tick) {
      const double start_seconds = get_time_seconds();
      cloth.set_drag_target((from + (to - from) * (static_cast<float>(tick) / kTickCount)) * kSize);
      cloth.tick({});
      const double tick_end_seconds = get_time_seconds();
      mesh.build_triangles(cloth, 1, 1e-3F);
      tick_seconds[tick - 1] = std::min(tick_seconds[tick - 1], tick_end_seconds - start_seconds);
      mesh_seconds[tick - 1] = std::min(mesh_seconds[tick - 1], get_time_seconds() - tick_end_seconds);
    }
    cuts = cloth.get_grid().get_cut_links().size();
  }
  std::printf(R"({"name": "%s", "from": [%f, %f], "to": [%f, %f], "cuts": %zu, "tick": %f, "mesh": %f}%s)",
              name, from.x, from.y, to.x, to.y, cuts, compute_mean_milliseconds(tick_seconds),
              compute_mean_milliseconds(mesh_seconds), suffix);
}

}  // namespace
}  // namespace swish::bench

int main() {
  using namespace swish::bench;
  const swish::cloth::ClothGrid grid(kSize);
  std::printf(R"({"columns": %d, "rows": %d, "ticks": %d, "runs": %d, "drags": [)", grid.get_column_count(),
              grid.get_row_count(), kTickCount, kRunCount);
  print_drag("Folding a corner over", {0.9F, 0.9F}, {0.45F, 0.35F}, ",");
  print_drag("Tearing it down", {0.5F, 0.5F}, {0.55F, 1.3F}, "]}\n");
}
