// Measures one tick of each field, and compares it with a scalar loop and with a memcpy of the same memory.
#include <cstdio>
#include <cstdlib>
#include <functional>

#include "effects/fluid/fluid_field.hpp"
#include "effects/stir/stir_field.hpp"
#include "effects/water/water_field.hpp"
#include "support/recorded_gesture.hpp"
#include "support/reference_stir.hpp"
#include "timing.hpp"

namespace swish::bench {
namespace {

constexpr glm::vec2 kBoxSize{1280, 720};
constexpr int kRecordedTickCount = static_cast<int>(test::kRecordedSeconds * kTicksPerSecond);

Movement get_recorded_movement(int tick) {
  return {test::sample_recorded_gesture(tick / kTicksPerSecond) * kBoxSize,
          test::sample_recorded_gesture((tick + 1) / kTicksPerSecond) * kBoxSize};
}

/// A run of `tick_count` calls of `tick`. `prepare` is called before each run and is not timed.
struct Job {
  int tick_count;
  std::function<void(int)> tick;
  std::function<void()> prepare = [] {};
};

/// Returns each job's microseconds per tick in its fastest run. The runs are interleaved, so that system load
/// affects all jobs equally.
std::vector<double> measure_jobs(const std::vector<Job>& jobs) {
  constexpr int kRunCount = 60;
  std::vector<double> min_microseconds(jobs.size(), 1e9);
  for (int run = 0; run < kRunCount; ++run) {
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      jobs[i].prepare();
      const double start_seconds = get_time_seconds();
      for (int tick = 0; tick < jobs[i].tick_count; ++tick) jobs[i].tick(tick);
      min_microseconds[i] =
          std::min(min_microseconds[i], (get_time_seconds() - start_seconds) * 1e6 / jobs[i].tick_count);
    }
  }
  return min_microseconds;
}

/// Returns a job that activates every tile before each run. It replays the recorded gesture for
/// `warm_up_ticks` before the run, and continues it during the run.
Job make_fully_active_job(Field& field, const Settings& settings, int warm_up_ticks = 0) {
  const auto replay_tick = [&field, settings](int step) {
    const Movement movement = get_recorded_movement(step);
    field.tick(settings, {&movement, 1});
  };
  const auto activate_all_tiles = [&field, settings, replay_tick, warm_up_ticks] {
    std::vector<Movement> movements;
    for (int y = 0; y <= static_cast<int>(kBoxSize.y); y += 80) {
      for (int x = 0; x <= static_cast<int>(kBoxSize.x); x += 80)
        movements.push_back({{x - 80, y - 60}, {x, y}});
    }
    field.tick(settings, movements);
    for (int step = 0; step < warm_up_ticks; ++step) replay_tick(step);
  };
  const auto tick = [replay_tick, warm_up_ticks](int step) { replay_tick(warm_up_ticks + step); };
  Job job{12, tick, activate_all_tiles};
  job.prepare();
  for (int step = 0; step < job.tick_count; ++step) tick(step);
  if (!TileSet::make_full(count_tiles(field.get_grid_size()))
           .get_difference(field.get_active_tiles())
           .empty()) {
    std::fputs("A field has inactive tiles in a benchmark that requires all tiles to be active.\n", stderr);
    std::exit(1);
  }
  return job;
}

void print_stir_row(int side) {
  const Settings settings = make_classic_preset();
  test::ReferenceStir<float> reference({side, side}, kBoxSize);
  StirField active({side, side}, kBoxSize);
  StirField stroked({side, side}, kBoxSize);
  std::vector<float> source(std::size_t{2} * side * side, 1);
  std::vector<float> copy(source.size());

  // Without a refill, the scalar loop's cells far from the stroke would decay to denormals, which are slow.
  const auto fill_reference = [&] { std::fill_n(&reference.at(0, 0), side * side, glm::vec2(0.4F, 0.3F)); };
  const auto tick_reference = [&](int step) {
    reference.tick(get_recorded_movement(step).from, get_recorded_movement(step).to);
  };
  const auto tick_stroked = [&](int step) {
    const Movement movement = get_recorded_movement(step);
    stroked.tick(settings, {&movement, 1});
  };
  const auto copy_field = [&](int) {
    std::memcpy(copy.data(), source.data(), source.size() * sizeof(float));
    std::swap(copy, source);
  };
  const std::vector<double> microseconds = measure_jobs({{4, tick_reference, fill_reference},
                                                         make_fully_active_job(active, settings),
                                                         {kRecordedTickCount, tick_stroked},
                                                         {12, copy_field}});
  std::printf("| %d | %.1f | %.1f | %.1fx | %.1f | %.0fx | %.1f |\n", side, microseconds[0], microseconds[1],
              microseconds[0] / microseconds[1], microseconds[2], microseconds[0] / microseconds[2],
              microseconds[3]);
}

template <class FieldType>
void print_field_row(const char* name, int side, int target_ratio, int warm_up_ticks = 0) {
  FieldType field({side, side}, kBoxSize);
  StirField stir({side, side}, kBoxSize);
  const std::vector<double> microseconds = measure_jobs(
      {make_fully_active_job(field, {}, warm_up_ticks), make_fully_active_job(stir, make_classic_preset())});
  std::printf("| %s | %d | %.1f | %.1f | %.1fx | %dx |\n", name, side, microseconds[0], microseconds[1],
              microseconds[0] / microseconds[1], target_ratio);
}

}  // namespace
}  // namespace swish::bench

int main() {
  using namespace swish::bench;
  std::puts(
      "Classic stir over 1280 x 720 px, in microseconds per tick.\n\n"
      "| Cells per side | Scalar loop | SIMD, all active | Gain (target 10x) | SIMD, ordinary stroke | Gain "
      "(target 40x) | memcpy |\n"
      "|---|---|---|---|---|---|---|");
  for (const int side : {128, 256, 512}) print_stir_row(side);
  std::puts(
      "\nWater and fluid with every cell active, in microseconds per tick.\n\n"
      "| Field | Cells per side | Tick | Stir tick | Ratio | Target, at most |\n"
      "|---|---|---|---|---|---|");
  // Water keeps oscillating behind a stroke. After the warm-up, only the full wake of one pointer still does.
  print_field_row<swish::WaterField>("water", 256, 3, 50);
  print_field_row<swish::FluidField>("fluid", 128, 15);
}
