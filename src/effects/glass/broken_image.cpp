#include "effects/glass/broken_image.hpp"

#include <glm/common.hpp>

namespace swish::glass {
namespace {

constexpr float kReassemblySeconds = 1.1F;
constexpr float kCrackFadeSeconds = 0.4F;
constexpr float kFadeSeconds = 0.5F;
/// The delays before a single image reassembles at heal="1". The user can interact with a pile, so it stays
/// longer than an empty viewport.
constexpr float kPileRepairDelaySeconds = 3;
constexpr float kEmptyRepairDelaySeconds = 0.1F;
constexpr std::size_t kMaxBurstCount = 4;

std::uint32_t generate_seed(Random& random) {
  return static_cast<std::uint32_t>(random.sample_uniform(0, 1 << 24));
}

}  // namespace

BrokenImage::BrokenImage(Host& host)
    : host_(host),
      random_(generate_seed(host.get_random())),
      pieces_(compute_pane_size(host.get_image_size()), generate_seed(random_)) {}

BreakResult BrokenImage::apply_impact(glm::vec2 point) {
  const glm::vec2 pane_point = point * pieces_.get_pane_size();
  const std::optional<std::size_t> index = pieces_.find_piece(pane_point);
  if (!index) return BreakResult::kMissed;
  const float size = pieces_.get_all()[*index].shard.size;
  const bool was_intact = pieces_.get_all().size() == 1;
  const BreakResult result = pieces_.apply_impact(pane_point, host_.get_settings());
  if (result != BreakResult::kBroken) return result;
  last_fracture_ = {point, compute_fracture_force(size, host_.get_settings().strength)};
  if (was_intact) impact_point_ = pane_point;
  emit_splinters(pane_point, 24);
  resume_falling();
  return result;
}

BreakResult BrokenImage::cut_along_line(glm::vec2 from, glm::vec2 to) {
  const BreakResult result = pieces_.cut_along_line(
      make_line_through(from * pieces_.get_pane_size(), to * pieces_.get_pane_size()), host_.get_settings());
  if (result == BreakResult::kBroken) resume_falling();
  return result;
}

bool BrokenImage::begin_drag(int pointer, glm::vec2 point) {
  if (!pieces_.begin_drag(pointer, point * pieces_.get_pane_size())) return false;
  resume_falling();
  return true;
}

void BrokenImage::emit_splinters(glm::vec2 point, int count) {
  if (host_.get_conditions().reduced_motion) return;
  if (bursts_.size() == kMaxBurstCount) bursts_.erase(bursts_.begin());
  bursts_.push_back({SplinterBurst(point, count, random_)});
}

void BrokenImage::set_phase(Phase phase) {
  phase_ = phase;
  phase_seconds_ = 0;
}

void BrokenImage::resume_falling() {
  if (phase_ == Phase::kCracked) return;
  if (pieces_.get_world() == nullptr) pieces_.create_bodies(host_.get_settings().floor);
  set_phase(Phase::kFalling);
}

void BrokenImage::release_pieces(LayerId outgoing_layer) {
  outgoing_layer_ = outgoing_layer;
  if (host_.get_conditions().reduced_motion) return set_phase(Phase::kFadingCracks);
  if (impact_point_) emit_splinters(*impact_point_, 70);
  pieces_.create_bodies(host_.get_settings().floor);
  set_phase(Phase::kFalling);
}

void BrokenImage::begin_repair() {
  if (outgoing_layer_ != kNoLayer) return fade_out();
  if (phase_ == Phase::kCracked) return set_phase(Phase::kFadingCracks);
  if (phase_ != Phase::kFalling && phase_ != Phase::kAtRest) return;
  pieces_.begin_reassembly();
  set_phase(Phase::kReassembling);
}

void BrokenImage::discard_pieces(LayerId layer) {
  constexpr float kFadeDelaySeconds = 0.5F;
  outgoing_layer_ = layer;
  if (phase_ == Phase::kCracked) release_pieces(layer);
  if (phase_ == Phase::kFadingCracks) return;
  resume_falling();
  pieces_.drop_pieces();
  opacity_ += kFadeDelaySeconds / kFadeSeconds;
  fade_out();
}

void BrokenImage::update_pane_size() {
  // Up to this factor the pane is only drawn stretched, so that a small resize does not disturb a pile.
  constexpr float kMaxStretch = 1.06F;
  const glm::vec2 pane_size = compute_pane_size(host_.get_image_size());
  if (is_within_factor(pane_size, pieces_.get_pane_size(), kMaxStretch)) return;
  const glm::vec2 factor = pane_size / pieces_.get_pane_size();
  pieces_.resize_pane(pane_size);
  if (impact_point_) *impact_point_ *= factor;
  for (ActiveBurst& active : bursts_) active.burst.stretch_outlines(factor);
  if (phase_ == Phase::kAtRest && !pieces_.are_all_removed()) set_phase(Phase::kFalling);
}

void BrokenImage::configure() {
  update_pane_size();
  if (phase_ == Phase::kCracked || phase_ == Phase::kFadingCracks) return;
  if (host_.get_conditions().reduced_motion) return set_phase(Phase::kFinished);
  if (pieces_.get_world() == nullptr || is_fading_) return;
  if (pieces_.has_floor() != host_.get_settings().floor || simulated_gravity_ != get_gravity()) {
    pieces_.update_world(host_.get_settings().floor);
    set_phase(Phase::kFalling);
  }
}

void BrokenImage::tick(CollisionLimiter& collisions) {
  phase_seconds_ += kTickSeconds;
  for (ActiveBurst& active : bursts_) active.seconds += kTickSeconds;
  std::erase_if(bursts_,
                [](const ActiveBurst& active) { return active.seconds >= SplinterBurst::kLifetimeSeconds; });
  if (is_fading_) opacity_ -= kTickSeconds / kFadeSeconds;
  if (opacity_ <= 0) set_phase(Phase::kFinished);

  switch (phase_) {
    case Phase::kFalling:
      tick_falling(collisions);
      break;
    case Phase::kAtRest:
      tick_at_rest();
      break;
    case Phase::kReassembling:
      pieces_.set_reassembly_progress(phase_seconds_ / kReassemblySeconds);
      if (phase_seconds_ > kReassemblySeconds + kTickSeconds) set_phase(Phase::kFadingCracks);
      break;
    case Phase::kFadingCracks:
      if (phase_seconds_ >= kCrackFadeSeconds) set_phase(Phase::kFinished);
      break;
    case Phase::kCracked:
    case Phase::kFinished:
      break;
  }
}

void BrokenImage::tick_falling(CollisionLimiter& collisions) {
  simulated_gravity_ = get_gravity();
  pieces_.step_simulation(get_gravity(),
                          host_.get_layout().bleed * kPaneSize / compute_mean_side(host_.get_image_size()));
  for (const auto [point, speed, size] : pieces_.get_world()->get_collisions())
    collisions.add_collision(point / pieces_.get_pane_size(), speed / kPaneSize, size / kPaneSize);
  if (pieces_.is_at_rest()) set_phase(Phase::kAtRest);
}

void BrokenImage::tick_at_rest() {
  if (outgoing_layer_ == kNoLayer) {
    if (phase_seconds_ * host_.get_settings().heal >=
        (pieces_.are_all_removed() ? kEmptyRepairDelaySeconds : kPileRepairDelaySeconds))
      begin_repair();
  } else if (pieces_.are_all_removed()) {
    set_phase(Phase::kFinished);
  } else if (!pieces_.has_floor() || get_gravity() == 0) {
    fade_out();
  }
}

bool BrokenImage::is_moving() const {
  const bool will_reassemble = outgoing_layer_ == kNoLayer && host_.get_settings().heal > 0;
  return phase_ != Phase::kAtRest || phase_seconds_ == 0 || will_reassemble || is_fading_ || !bursts_.empty();
}

float BrokenImage::compute_uncovered_fraction() const {
  if (opacity_ < 0.5F) return 1;
  return has_gaps() ? pieces_.compute_uncovered_fraction() : 0;
}

CrackAppearance BrokenImage::get_crack_appearance(float seconds_since_tick) const {
  constexpr float kUnlimitedRadius = 1e3F * kPaneSize;
  const float seconds = phase_seconds_ + seconds_since_tick;
  CrackAppearance cracks{impact_point_.value_or(glm::vec2(0)), kUnlimitedRadius, 1,
                         impact_point_ ? 1.F : 0.F};
  if (phase_ == Phase::kCracked && !host_.get_conditions().reduced_motion)
    cracks.radius = compute_crack_radius(seconds);
  if (phase_ == Phase::kFadingCracks)
    cracks.visibility = 1 - glm::smoothstep(0.F, kCrackFadeSeconds, seconds);
  return cracks;
}

void BrokenImage::draw(RenderContext& context, ShardBatch& batch) const {
  const float tick_fraction = host_.get_clock().get_tick_fraction();
  const float seconds_since_tick = tick_fraction * kTickSeconds;
  const CrackAppearance cracks = get_crack_appearance(seconds_since_tick);
  float opacity = is_fading_ ? std::clamp(opacity_ - seconds_since_tick / kFadeSeconds, 0.F, 1.F) : 1;
  // Under reduced motion, an outgoing image fades out together with its cracks.
  if (outgoing_layer_ != kNoLayer) opacity *= cracks.visibility;

  batch.begin_batch(pieces_.get_pane_size());
  for (const Piece& piece : pieces_.get_all()) {
    if (pieces_.is_present(piece))
      batch.add_shard(piece.shard, mix(piece.previous_pose, piece.pose, tick_fraction), opacity);
  }
  for (const ActiveBurst& active : bursts_)
    batch.add_splinters(active.burst, active.seconds + seconds_since_tick, get_gravity());
  batch.draw_batch(
      context,
      outgoing_layer_ == kNoLayer ? context.render_previous_stages() : context.render_layer(outgoing_layer_),
      cracks);
}

}  // namespace swish::glass
