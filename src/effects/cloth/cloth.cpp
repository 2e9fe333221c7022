#include "effects/cloth/cloth.hpp"

#include <glm/geometric.hpp>
#include <numeric>

namespace swish::cloth {
namespace {

constexpr float kDamping = 0.012F;
/// The lifetime of detached cloth, and the time without input after which damping increases.
constexpr float kDetachedLifetimeSeconds = 1.5F;
constexpr float kSettleDelaySeconds = 1.7F;
constexpr float kTearFrayWidth = 0.028F;
/// At this `toughness` the cloth never tears.
constexpr float kUntearableToughness = 10;

}  // namespace

Cloth::Cloth(glm::vec2 size, std::uint32_t seed)
    : grid_(size), solver_(grid_), tear_propagator_(seed), anchors_(grid_.get_column_count()) {
  std::ranges::iota(anchors_, 0);
  restore_links();
  solver_.read_positions(positions_);
  previous_positions_ = positions_;
}

void Cloth::restore_links() {
  grid_ = ClothGrid(grid_.get_size());
  tear_propagator_.clear();
  lifetimes_.assign(grid_.get_node_count(), kDetachedLifetimeSeconds);
  update_constraints();
}

void Cloth::update_constraints() {
  processed_cut_count_ = grid_.get_cut_links().size();
  seconds_since_damage_ = 0;
  solver_.update_links(grid_);
  grid_.compute_distances(anchors_, rail_distances_);
  solver_.set_rail_tethers(rail_distances_);
  detached_fraction_ =
      static_cast<float>(std::ranges::count(rail_distances_, kUnreachable)) / grid_.get_node_count();
  if (!drag_) return;
  drag_->update_distances(grid_);
  solver_.set_drag_tethers(drag_->get_distances(), drag_->get_position());
}

void Cloth::wake_up() {
  seconds_since_input_ = 0;
  if (state_ == State::kFlat || state_ == State::kTornAtRest) state_ = State::kMoving;
}

void Cloth::apply_wind(glm::vec2 point, float radius, glm::vec2 pointer_delta, float force) {
  constexpr float kMaxWindSpeed = 2;
  if (state_ == State::kHealing) return;
  wake_up();
  const glm::vec2 wind =
      pointer_delta *
      (force * std::min(1 / kTickSeconds, kMaxWindSpeed / (glm::length(pointer_delta) + 1e-9F)));
  // The square root lets a slow pointer cause flutter too.
  const float speed = std::sqrt(glm::length(wind) * force);
  solver_.apply_wind(point, radius, speed * 0.21F, {wind * 0.025F, speed * 0.05F});
}

bool Cloth::is_severely_torn() const {
  const bool has_long_tear =
      static_cast<int>(grid_.get_cut_links().size()) > grid_.get_column_count() * 3 / 4;
  return state_ == State::kMoving && (detached_fraction_ > 0.2F || (has_long_tear && !drag_));
}

std::optional<int> Cloth::find_node_at(glm::vec2 view_point) const {
  const float radius = glm::length(grid_.get_spacing());
  std::optional<int> best_node;
  float best_score = -kUnreachable;
  const glm::vec3 eye = get_eye_position(grid_.get_size());
  for (int node = 0; node < grid_.get_node_count(); ++node) {
    const glm::vec3 point = positions_[node];
    const glm::vec2 projected = project_point(point, eye);
    const float x = projected.x - view_point.x;
    const float y = projected.y - view_point.y;
    if (x * x + y * y > radius * radius || get_opacity(node) < 1) continue;
    // The score prefers the nearest node of the frontmost layer.
    const float score = point.z - 2 * std::sqrt(x * x + y * y);
    if (score > best_score) best_node = node;
    best_score = std::max(best_score, score);
  }
  return best_node;
}

std::optional<glm::vec2> Cloth::pick_rest_position(glm::vec2 view_point) const {
  return find_node_at(view_point).transform([&](int node) {
    return grid_[node].rest_position + view_point -
           project_point(positions_[node], get_eye_position(grid_.get_size()));
  });
}

bool Cloth::begin_drag(glm::vec2 view_point) {
  const std::optional<int> node = find_node_at(view_point);
  if (!node) return false;
  drag_.emplace(grid_, *node, positions_[*node], view_point);
  wake_up();
  update_constraints();
  return true;
}

void Cloth::set_drag_target(glm::vec2 view_point) {
  if (drag_) drag_->set_target(view_point);
}

bool Cloth::cut_along_line(glm::vec2 from, glm::vec2 to) {
  if (glm::distance(from, to) < 1e-5F) return false;
  if (state_ == State::kHealing) {
    state_ = State::kMoving;
    restore_links();
  }
  const glm::vec2 direction = glm::normalize(to - from);
  const glm::vec2 midpoint = from + direction * glm::dot(grid_.get_size() / 2.F - from, direction);
  const glm::vec2 extent = direction * glm::length(grid_.get_size());
  grid_.cut_segment({midpoint - extent, midpoint + extent}, 0);
  if (grid_.get_cut_links().size() == processed_cut_count_) return false;
  wake_up();
  update_constraints();
  // Wind along the cut drags the cloth and separates the two sides, so that a vertical cut opens too.
  const glm::vec2 normal(-direction.y, direction.x);
  for (int sample = -8; sample <= 8; ++sample) {
    const float along = static_cast<float>(sample) / 16;
    for (const float side : {-1.F, 1.F}) {
      solver_.apply_wind(midpoint + extent * along + normal * (side * 0.13F), 0.2F, 0.6F,
                         {normal * (side * 0.55F) + direction * 0.15F, 0.25F + 0.2F * side});
    }
  }
  return true;
}

void Cloth::detach_from_rail(glm::vec2 velocity) {
  if (state_ == State::kHealing) restore_links();
  state_ = State::kFalling;
  anchors_.clear();
  update_constraints();
  const float diagonal = glm::length(grid_.get_size());
  solver_.apply_wind({grid_.get_size().x / 2, 0}, 1.5F * diagonal, 0.9F, {velocity, 0.35F});
}

void Cloth::update_tears(const Parameters& parameters) {
  // The drag distance beyond the tether length that starts a tear, at a `toughness` of 1.
  constexpr float kTearThreshold = 0.16F;
  if (drag_) {
    const Tension tension = drag_->advance_position(grid_, anchors_);
    if (parameters.toughness < kUntearableToughness)
      tear_propagator_.apply_tension(grid_, drag_->get_distances(), tension,
                                     kTearThreshold * parameters.toughness);
    seconds_since_input_ = 0;
    seconds_since_damage_ = 0;
  }
  tear_propagator_.propagate_tears(grid_, kTearFrayWidth * parameters.fray);
}

ClothSolver::Forces Cloth::compute_forces(bool reduced_motion) const {
  const float settle_fraction = std::clamp(seconds_since_input_ - kSettleDelaySeconds, 0.F, 1.F);
  ClothSolver::Forces forces{.gravity = kGravity, .damping = kDamping + 0.15F * settle_fraction};
  if (reduced_motion) forces = {.gravity = 0, .damping = 0.5F, .flutter = 0};
  // Stronger gravity uncovers the next slide sooner.
  if (state_ == State::kFalling) forces.gravity *= 1.6F;
  if (state_ == State::kHealing) {
    forces.gravity = 0;
    forces.damping = 0.3F;
    forces.flatten_rate = drag_ ? 0.5F : std::min(0.02F + 0.5F * seconds_since_damage_, 0.4F);
  } else if (drag_) {
    forces.drag_position = drag_->get_position();
    forces.drag_rest_position = grid_[drag_->get_node()].rest_position;
  } else if (!is_torn()) {
    forces.flatten_rate = reduced_motion ? 0.15F : 0.25F * settle_fraction * settle_fraction;
  }
  return forces;
}

bool Cloth::fade_detached_nodes(bool reduced_motion) {
  bool any_visible = false;
  for (int node = 0; detached_fraction_ > 0 && node < grid_.get_node_count(); ++node) {
    if (rail_distances_[node] < kUnreachable || lifetimes_[node] <= 0) continue;
    any_visible = true;
    if (drag_ && drag_->get_distances()[node] < kUnreachable) continue;
    lifetimes_[node] =
        std::min(lifetimes_[node], reduced_motion ? kFadeSeconds : kDetachedLifetimeSeconds) - kTickSeconds;
  }
  return any_visible;
}

float Cloth::compute_max_displacement() const {
  float max_displacement = 0;
  for (int node = 0; node < grid_.get_node_count(); ++node) {
    const glm::vec3 position = positions_[node];
    const glm::vec2 rest_position = grid_[node].rest_position;
    if (lifetimes_[node] > 0)
      max_displacement =
          std::max(max_displacement, std::abs(position.x - rest_position.x) +
                                         std::abs(position.y - rest_position.y) + std::abs(position.z));
  }
  return max_displacement;
}

void Cloth::begin_healing() {
  state_ = State::kHealing;
  seconds_since_damage_ = 0;
  std::vector<int> attached_nodes;
  for (int node = 0; node < grid_.get_node_count(); ++node) {
    if (rail_distances_[node] < kUnreachable) {
      attached_nodes.push_back(node);
      continue;
    }
    // A tether of the rest length keeps the node in position until its links are restored.
    solver_.reset_node(node);
    rail_distances_[node] = grid_[node].rest_position.y;
  }
  solver_.set_rail_tethers(rail_distances_);
  solver_.read_positions(positions_);
  for (int node = 0; node < grid_.get_node_count(); ++node) {
    if (lifetimes_[node] <= 0) previous_positions_[node] = positions_[node];
  }
  lifetimes_.assign(grid_.get_node_count(), kDetachedLifetimeSeconds);
  detached_fraction_ = 0;
  regrowth_.begin_growth(grid_.get_size(), attached_nodes);
}

void Cloth::advance_healing(float heal, float max_displacement) {
  // Regrowth starts once the cloth is flat. A pending drag speeds it up.
  const float speed = drag_ ? 10 : std::max(heal, 0.2F);
  regrowth_.advance_front(max_displacement < 0.01F ? speed : 0, kTickSeconds);
  if (regrowth_.get_remaining_distance() > 0) return;
  state_ = State::kMoving;
  seconds_since_input_ = kSettleDelaySeconds + 1;
  restore_links();
}

void Cloth::update_state(const Parameters& parameters) {
  const bool has_visible_detached_nodes = fade_detached_nodes(parameters.reduced_motion);
  const float max_displacement = compute_max_displacement();
  const float damage = state_ == State::kHealing ? regrowth_.get_remaining_distance() : is_torn();
  const float weight = std::min(40 * (max_displacement - 2e-4F) + 12 * damage, 1.F);
  effect_weight_ = std::max(std::clamp(weight, effect_weight_ - 0.06F, effect_weight_ + 0.15F), 0.F);

  if (state_ == State::kHealing) {
    advance_healing(parameters.heal, max_displacement);
  } else if (state_ == State::kFalling) {
    if (!has_visible_detached_nodes) state_ = State::kFinished;
  } else if (!is_torn()) {
    if (effect_weight_ == 0 && seconds_since_input_ > kSettleDelaySeconds) state_ = State::kFlat;
  } else if (!has_visible_detached_nodes) {
    if (seconds_since_damage_ * parameters.heal > kDetachedLifetimeSeconds) begin_healing();
    if (parameters.heal == 0 && seconds_since_input_ > kSettleDelaySeconds + 2.5F)
      state_ = State::kTornAtRest;
  }
}

void Cloth::tick(const Parameters& parameters) {
  tear_point_.reset();
  if (state_ == State::kTornAtRest && parameters.heal > 0) state_ = State::kMoving;
  if (state_ == State::kFlat || state_ == State::kTornAtRest || state_ == State::kFinished) return;
  seconds_since_input_ += kTickSeconds;
  seconds_since_damage_ += kTickSeconds;
  const bool is_healing = state_ == State::kHealing;
  if (!is_healing) update_tears(parameters);
  solver_.tick(compute_forces(parameters.reduced_motion));
  if (grid_.get_cut_links().size() != processed_cut_count_) {
    tear_point_ = grid_[grid_.get_cut_links()[processed_cut_count_].node].rest_position;
    update_constraints();
  }
  positions_.swap(previous_positions_);
  solver_.read_positions(positions_);
  if (!is_healing)
    solver_.apply_depth_offsets(self_collision_.compute_depth_offsets(grid_, previous_positions_, positions_),
                                positions_);
  update_state(parameters);
}

}  // namespace swish::cloth
