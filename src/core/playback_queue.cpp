#include "core/playback_queue.hpp"

#include <glm/common.hpp>

#include "generated/modules.hpp"

namespace swish {

Registry::TransitionFactory PlaybackQueue::find_factory() const {
  const Registry::TransitionFactory factory = registry_.find_factory(host_.get_settings().transition);
  const bool use_fallback = factory == nullptr || host_.get_conditions().reduced_motion;
  return use_fallback ? registry_.find_factory(kFallbackTransition) : factory;
}

std::unique_ptr<Transition> PlaybackQueue::create_transition(const TransitionStart& start) const {
  return find_factory()(host_, start);
}

void PlaybackQueue::play_transition(LayerId from, LayerId to, const TransitionStart& start) {
  constexpr std::size_t kMaxPlaybackCount = 4;
  if (!entries_.empty()) {
    Playback& last = entries_.back();
    const bool is_reversed = last.rate < 0;
    const int current_direction = is_reversed ? -last.direction : last.direction;
    if (last.get_destination() == from && to == (is_reversed ? last.to : last.from) &&
        start.direction != current_direction) {
      last.rate = is_reversed ? 1 : -1;
      return;
    }
    if (last.rate == 0) last.rate = 1;
  }
  if (from == to) return;
  if (entries_.size() == kMaxPlaybackCount) entries_.erase(entries_.begin());
  entries_.push_back({from, to, start.direction, 0, 1, create_transition(start)});
}

void PlaybackQueue::scrub_transition(LayerId from, LayerId to, float signed_progress,
                                     std::optional<Movement> drag) {
  const TransitionStart start{.origin = drag ? glm::clamp(drag->from, 0.F, 1.F) : glm::vec2(0.5F),
                              .drag_line = drag,
                              .direction = std::signbit(signed_progress) ? -1 : 1};
  if (!is_scrubbing() || start.direction != scrubbed_start_.direction ||
      start.origin != scrubbed_start_.origin) {
    entries_.clear();
    entries_.push_back({from, to, start.direction, 0, 0, nullptr});
    scrubbed_start_ = start;
    create_scrubbed_transition();
  }
  Playback& playback = entries_.back();
  playback.from = from;
  playback.to = to;
  playback.progress = std::abs(signed_progress);
  if (drag) playback.transition->follow_drag(*drag);
}

void PlaybackQueue::set_velocity(float signed_velocity) {
  constexpr float kMaxVelocity = 20;
  if (entries_.empty() || is_scrubbing() || std::isnan(signed_velocity)) return;
  Playback& playback = entries_.back();
  playback.excess_velocity =
      std::clamp(signed_velocity, -kMaxVelocity, kMaxVelocity) * static_cast<float>(playback.direction) -
      playback.rate / host_.get_settings().duration;
}

void PlaybackQueue::create_scrubbed_transition() {
  scrubbed_factory_ = find_factory();
  scrubbed_aspect_scale_ = compute_aspect_scale(host_.get_image_size());
  entries_.back().transition = create_transition(scrubbed_start_);
}

void PlaybackQueue::update_scrubbed_transition(bool settings_changed) {
  constexpr float kMaxStretch = 1.25F;
  if (!is_scrubbing()) return;
  if (settings_changed || find_factory() != scrubbed_factory_ ||
      !is_within_factor(compute_aspect_scale(host_.get_image_size()), scrubbed_aspect_scale_, kMaxStretch))
    create_scrubbed_transition();
}

void PlaybackQueue::advance_frame(float seconds) {
  // An interrupted transition plays faster, so that rapid navigation does not accumulate playbacks.
  constexpr float kInterruptedSpeed = 2.5F;
  constexpr float kProgressEpsilon = 1e-5F;
  // The excess velocity decays exponentially. Its exact integral is independent of the frame rate.
  constexpr float kVelocityDecaySeconds = 0.15F;
  const float decay = std::exp(-seconds / kVelocityDecaySeconds);
  for (Playback& playback : entries_) {
    playback.progress += playback.excess_velocity * kVelocityDecaySeconds * (1 - decay);
    playback.excess_velocity *= decay;
    const float speed = &playback == &entries_.back() ? 1 : kInterruptedSpeed;
    playback.progress += playback.rate * speed * seconds / host_.get_settings().duration;
  }
  std::erase_if(entries_, [](const Playback& playback) {
    return playback.rate > 0 ? playback.progress >= 1 - kProgressEpsilon
                             : playback.rate < 0 && playback.progress <= 0;
  });
}

}  // namespace swish
