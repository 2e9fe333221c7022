#include "core/scene.hpp"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <mdspan>

#include "generated/modules.hpp"

namespace swish {
namespace {

constexpr float kMaxSidePixels = 1e5F;
constexpr float kMaxPositionPixels = 1e6F;

glm::vec2 clamp_uv(glm::vec2 uv) { return glm::clamp(uv, kUvRange.min, kUvRange.max); }

}  // namespace

Scene::Scene(const Registry& registry, std::uint32_t seed)
    : Host(seed),
      registry_(registry),
      playbacks_(*this, registry),
      autoplay_(random_.sample_uniform(0, 100)) {
  movements_.reserve(2 * kMaxPointers + ScrollForce::kPointerCount + 1);
}

void Scene::configure(const Settings& settings, const EffectList& passes, const Layout& layout,
                      const Conditions& conditions) {
  const bool settings_changed = settings != settings_;
  settings_ = settings;
  conditions_ = conditions;
  const Placement& frame = layout.frame;
  if (is_finite(layout.viewport + frame.origin + frame.size + layout.bleed)) {
    layout_ = {glm::clamp(layout.viewport, 1.F, kMaxSidePixels),
               {glm::clamp(frame.origin, -kMaxSidePixels, kMaxSidePixels),
                glm::clamp(frame.size, 1.F, kMaxSidePixels)},
               std::clamp(layout.bleed, 0.F, kMaxSidePixels)};
  }
  const glm::vec2 scale = layout_.viewport / layout_.frame.size;
  const glm::vec2 image_size = glm::max(layout_.frame.size * std::min(scale.x, scale.y), 1.F);
  if (image_size != image_size_) trails_.rescale(image_size / image_size_);
  image_size_ = image_size;

  pipeline_.configure(*this, registry_, passes);
  presses_.clear_removed_owners(pipeline_);
  playbacks_.update_scrubbed_transition(settings_changed);
  if (!pipeline_.test_any_effect(&Effect::uses_movements)) trails_.clear();
  needs_tick_ = (needs_tick_ || settings_changed) && pipeline_.has_active_field();
  // An animated box is configured in every frame, which must not raise the rate of events.
  if (!pipeline_.test_any_effect(&Effect::is_moving)) damage_.measure();
}

void Scene::set_mask(std::span<const float> coverage) {
  mask_.assign(coverage.begin(), coverage.end());
  pipeline_.configure_effects();
  damage_.measure();
}

void Scene::set_layers(const LayerBindings& layers) {
  if (std::exchange(layers_, layers).textures == layers.textures) return;
  pipeline_.configure_effects();
  damage_.measure();
}

void Scene::show_layer(LayerId layer, int direction, double timestamp) {
  constexpr double kMaxDragAgeSeconds = 2;
  const std::optional<Movement> drag = std::exchange(last_drag_, std::nullopt);
  if (layer == current_layer_ && !playbacks_.is_scrubbing()) return;
  const LayerId from = std::exchange(current_layer_, layer);
  if (direction == 0 || from == kNoLayer) {
    const bool replaced = from != kNoLayer && !playbacks_.is_scrubbing();
    playbacks_.clear();
    for (const Pipeline::Entry& entry : pipeline_.get_entries()) {
      if (replaced && entry.traits->stage != Stage::kSurface) entry.effect->reset();
    }
    return finish_update();
  }
  clock_.convert_timestamp(timestamp);
  playbacks_.play_transition(
      from, layer,
      {.origin = glm::clamp(pointer_uv_.value_or(glm::vec2(0.5F)), 0.F, 1.F),
       .drag_line = timestamp - last_gesture_time_ < kMaxDragAgeSeconds ? drag : std::nullopt,
       .direction = direction < 0 ? -1 : 1,
       .seed = static_cast<std::uint32_t>(random_.sample_uniform(0, 1 << 24)),
       .is_timed = true});
  damage_.measure();
}

void Scene::scrub_transition(LayerId from, LayerId to, float progress, std::optional<Movement> drag) {
  if (std::isnan(progress) || (drag && !is_finite(drag->from + drag->to))) return;
  if (drag) drag = Movement{clamp_uv(drag->from), clamp_uv(drag->to)};
  current_layer_ = to;
  playbacks_.scrub_transition(from, to, std::clamp(progress, -1.F, 1.F), drag);
  finish_update();
}

LayerId Scene::get_neighbor_layer(int direction) const {
  const LayerId layer = direction > 0 ? layers_.next : layers_.previous;
  return conditions_.can_navigate && layer != current_layer_ ? layer : kNoLayer;
}

void Scene::navigate_immediately(int direction) {
  current_layer_ = get_neighbor_layer(direction);
  layers_.next = layers_.previous = kNoLayer;
  request_navigation(direction, std::nullopt);
}

void Scene::request_navigation(int direction, std::optional<Movement> drag_line) {
  last_drag_ = drag_line;
  emit_event(events::Navigate{static_cast<float>(direction)});
}

bool Scene::requires_transition() const {
  return conditions_.can_navigate && settings_.transition != kYieldingTransition;
}

std::optional<glm::vec2> Scene::map_to_image(glm::vec2 position) const {
  if (!is_finite(position)) return std::nullopt;
  // The pointer hits the geometry of the last stage.
  const std::span<const Pipeline::Entry> entries = pipeline_.get_entries();
  const std::optional<glm::vec2> uv =
      entries.empty() ? position / layout_.viewport : entries.back().effect->pick_uv(position);
  if (!uv || !is_finite(*uv)) return std::nullopt;
  return clamp_uv(*uv) * image_size_;
}

float Scene::sample_mask(glm::vec2 uv) const {
  if (layers_.textures.mask == kNoLayer || mask_.empty()) return 1;
  const glm::ivec2 cell(glm::clamp(uv * static_cast<float>(kMaskSide), 0.F, kMaskSide - 1.F));
  return std::mdspan(mask_.data(), kMaskSide, kMaskSide)[cell.y, cell.x] / 255;
}

void Scene::handle_pointer(int pointer_id, PointerPhase phase, glm::vec2 position, double timestamp) {
  if (!is_finite(position) || !std::isfinite(timestamp)) phase = PointerPhase::kCancel;
  position = glm::clamp(position, -kMaxPositionPixels, kMaxPositionPixels);
  const double time = clock_.convert_timestamp(timestamp);
  const bool has_ended = phase == PointerPhase::kCancel || phase == PointerPhase::kLeave;
  const std::optional<glm::vec2> point = has_ended ? std::nullopt : map_to_image(position);
  pointer_uv_ = point.transform([this](glm::vec2 pixels) { return pixels / image_size_; });
  if (!has_ended) autoplay_.suspend();
  if (std::ranges::any_of(user_shaders_, &UserShader::uses_pointer_velocity)) {
    motion_.handle_pointer(pointer_id, phase, position / layout_.frame.size, clock_.get_event_time());
  } else {
    motion_.release_pointer();
  }
  if (!point) {
    trails_.end_trail(pointer_id);
  } else if (pipeline_.test_any_effect(&Effect::uses_movements)) {
    trails_.add_sample(pointer_id, *point, time);
  }

  // Presses use the caller's timestamps, which keep advancing while the scene is idle under a stationary
  // press.
  const std::optional<Press> released =
      presses_.handle_pointer(pipeline_, pointer_id, phase, position, timestamp);
  if (released && released->is_drag()) {
    last_drag_ = Movement{clamp_uv(released->start_position / layout_.viewport),
                          clamp_uv(position / layout_.viewport)};
    last_gesture_time_ = timestamp;
  }
  finish_update();
}

void Scene::add_page_motion(glm::vec2 scroll_displacement, glm::vec2 box_displacement, double timestamp) {
  if (conditions_.reduced_motion || !is_finite(scroll_displacement + box_displacement)) return;
  clock_.convert_timestamp(timestamp);
  motion_.add_page_motion(clamp_uv(scroll_displacement / layout_.frame.size),
                          clamp_uv(box_displacement / layout_.frame.size), clock_.get_event_time());
  finish_update();
}

void Scene::perform_action(Action action, double timestamp) {
  for (std::size_t i = 0; i < kMaxValueCount; ++i) {
    if (!std::isfinite(action.values[i])) return;
    const Range range = kActionRanges[std::to_underlying(action.name)][i];
    action.values[i] = std::clamp(action.values[i], range.min, range.max);
  }
  clock_.convert_timestamp(timestamp);
  last_gesture_time_ = timestamp;
  if (const auto scroll = action.get_if<actions::Scroll>()) {
    if (conditions_.reduced_motion) return finish_update();
    const float distance = scroll->distance * settings_.scroll_force;
    action = actions::Scroll{distance};
    if (pipeline_.test_any_effect(&Effect::uses_movements)) scroll_force_.add_distance(distance);
  }
  dispatch_action(action);
  finish_update();
}

void Scene::dispatch_action(const Action& action) {
  if (pipeline_.dispatch_action(action)) return;
  // An unconsumed `Drop` becomes a stroke along a small circle, and `Play` one along a sine wave.
  const auto drop = action.get_if<actions::Drop>();
  if (!drop && action.name != ActionName::kPlay) return;
  std::array<glm::vec2, 16> path{};
  for (std::size_t i = 0; i < path.size(); ++i) {
    const auto step = static_cast<float>(i);
    const glm::vec2 circle_point{std::cos(step * 0.44F), std::sin(step * 0.44F)};
    path[i] = drop ? drop->point + circle_point * (0.06F * compute_mean_side(image_size_)) / image_size_
                   : glm::vec2(0.2F + step * 0.04F, 0.5F + 0.16F * circle_point.y);
  }
  play_stroke(path);
}

void Scene::play_stroke(std::span<const glm::vec2> path) {
  constexpr float kMaxStepFraction = 0.03F;
  if (!pipeline_.test_any_effect(&Effect::uses_movements)) return;
  std::vector<glm::vec2> points;
  for (const glm::vec2 uv : path) {
    if (is_finite(uv)) points.push_back(clamp_uv(uv) * image_size_);
  }
  if (!trails_.play_stroke(std::move(points), kMaxStepFraction * std::max(image_size_.x, image_size_.y)))
    report_limit("At most 20 strokes can play at once. Wait for one to end.");
}

void Scene::reset() {
  presses_.cancel_all(pipeline_);
  trails_.clear();
  scroll_force_ = {};
  motion_ = {};
  shader_time_ = 0;
  needs_tick_ = false;
  if (!playbacks_.is_scrubbing()) playbacks_.clear();
  for (const Pipeline::Entry& entry : pipeline_.get_entries()) entry.effect->reset();
  damage_.measure();
  finish_update();
}

void Scene::advance_to(double timestamp) {
  const auto seconds = static_cast<float>(clock_.advance_to(timestamp));
  while (clock_.consume_tick()) tick();
  motion_.advance_to(clock_.get_time());
  if (!conditions_.reduced_motion && std::ranges::any_of(user_shaders_, &UserShader::uses_time))
    shader_time_ += seconds;
  playbacks_.advance_frame(seconds);
  for (const Pipeline::Entry& entry : pipeline_.get_entries()) entry.effect->advance_frame(seconds);
  finish_update();
}

void Scene::tick() {
  needs_tick_ = false;
  movements_.clear();
  trails_.take_movements(clock_.get_last_tick_time(), movements_);
  scroll_force_.take_movements(image_size_, movements_);
  autoplay_.tick();
  if (is_autoplay_active()) movements_.push_back(autoplay_.get_movement(image_size_));
  for (const Pipeline::Entry& entry : pipeline_.get_entries()) entry.effect->tick(movements_);
  damage_.tick();
}

void Scene::finish_update() {
  damage_.update(!is_moving());
  // The update may have reached `reveal-threshold`, which starts a motion.
  if (!is_moving()) clock_.pause_and_align_ticks();
}

bool Scene::is_moving() const {
  const bool playing = !playbacks_.get_entries().empty() && !playbacks_.is_scrubbing();
  return needs_tick_ || playing || trails_.has_pending_movements() || scroll_force_.has_pending_movements() ||
         motion_.is_moving() || pipeline_.test_any_effect(&Effect::is_moving) ||
         (is_autoplay_enabled() && pipeline_.test_any_effect(&Effect::uses_movements));
}

bool Scene::is_modified() const {
  return shows_field() || !playbacks_.get_entries().empty() ||
         pipeline_.test_any_effect(&Effect::modifies_image) ||
         pipeline_.test_any_effect(&Effect::has_overlay);
}

bool Scene::uses_layer(LayerId layer) const {
  const std::array bound_layers{current_layer_, layers_.next, layers_.previous, layers_.text};
  const auto texture_layers = std::bit_cast<std::array<LayerId, kTextureCount>>(layers_.textures);
  if (std::ranges::contains(bound_layers, layer) || std::ranges::contains(texture_layers, layer)) return true;
  for (const Playback& playback : playbacks_.get_entries()) {
    if (playback.from == layer || playback.to == layer) return true;
  }
  return std::ranges::any_of(pipeline_.get_entries(), [layer](const Pipeline::Entry& entry) {
    return entry.effect->retains_layer(layer);
  });
}

std::optional<Event> Scene::take_event() {
  if (events_.empty()) return std::nullopt;
  const Event event = events_.front();
  events_.erase(events_.begin());
  return event;
}

}  // namespace swish
