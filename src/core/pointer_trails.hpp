#pragma once

#include <array>
#include <vector>

#include "core/input.hpp"

namespace swish {

inline constexpr int kMaxStrokePoints = 10000;

/// Resamples pointer events, which arrive at any rate, and scripted strokes to one movement per tick each.
class PointerTrails {
 public:
  /// The first sample of a pointer sets its position and produces no movement.
  void add_sample(int pointer_id, glm::vec2 position, double time);
  void end_trail(int pointer_id);
  /// Plays `path` at up to `max_step` pixels per tick. Returns false if `kMaxPointers` strokes are already
  /// playing.
  bool play_stroke(std::vector<glm::vec2> path, float max_step);
  void clear();
  /// Scales the strokes by `factor` after the image was resized.
  void rescale(glm::vec2 factor);

  [[nodiscard]] bool has_pending_movements() const;
  /// Appends the movements up to scene time `time`, at most 2 * `kMaxPointers`.
  void take_movements(double time, std::vector<Movement>& movements);

 private:
  struct Sample {
    glm::vec2 position{0};
    double time = 0;
  };

  struct Trail {
    [[nodiscard]] bool is_free() const { return ended && queued_count == 0; }
    glm::vec2 resample_position(double time);

    std::array<Sample, 32> queue{};
    int queued_count = 0;
    Sample last_consumed;
    glm::vec2 position{0};
    /// The product of the `rescale` factors since the newest sample.
    glm::vec2 scale_since_sample{1};
    int pointer_id = 0;
    bool ended = true;
  };

  struct Stroke {
    std::vector<glm::vec2> path;
    glm::vec2 position;
    float max_step;
    std::size_t next_index;
  };

  std::array<Trail, kMaxPointers> trails_{};
  std::vector<Stroke> strokes_;
};

}  // namespace swish
