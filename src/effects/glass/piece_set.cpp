#include "effects/glass/piece_set.hpp"

#include <glm/common.hpp>
#include <utility>

#include "core/coverage_grid.hpp"
#include "effects/glass/fracture.hpp"

namespace swish::glass {
namespace {

constexpr float kRestThresholdSeconds = 0.3F;

}  // namespace

PieceSet::PieceSet(glm::vec2 pane_size, std::uint32_t seed) : pane_size_(pane_size), random_(seed) {
  pieces_.push_back({Shard({{0, 0}, {pane_size.x, 0}, pane_size, {0, pane_size.y}}, false, random_)});
}

std::optional<std::size_t> PieceSet::find_piece(glm::vec2 point) const {
  std::optional<std::size_t> found;
  float best_rank = 0;
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    const Piece& piece = pieces_[i];
    if (!is_present(piece)) continue;
    const float depth = compute_signed_distance(piece.compute_projected_outline(), point);
    const float rank =
        depth >= 0 ? kHitTolerance + piece.pose.detachment * piece.pose.scale : kHitTolerance + depth;
    if (rank < best_rank) continue;
    best_rank = rank;
    found = i;
  }
  return found;
}

bool PieceSet::intersects_segment(glm::vec2 from, glm::vec2 to) const {
  const Line line = make_line_through(from, to);
  const glm::vec2 normal = rotate_90(line.direction);
  return std::ranges::any_of(pieces_, [&](const Piece& piece) {
    const Polygon clipped =
        clip_polygon(clip_polygon(piece.compute_projected_outline(), {from, -normal}), {to, normal});
    return piece.body && compute_area(clip_polygon(clipped, line)) > 0 &&
           compute_area(clip_polygon(clipped, line.get_reversed())) > 0;
  });
}

BreakResult PieceSet::apply_impact(glm::vec2 point, const Settings& settings) {
  constexpr float kMinShardCount = 22;
  const std::optional<std::size_t> index = find_piece(point);
  if (!index) return BreakResult::kMissed;
  const Piece& struck = pieces_[*index];
  const bool is_intact = pieces_.size() == 1;
  const float shard_count = std::max(settings.shards * struck.shard.size / kPaneSize * (is_intact ? 1 : 0.7F),
                                     std::min(kMinShardCount, settings.shards));
  std::vector<Polygon> parts =
      fracture_polygon(struck.shard.outline, struck.unproject_point(point), shard_count, random_);
  if (pieces_.size() - 1 + parts.size() > kMaxPieceCount) return BreakResult::kOverLimit;
  if (parts.empty()) return BreakResult::kMissed;

  const std::size_t first_part = pieces_.size() - 1;
  replace_piece(*index, std::move(parts), true);
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    Piece& piece = pieces_[i];
    if (i < first_part && glm::distance(piece.pose.position, point) > 0.15F * kPaneSize) continue;
    Launch part_launch = compute_launch(point + piece.shard.center - piece.pose.position, piece.shard,
                                        settings.strength, random_);
    if (!is_intact) part_launch.delay_seconds = 0;
    // In a pile, pieces can only be launched upward.
    if (has_floor_) part_launch.velocity.y = -std::abs(part_launch.velocity.y) - 350 * settings.strength;
    launch_piece(piece, part_launch);
  }
  reset_rest_timers();
  return BreakResult::kBroken;
}

BreakResult PieceSet::cut_along_line(Line line, const Settings& settings) {
  std::vector<std::vector<Polygon>> parts(pieces_.size());
  std::size_t added_count = 0;
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    const std::optional<Line> image_line = pieces_[i].unproject_line(line);
    if (!image_line || !is_present(pieces_[i])) continue;
    parts[i] = split_polygon(pieces_[i].shard.outline, *image_line);
    added_count += parts[i].size() - 1;
  }
  if (added_count == 0) return BreakResult::kMissed;
  if (pieces_.size() + added_count > kMaxPieceCount) return BreakResult::kOverLimit;

  for (std::size_t i = parts.size(); i-- > 0;) {
    if (parts[i].size() < 2) continue;
    const std::size_t first_part = pieces_.size() - 1;
    replace_piece(i, std::move(parts[i]), pieces_[i].shard.is_glass);
    for (Piece& part : std::span(pieces_).subspan(first_part)) {
      // As in a slice without gravity, the lower half of a left-to-right cut moves left.
      const float side = line.get_signed_distance(part.pose.position) < 0 ? -1 : 1;
      const glm::vec2 separation_velocity =
          rotate_90(line.direction) * (60 + 2500 * settings.gap) - line.direction * 110.F * settings.travel;
      launch_piece(part,
                   {0, separation_velocity * side - glm::vec2(0, 260),
                    side * random_.sample_uniform(0.15F, 0.5F), random_.sample_uniform(-0.7F, 0.7F), 0});
    }
  }
  reset_rest_timers();
  return BreakResult::kBroken;
}

void PieceSet::replace_piece(std::size_t index, std::vector<Polygon> parts, bool is_glass) {
  Piece parent = std::move(pieces_[index]);
  pieces_.erase(pieces_.begin() + static_cast<std::ptrdiff_t>(index));
  const glm::mat3 projection = compute_projection(parent.shard, parent.pose);
  for (Polygon& outline : parts) {
    Piece part{Shard(std::move(outline), is_glass, random_), parent.pose};
    if (parent.pose.tumble != 0) part.shard.tumble_axis = parent.shard.tumble_axis;
    part.pose.position = project_point(projection, part.shard.center);
    part.previous_pose = part.pose;
    part.flight_seconds = parent.flight_seconds;
    // Parts of a glass piece keep its layer, because in another layer they could overlap existing bodies.
    part.layer = is_glass == parent.shard.is_glass
                     ? parent.layer
                     : static_cast<int>(pieces_.size() % RigidBodies::kLayerCount);
    if (parent.body) {
      BodyState state = parent.body.get_state();
      const glm::vec2 arm =
          Pose{make_unit_vector(state.angle)}.rotate_vector(part.shard.center - parent.shard.center) *
          get_body_scale();
      state.position += arm;
      state.velocity += rotate_90(arm) * state.angular_velocity;
      part.body = world_->add_body(part.shard, get_body_scale(), part.layer, state);
      part.render_offset = part.pose.position - state.position;
    }
    pieces_.push_back(std::move(part));
  }
  if (parent.body) parent.body.destroy_body();
}

void PieceSet::launch_piece(Piece& piece, const Launch& launch) {
  piece.launch = launch;
  if (!piece.body) return;
  piece.flight_seconds = std::max(piece.flight_seconds, kTickSeconds);
  piece.body.add_velocity(launch.velocity, launch.angular_velocity);
}

bool PieceSet::begin_drag(int pointer, glm::vec2 point) {
  const std::optional<std::size_t> index = find_piece(point);
  if (!index || !pieces_[*index].body || pieces_[*index].drag) return false;
  Piece& piece = pieces_[*index];
  const BodyState state = piece.body.get_state();
  const glm::vec2 local_point = (piece.unproject_point(point) - piece.shard.center) * get_body_scale();
  const glm::vec2 target = Pose{make_unit_vector(state.angle), state.position}.transform_point(local_point);
  piece.drag = {pointer, local_point, target - point, target};
  piece.flight_seconds = std::max(piece.flight_seconds, kTickSeconds);
  reset_rest_timers();
  return true;
}

void PieceSet::update_drag(int pointer, glm::vec2 point) {
  for (Piece& piece : pieces_) {
    if (!piece.drag || piece.drag->pointer != pointer) continue;
    piece.drag->target = world_->clamp_to_walls(point + piece.drag->pointer_offset);
  }
}

bool PieceSet::end_drag(int pointer) {
  for (Piece& piece : pieces_) {
    if (!piece.drag || piece.drag->pointer != pointer) continue;
    piece.drag.reset();
    return true;
  }
  return false;
}

bool PieceSet::is_dragged() const {
  return std::ranges::any_of(pieces_, [](const Piece& piece) { return piece.drag.has_value(); });
}

/// Pieces on a floor are scaled down further, which leaves them space to topple.
float PieceSet::get_body_scale() const { return has_floor_ ? 0.8F : 0.94F; }

void PieceSet::reset_rest_timers() { seconds_since_input_ = seconds_at_rest_ = 0; }

void PieceSet::create_bodies(bool has_floor) {
  has_floor_ = has_floor;
  world_ = std::make_unique<RigidBodies>(pane_size_, has_floor);
  for (Piece& piece : pieces_) {
    const glm::vec2 clamped = world_->clamp_to_walls(piece.pose.position);
    piece.body = world_->add_body(piece.shard, get_body_scale(), piece.layer, {clamped, piece.pose.angle});
    piece.render_offset = piece.pose.position - clamped;
    piece.flight_seconds = -piece.launch.delay_seconds;
  }
  reset_rest_timers();
}

void PieceSet::update_world(bool has_floor) {
  reset_rest_timers();
  if (has_floor == has_floor_) return;
  for (Piece& piece : pieces_) piece.launch = {};
  create_bodies(has_floor);
}

void PieceSet::drop_pieces() {
  has_floor_ = false;
  world_->remove_floor();
  for (Piece& piece : pieces_) piece.drag.reset();
  reset_rest_timers();
}

void PieceSet::resize_pane(glm::vec2 pane_size) {
  const glm::vec2 factor = pane_size / std::exchange(pane_size_, pane_size);
  for (Piece& piece : pieces_) piece.stretch_geometry(factor);
  if (!world_) return;
  auto world = std::make_unique<RigidBodies>(pane_size, has_floor_);
  for (Piece& piece : pieces_) {
    if (!piece.body) continue;
    BodyState state = piece.body.get_state();
    state.position = world->clamp_to_walls(state.position * factor);
    state.angle = piece.pose.angle;
    piece.body = world->add_body(piece.shard, get_body_scale(), piece.layer, state);
    // Enables gravity for a piece that has been launched.
    if (piece.flight_seconds > 0) piece.body.add_velocity({0, 0}, 0);
  }
  world_ = std::move(world);
  reset_rest_timers();
}

void PieceSet::step_simulation(float gravity, float bleed) {
  for (Piece& piece : pieces_) {
    piece.previous_pose = piece.pose;
    if (piece.body) piece.apply_forces();
  }
  if (is_dragged()) reset_rest_timers();
  // The timer runs more slowly under weak gravity, where a fall takes longer.
  seconds_since_input_ +=
      kTickSeconds * (gravity > 0 ? std::clamp(std::sqrt(gravity / kGravity), 0.3F, 1.F) : 1);
  // Without input, damping increases, tumbling decays and the rest tolerance grows, so the simulation always
  // reaches rest.
  const float settling_seconds = std::max(seconds_since_input_ - 1.6F, 0.F);
  const float motion_scale = 1 - glm::smoothstep(0.F, 2.F, settling_seconds);
  world_->step_simulation(gravity, 0.6F + 12 * settling_seconds * settling_seconds);

  seconds_at_rest_ = seconds_since_input_ > kMaxLaunchDelaySeconds ? seconds_at_rest_ + kTickSeconds : 0;
  for (Piece& piece : pieces_) {
    if (!piece.body) continue;
    piece.update_pose(motion_scale, has_floor_ ? std::optional(get_body_scale()) : std::nullopt);
    if (piece.has_moved(1 + settling_seconds * settling_seconds / 2)) seconds_at_rest_ = 0;
    if (is_out_of_bounds(piece, gravity, bleed)) piece.body.destroy_body();
  }
  if (!is_at_rest()) return;
  for (Piece& piece : pieces_) piece.previous_pose = piece.pose;
}

bool PieceSet::is_out_of_bounds(const Piece& piece, float gravity, float bleed) const {
  constexpr float kShadowMargin = 40;
  if (has_floor_ || piece.drag) return false;
  const float margin = bleed + kShadowMargin + piece.compute_bounding_radius();
  const glm::vec2 position = piece.pose.position;
  const float top = gravity == 0 ? 0 : -RigidBodies::kCeilingHeight;
  return position.x < -margin || position.x > pane_size_.x + margin || position.y > pane_size_.y + margin ||
         position.y < top - margin;
}

bool PieceSet::is_at_rest() const { return seconds_at_rest_ >= kRestThresholdSeconds || are_all_removed(); }

bool PieceSet::are_all_removed() const {
  return std::ranges::none_of(pieces_, [](const Piece& piece) { return static_cast<bool>(piece.body); });
}

float PieceSet::compute_uncovered_fraction() const {
  CoverageGrid coverage(pane_size_);
  for (const Piece& piece : pieces_) {
    if (is_present(piece)) coverage.add_polygon(piece.compute_projected_outline());
  }
  return coverage.compute_uncovered_fraction();
}

void PieceSet::begin_reassembly() {
  world_.reset();
  for (Piece& piece : pieces_) piece.begin_reassembly();
}

void PieceSet::set_reassembly_progress(float progress) {
  for (Piece& piece : pieces_) piece.set_reassembly_progress(progress);
}

}  // namespace swish::glass
