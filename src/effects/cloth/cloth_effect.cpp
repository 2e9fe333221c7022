#include "effects/cloth/cloth_effect.hpp"

#include <glm/geometric.hpp>

#include "effects/cloth/cloth_coverage.hpp"
#include "generated/modules.hpp"

namespace swish::cloth {
namespace {

using State = Cloth::State;

/// Whether `press` is a mostly horizontal drag that is quick or covers a third of the viewport's `width`.
bool is_flick(const Press& press, float width) {
  constexpr double kMaxFlickSeconds = 0.45;
  constexpr float kMinFlickDistance = 30;
  const glm::vec2 delta = glm::abs(press.position - press.start_position);
  const float min_distance = press.time - press.start_time < kMaxFlickSeconds ? kMinFlickDistance : width / 3;
  return delta.x > min_distance && delta.x > 1.5F * delta.y;
}

}  // namespace

glm::vec2 ClothEffect::convert_to_uv(glm::vec2 position) const {
  const Placement& frame = host_.get_layout().frame;
  return (position - frame.origin) / frame.size;
}

float ClothEffect::get_heal_rate() const {
  constexpr float kMinReplacedImageHealRate = 4;
  return std::max(host_.get_settings().heal, is_outdated() ? kMinReplacedImageHealRate : 0);
}

Cloth& ClothEffect::get_or_create_cloth() {
  if (attached_) return *attached_;
  // A more extreme aspect ratio is drawn stretched, so that the short side keeps enough nodes.
  constexpr float kMaxWidth = 6;
  const float width = std::clamp(compute_aspect_scale(host_.get_image_size()).x, 1 / kMaxWidth, kMaxWidth);
  attached_ =
      std::make_unique<Cloth>(glm::vec2(width, 1 / width), host_.get_random().sample_uniform(0, 1e6F));
  layer_ = host_.get_current_layer();
  navigation_requested_ = false;
  tear_cooldown_ticks_ = 0;
  return *attached_;
}

template <class Visit>
void ClothEffect::for_each_cloth(Visit visit) {
  if (attached_) visit(*attached_);
  for (const FallingCloth& falling : falling_) visit(*falling.cloth);
}

void ClothEffect::reset() {
  attached_.reset();
  falling_.clear();
  drag_.reset();
  drag_trail_.clear();
  direction_ = 1;
  is_cleared_ = false;
}

bool ClothEffect::capture_press(const Press& press) {
  const glm::vec2 uv = convert_to_uv(press.position);
  if (is_cleared_ || (drag_ && drag_->pointer) || uv != glm::clamp(uv, 0.F, 1.F)) return false;
  begin_drag(press.pointer_id, uv);
  return true;
}

void ClothEffect::begin_drag(std::optional<int> pointer, glm::vec2 uv) {
  const double time = host_.get_clock().get_event_time();
  for_each_cloth([](Cloth& cloth) { cloth.end_drag(); });
  drag_trail_.clear();
  drag_ = Drag{pointer, uv, time, time};
  if (pointer) drag_trail_.add_sample(0, uv, time);
}

void ClothEffect::handle_press(PointerPhase phase, const Press& press) {
  if (!drag_ || drag_->pointer != press.pointer_id || press.owner != this) return;
  if (phase != PointerPhase::kCancel)
    drag_trail_.add_sample(0, convert_to_uv(press.position), host_.get_clock().get_event_time());

  // The drag's initial direction selects the background slide, while little of that slide is visible.
  Press previous = press;
  previous.position = press.previous_position;
  if (press.is_drag() && !previous.is_drag() && !is_torn() && host_.get_conditions().can_navigate)
    direction_ = press.get_swipe_direction();

  if (phase != PointerPhase::kUp && phase != PointerPhase::kCancel) return;
  drag_trail_.end_trail(0);
  drag_->pointer.reset();
  drag_->end_time = host_.get_clock().get_event_time();
  if (phase == PointerPhase::kCancel || drag_->phase == Drag::Phase::kNavigated) return;
  if (is_flick(press, host_.get_layout().viewport.x)) handle_flick(press);
}

// Pointer events arrive at any rate, so each one is applied in the tick that contains its timestamp.
void ClothEffect::update_drag() {
  const double tick_time = host_.get_clock().get_last_tick_time();
  if (!drag_ || tick_time + Clock::kEpsilonSeconds < drag_->start_time) return;
  if (drag_->phase == Drag::Phase::kPending) {
    Cloth& cloth = get_or_create_cloth();
    cloth.begin_drag(drag_->uv * cloth.get_grid().get_size());
    drag_->phase = Drag::Phase::kActive;
  }
  drag_movements_.clear();
  drag_trail_.take_movements(tick_time, drag_movements_);
  if (!drag_movements_.empty()) drag_->uv = drag_movements_.back().to;
  const glm::vec2 uv = drag_->uv;
  for_each_cloth([uv](Cloth& cloth) { cloth.set_drag_target(uv * cloth.get_grid().get_size()); });
  if (drag_->pointer || drag_trail_.has_pending_movements() ||
      tick_time < drag_->end_time + Clock::kEpsilonSeconds)
    return;
  for_each_cloth([](Cloth& cloth) { cloth.end_drag(); });
  drag_.reset();
}

void ClothEffect::apply_wind(const Movement& movement) {
  if (is_cleared_ || is_motion_reduced() || (drag_ && drag_->phase != Drag::Phase::kPending)) return;
  const glm::vec2 from = movement.from / host_.get_image_size();
  const glm::vec2 to = movement.to / host_.get_image_size();
  const float radius = 0.12F + 2 * host_.get_settings().radius;
  const float distance_outside = glm::length((to - glm::clamp(to, 0.F, 1.F)) * host_.get_image_size()) /
                                 compute_mean_side(host_.get_image_size());
  const float force = host_.get_settings().breeze * host_.sample_mask(to);
  if (force == 0 || distance_outside > radius) return;
  Cloth& cloth = get_or_create_cloth();
  cloth.apply_wind(to * cloth.get_grid().get_size(), radius, (to - from) * cloth.get_grid().get_size(),
                   force);
}

void ClothEffect::drop_cloth(glm::vec2 velocity) {
  constexpr std::size_t kMaxFallingCount = 3;
  get_or_create_cloth().detach_from_rail(is_motion_reduced() ? glm::vec2(0) : velocity);
  if (falling_.size() == kMaxFallingCount) falling_.pop_back();
  falling_.insert(falling_.begin(), {std::move(attached_), host_.get_current_layer()});
  direction_ = 1;
}

void ClothEffect::navigate_with_fall(int direction, glm::vec2 velocity, std::optional<Movement> line) {
  if (!host_.get_conditions().can_navigate) return;
  if (host_.get_neighbor_layer(direction) == kNoLayer) return request_navigation(direction, line);
  drop_cloth(velocity);
  if (drag_) drag_->phase = Drag::Phase::kNavigated;
  host_.navigate_immediately(direction);
}

void ClothEffect::clear_remainder() {
  if (!is_torn() || is_outdated()) return;
  attached_->end_drag();
  drag_.reset();
  drop_cloth({0, 0});
  is_cleared_ = true;
}

// The folds of an intact cloth do not count, so that a breeze reveals nothing.
float ClothEffect::compute_revealed_fraction() const {
  if (is_outdated()) return 0;
  if (is_cleared_) return falling_.empty() ? 1 : compute_uncovered_fraction(*falling_.front().cloth);
  return is_torn() ? compute_uncovered_fraction(*attached_) : 0;
}

void ClothEffect::request_navigation(int direction, std::optional<Movement> line) {
  if (drag_) drag_->phase = Drag::Phase::kNavigated;
  navigation_requested_ = true;
  host_.request_navigation(direction, line);
}

void ClothEffect::handle_flick(const Press& press) {
  const Movement line{convert_to_uv(press.start_position), convert_to_uv(press.position)};
  if (host_.requires_transition()) return request_navigation(press.get_swipe_direction(), line);
  navigate_with_fall(press.get_swipe_direction(),
                     {-2.6F * static_cast<float>(press.get_swipe_direction()), -0.5F}, line);
}

void ClothEffect::handle_cut(const actions::Slice& cut) {
  Cloth& cloth = get_or_create_cloth();
  if (!cloth.cut_along_line(cut.from * cloth.get_grid().get_size(), cut.to * cloth.get_grid().get_size()))
    return;
  host_.emit_event(events::Slice{cut.from, cut.to});
  navigate_with_fall(cut.direction < 0 ? -1 : 1, {0, 0}, Movement{cut.from, cut.to});
}

// A scripted tear may miss a cloth that is already torn, and is small under reduced motion. The cloth is then
// dropped, so that a keyboard user always reaches what is behind it.
void ClothEffect::handle_play() {
  if (host_.get_settings().reveal_threshold) clear_remainder();
  if (is_cleared_ || drag_ || host_.find_drag_owner() != this) return;
  if (host_.get_conditions().can_navigate && (is_torn() || is_motion_reduced()))
    return navigate_with_fall(1, {0, 0}, std::nullopt);
  play_scripted_tear();
}

// Lifts the cloth and tears it downward. Under reduced motion it only opens a small tear.
void ClothEffect::play_scripted_tear() {
  const float side = host_.get_random().sample_uniform(0, 1) < 0.5F ? -1 : 1;
  const auto make_uv = [side](float x, float y) { return glm::vec2(0.5F + side * x, y); };
  const glm::vec2 start = make_uv(0.12F, 0.6F);
  begin_drag(std::nullopt, start);
  direction_ = 1;
  if (is_motion_reduced()) {
    drag_trail_.play_stroke({start, make_uv(0.12F, 0.85F)}, 0.01F);
  } else {
    drag_trail_.play_stroke(
        {start, make_uv(0.04F, 0.38F), make_uv(-0.05F, 0.45F), make_uv(-0.08F, 0.9F), make_uv(-0.1F, 1.8F)},
        0.022F);
  }
}

bool ClothEffect::handle_action(const Action& action) {
  if (action.name == ActionName::kPlay) handle_play();
  const auto cut = action.get_if<actions::Slice>();
  if (cut && !is_cleared_) handle_cut(*cut);
  return cut.has_value();
}

void ClothEffect::report_tear() {
  // About the length of a sound. A longer tear emits several events.
  constexpr int kTicksPerEvent = 15;
  if (tear_cooldown_ticks_ > 0) --tear_cooldown_ticks_;
  const std::optional<glm::vec2> point = attached_->get_tear_point();
  if (!point || tear_cooldown_ticks_ > 0) return;
  host_.emit_event(events::Tear{*point / attached_->get_grid().get_size()});
  tear_cooldown_ticks_ = kTicksPerEvent;
}

void ClothEffect::tick(std::span<const Movement> movements) {
  if (is_cleared_ && is_outdated()) reset();
  update_drag();
  for (const Movement& movement : movements) apply_wind(movement);
  const Cloth::Parameters parameters{host_.get_settings().toughness, host_.get_settings().fray,
                                     get_heal_rate(), is_motion_reduced()};
  for_each_cloth([&parameters](Cloth& cloth) { cloth.tick(parameters); });
  std::erase_if(falling_,
                [](const FallingCloth& falling) { return falling.cloth->get_state() == State::kFinished; });
  if (!attached_) return;

  report_tear();
  if (!attached_->is_torn()) {
    layer_ = host_.get_current_layer();
    navigation_requested_ = false;
  }
  if (attached_->get_state() == State::kFlat && !drag_) {
    attached_.reset();
    direction_ = 1;
  } else if (attached_->is_severely_torn() && !navigation_requested_ && !is_outdated()) {
    navigate_with_fall(direction_, {0, 0}, std::nullopt);
  }
}

bool ClothEffect::is_moving() const {
  return drag_ || !falling_.empty() || (is_cleared_ && is_outdated()) ||
         (attached_ && (attached_->get_state() != State::kTornAtRest || get_heal_rate() > 0));
}

bool ClothEffect::retains_layer(LayerId layer) const {
  return std::ranges::contains(falling_, layer, &FallingCloth::layer);
}

std::optional<glm::vec2> ClothEffect::pick_uv(glm::vec2 position) const {
  const glm::vec2 uv = convert_to_uv(position);
  if (!attached_) return uv;
  // Outside the cloth or in a hole, the result is the uv of the flat image.
  const glm::vec2 size = attached_->get_grid().get_size();
  return attached_->pick_rest_position(uv * size).value_or(uv * size) / size;
}

void ClothEffect::draw(RenderContext& context) {
  if (attached_) {
    const LayerId background_layer = direction_ < 0 ? host_.get_layers().previous : host_.get_layers().next;
    const Image image = context.render_previous_stages();
    renderer_.draw_cloth(context, host_, *attached_, image,
                         background_layer == kNoLayer ? Image{} : context.render_layer(background_layer));
  } else if (!is_cleared_) {
    context.draw_previous_stages();
  } else if (host_.get_layers().next != kNoLayer) {
    context.draw_image(context.render_layer(host_.get_layers().next));
  }
  for (const FallingCloth& falling : falling_) {
    if (is_cloth_in_view(*falling.cloth, host_.get_layout().bleed / host_.get_image_size()))
      renderer_.draw_cloth(context, host_, *falling.cloth, context.render_layer(falling.layer), {});
  }
}

}  // namespace swish::cloth

namespace swish {

std::unique_ptr<Effect> make_cloth_effect(Host& host) { return std::make_unique<cloth::ClothEffect>(host); }

}  // namespace swish
