#include "core/pointer_trails.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/clock.hpp"

namespace swish {

void PointerTrails::add_sample(int pointer_id, glm::vec2 position, double time) {
  auto trail = std::ranges::find_if(
      trails_, [pointer_id](const Trail& other) { return !other.ended && other.pointer_id == pointer_id; });
  if (trail == trails_.end()) {
    trail = std::ranges::find_if(trails_, &Trail::is_free);
    if (trail == trails_.end()) return;
    *trail = {
        .last_consumed = {position, time}, .position = position, .pointer_id = pointer_id, .ended = false};
  }
  trail->scale_since_sample = {1, 1};
  // A full queue overwrites its newest sample: the path loses a vertex, but its end point stays correct.
  trail->queued_count = std::min(trail->queued_count + 1, static_cast<int>(trail->queue.size()));
  trail->queue[trail->queued_count - 1] = {position, time};
}

void PointerTrails::end_trail(int pointer_id) {
  for (Trail& trail : trails_) trail.ended |= trail.pointer_id == pointer_id;
}

bool PointerTrails::play_stroke(std::vector<glm::vec2> path, float max_step) {
  if (strokes_.size() == kMaxPointers) return false;
  if (path.size() < 2) return true;
  const glm::vec2 start = path.front();
  strokes_.push_back({std::move(path), start, max_step, 1});
  return true;
}

void PointerTrails::clear() {
  trails_ = {};
  strokes_.clear();
}

void PointerTrails::rescale(glm::vec2 factor) {
  // A large resize can move a pointer far across the image, so its trail restarts to avoid a spurious
  // movement. The trail continues through small ones, which an animation makes between any two samples.
  constexpr float kMaxTrailScale = 1.2F;
  for (Trail& trail : trails_) {
    trail.scale_since_sample *= factor;
    if (!is_within_factor(trail.scale_since_sample, glm::vec2(1), kMaxTrailScale)) trail = {};
  }
  for (Stroke& stroke : strokes_) {
    stroke.position *= factor;
    stroke.max_step *= compute_mean_side(factor);
    for (glm::vec2& point : stroke.path) point *= factor;
  }
}

bool PointerTrails::has_pending_movements() const {
  return !strokes_.empty() ||
         std::ranges::any_of(trails_, [](const Trail& trail) { return trail.queued_count > 0; });
}

glm::vec2 PointerTrails::Trail::resample_position(double time) {
  // A longer gap between samples means that the pointer stopped, not that its sample rate is low.
  constexpr double kMaxSampleGapSeconds = 0.05;
  const auto end = queue.begin() + queued_count;
  const auto first_future = std::find_if(
      queue.begin(), end, [=](const Sample& sample) { return sample.time > time + Clock::kEpsilonSeconds; });
  Sample earlier = last_consumed;
  if (first_future != queue.begin()) {
    if (first_future - queue.begin() > 1) earlier = *(first_future - 2);
    last_consumed = *(first_future - 1);
    queued_count = static_cast<int>(std::copy(first_future, end, queue.begin()) - queue.begin());
  }
  // Whether the next sample has arrived depends on the display's refresh rate. Without it, the position is
  // extrapolated at constant velocity, which gives nearly the same result and adds no latency.
  const Sample& other = queued_count > 0 ? queue[0] : earlier;
  const double gap = other.time - last_consumed.time;
  const double elapsed = time - last_consumed.time;
  if (std::abs(gap) > kMaxSampleGapSeconds || elapsed <= Clock::kEpsilonSeconds || elapsed > std::abs(gap))
    return last_consumed.position;
  return glm::mix(last_consumed.position, other.position, static_cast<float>(elapsed / gap));
}

void PointerTrails::take_movements(double time, std::vector<Movement>& movements) {
  const auto move_to = [&movements](glm::vec2& position, glm::vec2 next_position) {
    constexpr float kMinMovementPixels = 1e-3F;
    if (glm::distance(position, next_position) > kMinMovementPixels)
      movements.push_back({position, next_position});
    position = next_position;
  };
  for (Trail& trail : trails_) {
    if (trail.queued_count > 0) move_to(trail.position, trail.resample_position(time));
  }
  for (Stroke& stroke : strokes_) {
    const glm::vec2 target = stroke.path[stroke.next_index];
    const float step_count = std::ceil(glm::distance(stroke.position, target) / stroke.max_step);
    if (step_count <= 1) ++stroke.next_index;
    move_to(stroke.position, step_count <= 1 ? target : glm::mix(stroke.position, target, 1 / step_count));
  }
  std::erase_if(strokes_, [](const Stroke& stroke) { return stroke.next_index == stroke.path.size(); });
}

}  // namespace swish
