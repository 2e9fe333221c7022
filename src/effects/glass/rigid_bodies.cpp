#include "effects/glass/rigid_bodies.hpp"

#include <box2d/box2d.h>

#include <glm/common.hpp>
#include <utility>

namespace swish::glass {
namespace {

/// Box2D's tolerances are in meters. At this scale they are under one pixel, and its maximum speed is 6 pane
/// sizes per second.
constexpr float kUnitsPerMeter = 50;
constexpr int kVelocityIterations = 4;
constexpr int kPositionIterations = 2;
/// Far more than a body moves in one step, which prevents tunneling.
constexpr float kWallThickness = kPaneSize;
constexpr float kMinBodyThickness = 3;
constexpr std::uintptr_t kGroundedTag = 1;
/// A body's mass is this plus the square root of its area in square meters.
constexpr float kBaseMass = 0.5F;

b2Vec2 convert_to_meters(glm::vec2 v) { return {v.x / kUnitsPerMeter, v.y / kUnitsPerMeter}; }
glm::vec2 convert_to_pane_units(b2Vec2 v) { return glm::vec2(v.x, v.y) * kUnitsPerMeter; }

b2PolygonShape make_shape(const Shard& shard, float scale) {
  std::array<b2Vec2, kMaxVertexCount> vertices{};
  glm::vec2 lower_bound{0};
  glm::vec2 upper_bound{0};
  const Pose frame{shard.longest_edge_direction};
  for (std::size_t i = 0; i < shard.outline.size(); ++i) {
    const glm::vec2 offset = (shard.outline[i] - shard.center) * scale;
    vertices[i] = convert_to_meters(offset);
    lower_bound = glm::min(lower_bound, frame.inverse().rotate_vector(offset));
    upper_bound = glm::max(upper_bound, frame.inverse().rotate_vector(offset));
  }
  b2PolygonShape shape;
  const glm::vec2 extent = upper_bound - lower_bound;
  if (std::min(extent.x, extent.y) >= kMinBodyThickness) {
    shape.Set(vertices.data(), static_cast<int>(shard.outline.size()));
  } else {
    // Box2D would weld the vertices of a thinner polygon together.
    const b2Vec2 half_extent = convert_to_meters(glm::max(extent, kMinBodyThickness) / 2.F);
    shape.SetAsBox(half_extent.x, half_extent.y,
                   convert_to_meters(frame.rotate_vector(lower_bound + upper_bound) / 2.F),
                   std::atan2(shard.longest_edge_direction.y, shard.longest_edge_direction.x));
  }
  return shape;
}

bool touches_grounded_body(b2Body* body) {
  for (const b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next) {
    if (edge->contact->IsTouching() && edge->other->GetUserData().pointer == kGroundedTag) return true;
  }
  return false;
}

}  // namespace

struct RigidBodies::CollisionListener final : b2ContactListener {
  // Box2D calls this before it solves the contact, so the velocities are those before the collision.
  void BeginContact(b2Contact* contact) override {
    b2Body* a = contact->GetFixtureA()->GetBody();
    b2Body* b = contact->GetFixtureB()->GetBody();
    if (!Body(a).is_grounded() && !Body(b).is_grounded()) return;
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    const b2Vec2 point = manifold.points[0];
    const b2Vec2 velocity_a = a->GetLinearVelocityFromWorldPoint(point);
    const b2Vec2 velocity_b = b->GetLinearVelocityFromWorldPoint(point);
    const float mass = (velocity_a.LengthSquared() > velocity_b.LengthSquared() ? a : b)->GetMass();
    collisions.push_back({convert_to_pane_units(point),
                          b2Dot(velocity_a - velocity_b, manifold.normal) * kUnitsPerMeter,
                          std::max(mass - kBaseMass, 0.F) * kUnitsPerMeter});
  }

  std::vector<Collision> collisions;
};

BodyState Body::get_state() const {
  return {convert_to_pane_units(body_->GetPosition()), body_->GetAngle(),
          convert_to_pane_units(body_->GetLinearVelocity()), body_->GetAngularVelocity()};
}

bool Body::is_grounded() const { return body_->GetUserData().pointer == kGroundedTag; }

void Body::add_velocity(glm::vec2 velocity, float angular_velocity) {
  body_->SetGravityScale(1);
  body_->SetLinearVelocity(body_->GetLinearVelocity() + convert_to_meters(velocity));
  body_->SetAngularVelocity(body_->GetAngularVelocity() + angular_velocity);
}

void Body::pull_toward(glm::vec2 local_point, glm::vec2 target) {
  constexpr float kStiffness = 24;
  constexpr float kMaxSpeed = 4 * kPaneSize / kUnitsPerMeter;
  const b2Vec2 point = body_->GetWorldPoint(convert_to_meters(local_point));
  b2Vec2 target_velocity = kStiffness * (convert_to_meters(target) - point);
  target_velocity *= kMaxSpeed / std::max(target_velocity.Length(), kMaxSpeed);

  // Solves for the impulse that gives the dragged point `target_velocity`. Angular damping limits swinging.
  body_->SetAngularVelocity(body_->GetAngularVelocity() * 0.85F);
  const b2Vec2 arm = point - body_->GetWorldCenter();
  const float inverse_mass = 1 / body_->GetMass();
  const float inverse_inertia = 1 / body_->GetInertia();
  const b2Mat22 response(inverse_mass + inverse_inertia * arm.y * arm.y, -inverse_inertia * arm.x * arm.y,
                         -inverse_inertia * arm.x * arm.y, inverse_mass + inverse_inertia * arm.x * arm.x);
  body_->ApplyLinearImpulse(response.Solve(target_velocity - body_->GetLinearVelocityFromWorldPoint(point)),
                            point, true);
  body_->SetGravityScale(1);
}

void Body::destroy_body() {
  body_->GetWorld()->DestroyBody(body_);
  body_ = nullptr;
}

RigidBodies::RigidBodies(glm::vec2 pane_size, bool has_floor)
    : pane_size_(pane_size),
      has_floor_(has_floor),
      listener_(std::make_unique<CollisionListener>()),
      world_(std::make_unique<b2World>(b2Vec2(0, 0))) {
  // Thick walls prevent tunneling at far less cost than continuous collision detection. The caller detects
  // rest.
  world_->SetContinuousPhysics(false);
  world_->SetAllowSleeping(false);
  if (!has_floor) return;
  world_->SetContactListener(listener_.get());

  const auto add_static_box = [&](glm::vec2 lower_bound, glm::vec2 upper_bound, float friction,
                                  std::uintptr_t tag) {
    b2BodyDef body;
    body.position = convert_to_meters((lower_bound + upper_bound) / 2.F);
    body.userData.pointer = tag;
    b2PolygonShape shape;
    const b2Vec2 half_extent = convert_to_meters((upper_bound - lower_bound) / 2.F);
    shape.SetAsBox(half_extent.x, half_extent.y);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.friction = friction;
    fixture.filter.categoryBits = 0xFFFF;
    world_->CreateBody(&body)->CreateFixture(&fixture);
  };
  const glm::vec2 outer = pane_size + kWallThickness;
  const glm::vec2 corner = glm::vec2(0, -kCeilingHeight) - kWallThickness;
  add_static_box({corner.x, pane_size.y}, outer, 0.5F, kGroundedTag);
  add_static_box(corner, {outer.x, -kCeilingHeight}, 0, 0);
  add_static_box(corner, {0, outer.y}, 0, 0);
  add_static_box({pane_size.x, corner.y}, outer, 0, 0);
}

RigidBodies::~RigidBodies() = default;

std::span<const Collision> RigidBodies::get_collisions() const { return listener_->collisions; }

void RigidBodies::remove_floor() {
  has_floor_ = false;
  for (b2Body* next = world_->GetBodyList(); next != nullptr;) {
    b2Body* body = std::exchange(next, next->GetNext());
    body->GetUserData().pointer = 0;
    if (body->GetType() == b2_staticBody) world_->DestroyBody(body);
  }
}

Body RigidBodies::add_body(const Shard& shard, float scale, int layer, const BodyState& state) {
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = convert_to_meters(state.position);
  definition.angle = state.angle;
  definition.linearVelocity = convert_to_meters(state.velocity);
  definition.angularVelocity = state.angular_velocity;
  definition.gravityScale = 0;
  b2Body* body = world_->CreateBody(&definition);

  const b2PolygonShape shape = make_shape(shard, scale);
  b2MassData mass{};
  shape.ComputeMass(&mass, 1);
  b2FixtureDef fixture;
  fixture.shape = &shape;
  // Small pieces get a higher density, because the solver is unstable at mass ratios of around 1000.
  fixture.density = (kBaseMass + std::sqrt(mass.mass)) / mass.mass;
  fixture.friction = 0.25F;
  fixture.restitution = 0.18F;
  fixture.restitutionThreshold = 0.4F * kPaneSize / kUnitsPerMeter;
  fixture.filter.categoryBits = fixture.filter.maskBits = 1U << layer;
  body->CreateFixture(&fixture);
  return Body(body);
}

void RigidBodies::step_simulation(float gravity, float ground_damping) {
  constexpr float kAirDamping = 0.1F;
  for (b2Body* body = world_->GetBodyList(); body != nullptr; body = body->GetNext()) {
    if (body->GetType() != b2_dynamicBody) continue;
    // A fast body counts as airborne, so that two bodies that fall in contact are not grounded.
    const bool is_slow = body->GetLinearVelocity().Length() < 0.5F * kPaneSize / kUnitsPerMeter;
    const bool grounded = is_slow && touches_grounded_body(body);
    body->GetUserData().pointer = grounded ? kGroundedTag : 0;
    // Without gravity, only damping can bring a body to rest.
    const float damping = grounded || gravity == 0 ? ground_damping : kAirDamping;
    body->SetLinearDamping(damping);
    body->SetAngularDamping(2 * damping);
  }
  world_->SetGravity(convert_to_meters({0, gravity}));
  listener_->collisions.clear();
  world_->Step(kTickSeconds, kVelocityIterations, kPositionIterations);
  for (b2Body* body = world_->GetBodyList(); body != nullptr; body = body->GetNext()) {
    if (body->GetType() == b2_dynamicBody) clamp_body_to_walls(body);
  }
}

glm::vec2 RigidBodies::clamp_to_walls(glm::vec2 point) const {
  return has_floor_ ? glm::clamp(point, {0, -kCeilingHeight}, pane_size_) : point;
}

/// A fast or compressed body can penetrate a wall before the solver stops it.
void RigidBodies::clamp_body_to_walls(b2Body* body) const {
  const glm::vec2 position = convert_to_pane_units(body->GetPosition());
  if (clamp_to_walls(position) != position)
    body->SetTransform(convert_to_meters(clamp_to_walls(position)), body->GetAngle());
}

float RigidBodies::compute_energy(float gravity) const {
  float total = 0;
  for (const b2Body* body = world_->GetBodyList(); body != nullptr; body = body->GetNext()) {
    const float height = convert_to_meters(pane_size_).y - body->GetWorldCenter().y;
    const float angular_velocity = body->GetAngularVelocity();
    total +=
        body->GetMass() * (body->GetLinearVelocity().LengthSquared() / 2 + gravity / kUnitsPerMeter * height);
    total += body->GetInertia() * angular_velocity * angular_velocity / 2;
  }
  return total;
}

}  // namespace swish::glass
