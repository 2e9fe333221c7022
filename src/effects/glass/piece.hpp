#pragma once

#include <optional>

#include "effects/glass/launch.hpp"
#include "effects/glass/rigid_bodies.hpp"

namespace swish::glass {

/// The distance outside a piece within which a pointer still hits it, in pane units.
inline constexpr float kHitTolerance = 8;

/// A simulated shard. Its rigid body moves in the image plane; tumbling and depth affect only rendering.
struct Piece {
  struct Drag {
    int pointer;
    /// Relative to the body's center, in the body's frame.
    glm::vec2 local_point;
    glm::vec2 pointer_offset;
    glm::vec2 target;
  };

  [[nodiscard]] Polygon compute_projected_outline() const;
  /// Maps a projected `point` to the intact image. Returns the shard's center if `point` is not on the piece.
  [[nodiscard]] glm::vec2 unproject_point(glm::vec2 point) const;
  /// Maps a projected `line` to the intact image. Returns no value if the piece is edge-on.
  [[nodiscard]] std::optional<Line> unproject_line(Line line) const;
  /// Returns the maximum projected distance of the outline from `pose.position`, for any rotation.
  [[nodiscard]] float compute_bounding_radius() const;

  /// Scales the shard and its poses by `factor`, after the pane's aspect ratio changed. `body` is unchanged.
  void stretch_geometry(glm::vec2 factor);

  /// Runs before a step: launches the piece when its delay expires, and applies the drag.
  void apply_forces();
  /// Runs after a step. `motion_scale` scales tumbling. In a pile, the scale converges to `pile_scale`.
  void update_pose(float motion_scale, std::optional<float> pile_scale);
  /// Whether the piece has moved by more than `tolerance` since this last returned true.
  bool has_moved(float tolerance);
  /// Releases the body, and removes whole revolutions from the pose so that reassembly need not undo them.
  void begin_reassembly();
  /// Interpolates from `reference_pose`, at a `progress` of 0, to the exact pose in the intact image, at 1.
  void set_reassembly_progress(float progress);

  Shard shard;
  ShardPose pose{shard.center};
  /// The pose in the previous tick.
  ShardPose previous_pose = pose;
  /// The pose when `has_moved` last returned true, or when reassembly began.
  ShardPose reference_pose = pose;
  Launch launch{};
  /// Seconds since the launch. It is negative during the launch delay.
  float flight_seconds = 0;
  /// Null before the pieces are released, and after the piece has left the viewport.
  Body body{};
  int layer = 0;
  /// The offset from the body to the drawn position. It decays, and hides the jump when a tumbling piece
  /// splits.
  glm::vec2 render_offset{0};
  std::optional<Drag> drag{};
};

}  // namespace swish::glass
