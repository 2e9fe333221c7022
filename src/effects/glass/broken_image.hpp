#pragma once

#include "core/collision_limiter.hpp"
#include "effects/glass/piece_set.hpp"
#include "effects/glass/shard_batch.hpp"

namespace swish::glass {

/// One image, from its first impact or cut until it is intact again or has disappeared.
///
///     kCracked -> kFalling <-> kAtRest -> kReassembling -> kFadingCracks -> kFinished
///
/// An outgoing slide does not reassemble. It falls out of view, stays as a pile, or fades out.
class BrokenImage {
 public:
  enum class Phase : std::uint8_t { kCracked, kFalling, kAtRest, kReassembling, kFadingCracks, kFinished };

  explicit BrokenImage(Host& host);

  /// Points are in uv.
  BreakResult apply_impact(glm::vec2 point);
  BreakResult cut_along_line(glm::vec2 from, glm::vec2 to);
  bool begin_drag(int pointer, glm::vec2 point);
  void update_drag(int pointer, glm::vec2 point) {
    pieces_.update_drag(pointer, point * pieces_.get_pane_size());
  }
  bool end_drag(int pointer) { return pieces_.end_drag(pointer); }
  [[nodiscard]] bool contains_point(glm::vec2 point) const {
    return pieces_.find_piece(point * pieces_.get_pane_size()).has_value();
  }
  [[nodiscard]] bool intersects_segment(glm::vec2 from, glm::vec2 to) const {
    return pieces_.intersects_segment(from * pieces_.get_pane_size(), to * pieces_.get_pane_size());
  }

  /// Ends `kCracked`. `outgoing_layer` is this image's layer if the slideshow navigated, otherwise
  /// `kNoLayer`.
  void release_pieces(LayerId outgoing_layer);
  void begin_repair();
  /// Makes this the outgoing image of `layer`. Its pieces fall through the floor and fade out.
  void discard_pieces(LayerId layer);
  void fade_out() { is_fading_ = true; }
  /// Applies changed settings and a changed aspect ratio.
  void configure();
  void tick(CollisionLimiter& collisions);
  void draw(RenderContext& context, ShardBatch& batch) const;

  [[nodiscard]] Phase get_phase() const { return phase_; }
  [[nodiscard]] float get_phase_seconds() const { return phase_seconds_; }
  [[nodiscard]] bool is_moving() const;
  /// Whether pieces have left their positions in the pane.
  [[nodiscard]] bool has_gaps() const { return phase_ >= Phase::kFalling && phase_ <= Phase::kReassembling; }
  [[nodiscard]] float compute_uncovered_fraction() const;
  /// Returns the event for the last impact that broke a piece.
  [[nodiscard]] events::Fracture get_last_fracture() const { return last_fracture_; }
  [[nodiscard]] LayerId get_outgoing_layer() const { return outgoing_layer_; }
  [[nodiscard]] const PieceSet& get_pieces() const { return pieces_; }

 private:
  struct ActiveBurst {
    SplinterBurst burst;
    float seconds = 0;
  };

  void set_phase(Phase phase);
  /// Restarts the simulation after an impact, cut or drag on pieces that were at rest or reassembling.
  void resume_falling();
  void update_pane_size();
  void tick_falling(CollisionLimiter& collisions);
  void tick_at_rest();
  void emit_splinters(glm::vec2 point, int count);
  [[nodiscard]] float get_gravity() const { return host_.get_settings().gravity.value_or(1) * kGravity; }
  [[nodiscard]] CrackAppearance get_crack_appearance(float seconds_since_tick) const;

  Host& host_;
  Random random_;
  PieceSet pieces_;
  Phase phase_ = Phase::kCracked;
  float phase_seconds_ = 0;
  LayerId outgoing_layer_ = kNoLayer;
  /// Set if an impact, and not a cut, first broke the image.
  std::optional<glm::vec2> impact_point_;
  events::Fracture last_fracture_;
  std::vector<ActiveBurst> bursts_;
  float simulated_gravity_ = 0;
  bool is_fading_ = false;
  /// A value above 1 delays the fade.
  float opacity_ = 1;
};

}  // namespace swish::glass
