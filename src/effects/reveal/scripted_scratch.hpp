#pragma once

#include "core/host.hpp"
#include "effects/reveal/reveal_field.hpp"

namespace swish {

/// The zigzag strokes with which a keyboard user scratches a card. Each one removes the topmost fifth, or
/// more, of the area that the mask lets open.
class ScriptedScratch {
 public:
  /// Queues one stroke, which starts after the earlier ones.
  void queue_stroke() { queued_count_ = std::min(queued_count_ + 1, kStrokesPerCard); }
  /// Appends one tick of the current stroke to `movements`.
  void take_movements(const Host& host, const RevealField& field, std::vector<Movement>& movements);
  [[nodiscard]] bool is_playing() const { return queued_count_ > 0; }

 private:
  static constexpr int kStrokesPerCard = 5;

  /// Selects the rectangle of the next stroke. Returns false if nothing is covered.
  bool plan_stroke(const Host& host, const RevealField& field);
  /// `position` runs from 0 to `segment_count_`. The result is in uv.
  [[nodiscard]] glm::vec2 get_point(float position) const;

  /// The number of unfinished strokes, including the current one.
  int queued_count_ = 0;
  int elapsed_ticks_ = 0;
  /// The rectangle that the current stroke fills, in uv.
  glm::vec2 lower_bound_{0};
  glm::vec2 upper_bound_{0};
  float segment_count_ = 1;
};

}  // namespace swish
