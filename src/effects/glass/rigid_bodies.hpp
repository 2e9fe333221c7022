#pragma once

#include <memory>
#include <span>

#include "effects/glass/shard.hpp"

class b2Body;
class b2World;

namespace swish::glass {

/// In pane units, radians and seconds.
struct BodyState {
  glm::vec2 position{0};
  float angle = 0;
  glm::vec2 velocity{0};
  float angular_velocity = 0;
};

/// The start of a contact with the floor, or with a body that the floor supports. In pane units and seconds.
struct Collision {
  glm::vec2 point;
  /// The approach speed along the contact's normal.
  float speed;
  /// The side of a square with the area of the falling body.
  float size;
};

/// A non-owning handle to a body in `RigidBodies`.
class Body {
 public:
  Body() = default;
  explicit Body(b2Body* body) : body_(body) {}
  explicit operator bool() const { return body_ != nullptr; }

  [[nodiscard]] BodyState get_state() const;
  /// Whether the floor supports the body, directly or through other bodies.
  [[nodiscard]] bool is_grounded() const;
  /// Gravity does not act on a body until the first call of this or of `pull_toward`.
  void add_velocity(glm::vec2 velocity, float angular_velocity);
  /// For one step, pulls `local_point`, an offset from the center in the body's frame, toward `target`.
  void pull_toward(glm::vec2 local_point, glm::vec2 target);
  void destroy_body();

 private:
  b2Body* body_ = nullptr;
};

/// A Box2D world of convex bodies that fall and collide.
class RigidBodies {
 public:
  /// The number of collision layers. A body collides only within its layer. In a single layer, the pieces of
  /// an image would interlock and not move.
  static constexpr int kLayerCount = 3;

  /// How far above the pane a piece can be thrown. It bounds the time until all pieces are at rest.
  static constexpr float kCeilingHeight = 0.8F * kPaneSize;

  /// `has_floor` adds a floor at the pane's lower edge, a wall at each side and a ceiling at
  /// `kCeilingHeight`.
  RigidBodies(glm::vec2 pane_size, bool has_floor);
  ~RigidBodies();

  /// Returns the closest point to `point` inside the walls, or `point` itself if there are no walls.
  [[nodiscard]] glm::vec2 clamp_to_walls(glm::vec2 point) const;
  /// The body's shape is the outline of `shard`, scaled by `scale` about its center.
  Body add_body(const Shard& shard, float scale, int layer, const BodyState& state);
  /// Runs one tick. `ground_damping` is the fraction of their speed that grounded bodies lose per second.
  void step_simulation(float gravity, float ground_damping);
  /// Returns the collisions of the last step.
  [[nodiscard]] std::span<const Collision> get_collisions() const;
  /// Removes the floor, the walls and the ceiling. The bodies keep their motion.
  void remove_floor();
  /// Returns the kinetic plus the potential energy, with heights measured from the pane's lower edge.
  [[nodiscard]] float compute_energy(float gravity) const;

 private:
  struct CollisionListener;

  void clamp_body_to_walls(b2Body* body) const;

  glm::vec2 pane_size_;
  bool has_floor_;
  std::unique_ptr<CollisionListener> listener_;
  std::unique_ptr<b2World> world_;
};

}  // namespace swish::glass
