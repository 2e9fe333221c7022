#pragma once

#include <vector>

#include "core/registry.hpp"

namespace swish {

struct Playback {
  LayerId from;
  LayerId to;
  int direction;
  float progress;
  /// 1 for forward playback, -1 for reverse playback, and 0 while scrubbing.
  float rate;
  std::unique_ptr<Transition> transition;
  /// The part of a release velocity that exceeds the configured speed, in progress per second. It decays.
  float excess_velocity = 0;

  [[nodiscard]] LayerId get_destination() const { return rate < 0 ? from : to; }
};

/// The running transitions, oldest first. An interrupted transition continues as the `from` image of the next
/// one, which keeps the output continuous.
class PlaybackQueue {
 public:
  PlaybackQueue(Host& host, const Registry& registry) : host_(host), registry_(registry) {}

  /// Starts a transition. A scrubbed transition resumes from its current progress.
  void play_transition(LayerId from, LayerId to, const TransitionStart& start);
  void scrub_transition(LayerId from, LayerId to, float signed_progress, std::optional<Movement> drag);
  void set_velocity(float signed_velocity);
  /// Recreates the scrubbed transition, if any, if the settings, its factory or the aspect ratio changed.
  /// Other resizes keep it, because a new transition may have to simulate up to its progress again.
  void update_scrubbed_transition(bool settings_changed);
  void clear() { entries_.clear(); }
  void advance_frame(float seconds);

  /// Creates the configured transition, or `kFallbackTransition` under reduced motion or until its module has
  /// loaded.
  [[nodiscard]] std::unique_ptr<Transition> create_transition(const TransitionStart& start) const;
  [[nodiscard]] bool is_scrubbing() const { return !entries_.empty() && entries_.back().rate == 0; }
  [[nodiscard]] std::span<const Playback> get_entries() const { return entries_; }

 private:
  [[nodiscard]] Registry::TransitionFactory find_factory() const;
  void create_scrubbed_transition();

  Host& host_;
  const Registry& registry_;
  std::vector<Playback> entries_;
  /// The arguments, the factory and the aspect scale with which the scrubbed transition was created.
  TransitionStart scrubbed_start_;
  Registry::TransitionFactory scrubbed_factory_ = nullptr;
  glm::vec2 scrubbed_aspect_scale_{1};
};

}  // namespace swish
