#include "effects/glass/glass_effect.hpp"

#include <glm/common.hpp>
#include <ranges>

#include "generated/modules.hpp"

namespace swish::glass {
namespace {

using Phase = BrokenImage::Phase;

/// The delay between cracking and releasing the pieces. The longer delay applies while the next image is
/// loading, or while the pointer is down and may still swipe or scroll.
constexpr float kReleaseDelaySeconds = 0.36F;
constexpr float kMaxReleaseDelaySeconds = 0.8F;
constexpr double kMaxTapSeconds = 0.35;
constexpr std::size_t kMaxImageCount = 3;

bool is_inside_image(glm::vec2 uv) { return uv == glm::clamp(uv, 0.F, 1.F); }

}  // namespace

void GlassEffect::configure() {
  for (const auto& image : images_) image->configure();
}

void GlassEffect::reset() {
  images_.clear();
  impact_pointer_.reset();
  is_cleared_ = false;
  collisions_ = {};
}

BrokenImage* GlassEffect::get_current_image() const {
  return !images_.empty() && images_.back()->get_outgoing_layer() == kNoLayer ? images_.back().get()
                                                                              : nullptr;
}

std::optional<glm::vec2> GlassEffect::map_to_uv(glm::vec2 position) const {
  return host_.map_to_image(position).transform(
      [this](glm::vec2 point) { return point / host_.get_image_size(); });
}

bool GlassEffect::capture_press(const Press& press) {
  const std::optional<glm::vec2> point = map_to_uv(press.position);
  if (!point || is_cleared_) return false;
  if (!images_.empty() && images_.back()->begin_drag(press.pointer_id, *point)) return true;
  // If another effect uses drags, the impact is deferred until the press is released as a tap.
  if (!accepts_impacts() || host_.find_drag_owner() != nullptr) return false;
  const bool was_intact = is_current_intact();
  apply_impact(*point);
  if (was_intact && is_current_in_phase(Phase::kCracked)) impact_pointer_ = press.pointer_id;
  return true;
}

void GlassEffect::handle_press(PointerPhase phase, const Press& press) {
  const std::optional<glm::vec2> point = map_to_uv(press.position);
  const bool has_ended = phase == PointerPhase::kUp || phase == PointerPhase::kCancel;
  bool was_dragging = false;
  for (const auto& image : images_) {
    if (point) image->update_drag(press.pointer_id, *point);
    if (has_ended) was_dragging |= image->end_drag(press.pointer_id);
  }

  if (impact_pointer_ == press.pointer_id) {
    direction_ = press.is_drag() ? press.get_swipe_direction() : 1;
    if (has_ended) impact_pointer_.reset();
    // The browser canceled the touch to scroll the page.
    if (phase == PointerPhase::kCancel && is_current_in_phase(Phase::kCracked))
      get_current_image()->begin_repair();
  } else if (phase == PointerPhase::kUp && point && !press.is_drag() && accepts_impacts()) {
    const bool is_tap_on_piece = was_dragging && press.time - press.start_time < kMaxTapSeconds;
    if (is_tap_on_piece || press.owner != this) apply_impact(*point);
  }
}

bool GlassEffect::handle_action(const Action& action) {
  // A pile may cover too much to reach the threshold, and a keyboard user cannot move it.
  if (action.name == ActionName::kPlay && host_.get_settings().reveal_threshold) clear_remainder();
  if (const auto cut = action.get_if<actions::Slice>()) return is_cleared_ || handle_cut(*cut);
  if (!accepts_impacts()) return false;
  if (const auto strike = action.get_if<actions::Strike>()) apply_impact(strike->point);
  if (action.name == ActionName::kPlay || action.name == ActionName::kInterval) break_or_repair();
  return false;
}

void GlassEffect::break_or_repair() {
  Random& random = host_.get_random();
  if (is_current_intact()) {
    apply_impact({random.sample_uniform(0.3F, 0.7F), random.sample_uniform(0.28F, 0.55F)});
  } else if (is_current_in_phase(Phase::kAtRest)) {
    get_current_image()->begin_repair();
  }
}

void GlassEffect::apply_impact(glm::vec2 point) {
  if (is_cleared_) return;
  if (!images_.empty()) {
    BrokenImage& last = *images_.back();
    if (last.get_phase() != Phase::kFadingCracks && last.contains_point(point)) {
      if (report_result(last.apply_impact(point))) host_.emit_event(last.get_last_fracture());
      return;
    }
  }
  if (!is_inside_image(point) || host_.sample_mask(point) < 0.5F) return;
  // An impact that misses every shard starts reassembly. It must not cover a card's prize again.
  if (!is_current_intact())
    return host_.get_settings().reveal_threshold ? clear_remainder() : get_current_image()->begin_repair();

  auto image = std::make_unique<BrokenImage>(host_);
  if (report_result(image->apply_impact(point))) add_image(std::move(image));
}

bool GlassEffect::handle_cut(const actions::Slice& cut) {
  const auto [from, to, direction] = cut;
  if (glm::distance(from * host_.get_image_size(), to * host_.get_image_size()) < 0.01F) return false;

  BreakResult result = BreakResult::kMissed;
  if (!is_current_intact()) {
    result = get_current_image()->cut_along_line(from, to);
  } else if (!images_.empty() && images_.back()->intersects_segment(from, to)) {
    result = images_.back()->cut_along_line(from, to);
  } else {
    if (host_.get_settings().gravity.value_or(0) == 0 || host_.get_conditions().reduced_motion) return false;
    auto image = std::make_unique<BrokenImage>(host_);
    if (host_.get_settings().brittle) image->apply_impact(glm::clamp((from + to) / 2.F, 0.F, 1.F));
    result = image->cut_along_line(from, to);
    if (result == BreakResult::kBroken) add_image(std::move(image));
  }
  if (!report_result(result)) return true;
  host_.emit_event(events::Slice{from, to});
  if (is_current_in_phase(Phase::kCracked)) {
    direction_ = direction < 0 ? -1 : 1;
    // Only glass has a release delay.
    if (!get_current_image()->get_pieces().get_all().front().shard.is_glass) release_pieces();
  }
  return true;
}

void GlassEffect::add_image(std::unique_ptr<BrokenImage> image) {
  if (get_current_image() != nullptr) images_.pop_back();
  if (images_.size() == kMaxImageCount) images_.erase(images_.begin());
  for (const auto& older : images_) {
    if (older->get_pieces().has_floor()) older->fade_out();
  }
  if (image->get_pieces().get_all().front().shard.is_glass) host_.emit_event(image->get_last_fracture());
  images_.push_back(std::move(image));
  impact_pointer_.reset();
  direction_ = 1;
}

void GlassEffect::release_pieces() {
  layer_ = host_.get_current_layer();
  // Under reduced motion no piece falls, so the image would never reach the threshold.
  if (host_.get_conditions().reduced_motion && host_.get_settings().reveal_threshold &&
      !host_.get_conditions().can_navigate)
    return clear_remainder();
  const bool has_neighbor = host_.get_neighbor_layer(direction_) != kNoLayer;
  get_current_image()->release_pieces(has_neighbor ? host_.get_current_layer() : kNoLayer);
  if (has_neighbor) {
    host_.navigate_immediately(direction_);
  } else if (host_.get_conditions().can_navigate) {
    host_.request_navigation(direction_, std::nullopt);
  }
}

bool GlassEffect::report_result(BreakResult result) {
  if (result == BreakResult::kOverLimit) {
    host_.report_limit("An image breaks into at most 500 pieces. Wait until it heals, or call reset().");
  }
  if (result == BreakResult::kBroken) layer_ = host_.get_current_layer();
  return result == BreakResult::kBroken;
}

float GlassEffect::compute_revealed_fraction() const {
  if (is_outdated() || (!is_cleared_ && get_current_image() == nullptr)) return 0;
  return images_.empty() ? 1 : images_.back()->compute_uncovered_fraction();
}

void GlassEffect::clear_remainder() {
  if (is_current_intact() || is_outdated()) return;
  get_current_image()->discard_pieces(layer_);
  is_cleared_ = true;
}

void GlassEffect::tick(std::span<const Movement> /*movements*/) {
  if (is_outdated()) {
    // A new slide does not stay broken.
    if (is_cleared_) reset();
    if (is_current_in_phase(Phase::kAtRest)) get_current_image()->begin_repair();
  }
  for (const auto& image : images_) image->tick(collisions_);
  collisions_.tick(host_);
  std::erase_if(images_, [](const auto& image) { return image->get_phase() == Phase::kFinished; });
  if (!is_current_in_phase(Phase::kCracked)) return;
  const bool is_waiting = impact_pointer_ || (host_.get_conditions().can_navigate &&
                                              host_.get_neighbor_layer(direction_) == kNoLayer);
  if (get_current_image()->get_phase_seconds() >=
      (is_waiting ? kMaxReleaseDelaySeconds : kReleaseDelaySeconds))
    release_pieces();
}

bool GlassEffect::is_moving() const {
  return std::ranges::any_of(images_, &BrokenImage::is_moving) ||
         (is_outdated() && (is_cleared_ || get_current_image() != nullptr));
}

bool GlassEffect::retains_layer(LayerId layer) const {
  return std::ranges::contains(images_, layer, &BrokenImage::get_outgoing_layer);
}

void GlassEffect::draw(RenderContext& context) {
  const BrokenImage* current = get_current_image();
  // Where a break does not navigate, the next slide shows between the pieces.
  const bool shows_next =
      is_cleared_ || (current != nullptr && current->has_gaps() && !host_.get_conditions().can_navigate);
  if (shows_next && host_.get_layers().next != kNoLayer)
    context.draw_image(context.render_layer(host_.get_layers().next));
  if (current == nullptr && !is_cleared_) context.draw_previous_stages();
  // Older images are drawn in front of newer ones.
  for (const auto& image : images_ | std::views::reverse) image->draw(context, batch_);
}

}  // namespace swish::glass

namespace swish {

std::unique_ptr<Effect> make_glass_effect(Host& host) {
  return std::make_unique<glass::GlassEffect>(host, glass::BreakSource::kCutsAndImpacts);
}

}  // namespace swish
