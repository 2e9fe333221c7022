#include "effects/slice/slice.hpp"

#include <algorithm>
#include <ranges>

#include "generated/modules.hpp"

namespace swish {

void Slice::configure() {
  for (SlicedImage& sliced_image : sliced_images_) {
    sliced_image.set_image_size(host_.get_image_size());
    // A paused scene is drawn without `advance_frame`.
    sliced_image.set_pose_time(sliced_image.get_time(), host_.get_settings());
  }
}

void Slice::handle_press(PointerPhase phase, const Press& press) {
  if (phase != PointerPhase::kUp || !is_cut_gesture(press)) return;
  // On a surface, a drag may begin or end beyond the horizon. The rest of the drag still defines the line.
  const auto find_first_image_uv = [this](glm::vec2 from, glm::vec2 to) -> std::optional<glm::vec2> {
    for (int sample = 0; sample < 8; ++sample) {
      if (const auto point = host_.map_to_image(glm::mix(from, to, static_cast<float>(sample) / 8)))
        return *point / host_.get_image_size();
    }
    return std::nullopt;
  };
  const auto from = find_first_image_uv(press.start_position, press.position);
  const auto to = find_first_image_uv(press.position, press.start_position);
  if (!from || !to) return;
  if (host_.requires_transition())
    return host_.request_navigation(press.get_swipe_direction(), Movement{*from, *to});
  host_.dispatch_action(actions::Slice{*from, *to, static_cast<float>(press.get_swipe_direction())});
}

bool Slice::handle_action(const Action& action) {
  if (action.name == ActionName::kPlay || action.name == ActionName::kInterval) {
    const Movement line =
        make_random_cut(host_.get_random(), host_.get_random().sample_uniform(0, 1) < 0.5F ? 1 : -1);
    host_.dispatch_action(actions::Slice{line.from, line.to});
  }
  const auto cut = action.get_if<actions::Slice>();
  if (cut) handle_cut(*cut);
  return cut.has_value();
}

void Slice::handle_cut(const actions::Slice& cut) {
  constexpr float kMaxExitProgressToRecut = 0.6F;
  const glm::vec2 from = cut.from * host_.get_image_size();
  const glm::vec2 to = cut.to * host_.get_image_size();
  if (glm::distance(from, to) < 0.01F) return;
  const Line line = make_line_through(from, to);
  const int direction = cut.direction < 0 ? -1 : 1;

  CutResult result = CutResult::kMissed;
  const bool is_recut = !sliced_images_.empty() && is_current_layer_uncut() &&
                        sliced_images_.back().get_exit_progress() < kMaxExitProgressToRecut;
  if (is_recut) {
    result =
        sliced_images_.back().add_cut(line, host_.get_clock().get_event_time(), host_.get_settings(), false);
  } else if (host_.get_conditions().can_navigate && host_.get_neighbor_layer(direction) == kNoLayer) {
    // The neighboring slide is not loaded yet, so the cut transition runs once it is.
    return host_.request_navigation(direction, Movement{cut.from, cut.to});
  } else {
    result = cut_current_layer(line, direction);
  }

  if (result == CutResult::kOverLimit) {
    host_.report_limit("An image is limited to 64 cuts and 4096 pieces at once. Wait for the cuts to close.");
  }
  if (result != CutResult::kMade) return;
  host_.emit_event(events::Slice{cut.from, cut.to});
  if (host_.get_conditions().can_navigate && !is_recut) host_.navigate_immediately(direction);
}

CutResult Slice::cut_current_layer(Line line, int direction) {
  constexpr std::size_t kMaxSlicedImageCount = 3;
  if (is_current_layer_uncut())
    sliced_images_.emplace_back(host_.get_current_layer(), host_.get_image_size());
  const bool exits = host_.get_neighbor_layer(direction) != kNoLayer;
  const CutResult result =
      sliced_images_.back().add_cut(line, host_.get_clock().get_event_time(), host_.get_settings(), exits);
  if (sliced_images_.back().is_finished()) sliced_images_.pop_back();
  if (sliced_images_.size() > kMaxSlicedImageCount) sliced_images_.erase(sliced_images_.begin());
  return result;
}

bool Slice::is_current_layer_uncut() const {
  return sliced_images_.empty() || sliced_images_.back().get_layer() != host_.get_current_layer() ||
         sliced_images_.back().is_replaced();
}

void Slice::advance_frame(float /*seconds*/) {
  for (SlicedImage& sliced_image : sliced_images_)
    sliced_image.advance(host_.get_clock().get_time(), host_.get_settings());
  // Pieces that would close again are discarded once another layer is current.
  std::erase_if(sliced_images_, [this](const SlicedImage& sliced_image) {
    return sliced_image.is_finished() ||
           (!sliced_image.is_replaced() && sliced_image.get_layer() != host_.get_current_layer());
  });
}

bool Slice::retains_layer(LayerId layer) const {
  return std::ranges::contains(sliced_images_, layer, &SlicedImage::get_layer);
}

void Slice::draw(RenderContext& context) {
  if (is_current_layer_uncut()) context.draw_previous_stages();
  for (const SlicedImage& sliced_image : sliced_images_ | std::views::reverse)
    piece_renderer_.draw(context, sliced_image, context.render_layer(sliced_image.get_layer()),
                         host_.get_settings());
}

bool Slice::has_overlay() const {
  return std::ranges::any_of(host_.get_presses(),
                             [this](const Press& press) { return is_cut_gesture(press); });
}

void Slice::draw_overlay(RenderContext& context) {
  for (const Press& press : host_.get_presses()) {
    if (is_cut_gesture(press))
      draw_blade(context, {press.start_position, press.position, host_.get_settings().glint, 1},
                 host_.get_layout().viewport, Blade::Space::kViewport);
  }
}

std::unique_ptr<Effect> make_slice_effect(Host& host) { return std::make_unique<Slice>(host); }

}  // namespace swish
