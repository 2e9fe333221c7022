#pragma once

#include "effects/glass/piece.hpp"

namespace swish::glass {

/// The maximum number of pieces in one image.
inline constexpr std::size_t kMaxPieceCount = 500;

enum class BreakResult : std::uint8_t { kBroken, kMissed, kOverLimit };

/// The pieces of one image, which fall, collide and split.
class PieceSet {
 public:
  /// Starts with one piece that covers the whole image.
  PieceSet(glm::vec2 pane_size, std::uint32_t seed);

  /// Fractures the piece that is drawn at `point`, and pushes the pieces near it.
  BreakResult apply_impact(glm::vec2 point, const Settings& settings);
  BreakResult cut_along_line(Line line, const Settings& settings);
  /// Returns the index of the frontmost piece at `point`, or else of the closest one within `kHitTolerance`.
  [[nodiscard]] std::optional<std::size_t> find_piece(glm::vec2 point) const;
  [[nodiscard]] bool intersects_segment(glm::vec2 from, glm::vec2 to) const;

  bool begin_drag(int pointer, glm::vec2 point);
  void update_drag(int pointer, glm::vec2 point);
  /// Returns whether `pointer` was dragging a piece.
  bool end_drag(int pointer);
  [[nodiscard]] bool is_dragged() const;

  /// Creates a rigid body for each piece at its current pose.
  void create_bodies(bool has_floor);
  /// Restarts the simulation after the `floor` or `gravity` setting changed.
  void update_world(bool has_floor);
  /// Ends every drag and removes the floor, so that the pieces fall out of the pane.
  void drop_pieces();
  /// Stretches the pieces over `pane_size`, and rebuilds their bodies, if any, within its walls.
  void resize_pane(glm::vec2 pane_size);
  /// Runs one tick. Destroys the body of a piece that is over `bleed` outside the pane and cannot fall back.
  void step_simulation(float gravity, float bleed);
  /// Whether every piece is out of bounds or has stopped moving.
  [[nodiscard]] bool is_at_rest() const;
  [[nodiscard]] bool are_all_removed() const;
  /// Returns the fraction of the pane in which no piece is drawn.
  [[nodiscard]] float compute_uncovered_fraction() const;
  /// Returns false once `piece` is out of bounds.
  [[nodiscard]] bool is_present(const Piece& piece) const { return !world_ || piece.body; }

  /// Destroys all rigid bodies.
  void begin_reassembly();
  /// At a `progress` of 1, each piece has exactly its pose in the intact image.
  void set_reassembly_progress(float progress);

  [[nodiscard]] std::span<const Piece> get_all() const { return pieces_; }
  [[nodiscard]] glm::vec2 get_pane_size() const { return pane_size_; }
  [[nodiscard]] bool has_floor() const { return has_floor_; }
  [[nodiscard]] const RigidBodies* get_world() const { return world_.get(); }

 private:
  /// Replaces the piece at `index` with `parts`, which inherit its motion and are appended to `pieces_`.
  void replace_piece(std::size_t index, std::vector<Polygon> parts, bool is_glass);
  void launch_piece(Piece& piece, const Launch& launch);
  [[nodiscard]] bool is_out_of_bounds(const Piece& piece, float gravity, float bleed) const;
  [[nodiscard]] float get_body_scale() const;
  void reset_rest_timers();

  glm::vec2 pane_size_;
  Random random_;
  std::vector<Piece> pieces_;
  std::unique_ptr<RigidBodies> world_;
  bool has_floor_ = false;
  /// Input is an impact, a cut, a drag or a change of the world.
  float seconds_since_input_ = 0;
  float seconds_at_rest_ = 0;
};

}  // namespace swish::glass
