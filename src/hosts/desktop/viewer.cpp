#include "hosts/desktop/viewer.hpp"

#include <print>

#include "hosts/resolve_passes.hpp"

namespace swish {

Viewer::Viewer(const Window& window) : window_(window.get_handle()) { register_all(registry_); }

std::expected<void, std::string> Viewer::open_image(const std::string& path) {
  return load_image(path).transform([this](Bitmap image) {
    images_.push_back(std::move(image));
    upload_images();
    show_layer(static_cast<LayerId>(images_.size()), 0, 0);
  });
}

void Viewer::configure_scene() {
  glm::ivec2 window_size{0};
  SDL_GetWindowSize(window_, &window_size.x, &window_size.y);
  SDL_GL_GetDrawableSize(window_, &drawable_size_.x, &drawable_size_.y);
  scene_.configure(settings_, resolve_passes(settings_), {window_size, {{0, 0}, window_size}},
                   {.can_navigate = images_.size() > 1});
}

void Viewer::upload_images() {
  configure_scene();
  LayerId layer = kNoLayer;
  for (const Bitmap& image : images_) {
    const Bitmap resized = resize_to_cover(image, glm::max(drawable_size_, 1));
    renderer_.get_layer_textures().bind_for_upload(++layer, {});
    gl::upload_rgba(resized.size, resized.pixels.data());
    gl::set_mipmaps_enabled(true);
  }
}

LayerId Viewer::get_adjacent_layer(LayerId layer, int direction) const {
  const auto count = static_cast<int>(images_.size());
  return count < 2 ? kNoLayer : (layer - 1 + direction + count) % count + 1;
}

void Viewer::show_layer(LayerId layer, int direction, double timestamp) {
  current_layer_ = layer;
  scene_.show_layer(layer, direction, timestamp);
  scene_.set_layers({.next = get_adjacent_layer(layer, 1), .previous = get_adjacent_layer(layer, -1)});
}

void Viewer::navigate(int direction, double timestamp) {
  if (images_.size() > 1) show_layer(get_adjacent_layer(current_layer_, direction), direction, timestamp);
}

void Viewer::toggle_effect(int keyword_index) {
  for (const auto& [traits, rule] : std::views::zip(kEffectTraits, kPassRules)) {
    if (rule.is_selectable && keyword_index-- == 0)
      settings_.effect.set(traits.name, !settings_.effect.contains(traits.name));
  }
}

void Viewer::handle_key(SDL_Keycode key, double timestamp) {
  if (key >= SDLK_1 && key <= SDLK_9) {
    toggle_effect(key - SDLK_1);
  } else if (key == SDLK_t) {
    settings_.transition =
        TransitionName((std::to_underlying(settings_.transition) + 1) % kTransitionKeywords.size());
  } else if (key == SDLK_p) {
    settings_ = kPresets[++preset_index_ % kPresets.size()].settings;
  } else if (key == SDLK_f) {
    settings_.view = settings_.view == View::kField ? View::kPicture : View::kField;
  } else if (key == SDLK_g) {
    settings_.floor = !settings_.floor;
    settings_.gravity = settings_.floor ? std::optional(1.F) : std::nullopt;
  } else {
    if (key == SDLK_r) scene_.reset();
    if (key == SDLK_LEFT || key == SDLK_RIGHT) navigate(key == SDLK_LEFT ? -1 : 1, timestamp);
    return;
  }
  configure_scene();
}

void Viewer::handle_event(const SDL_Event& event) {
  const double timestamp = event.common.timestamp / 1000.0;
  // SDL reports the first finger as the mouse.
  const auto send_mouse = [&](PointerPhase phase, int x, int y) {
    scene_.handle_pointer(0, phase, glm::vec2(x, y), timestamp);
  };
  switch (event.type) {
    case SDL_MOUSEMOTION:
      return send_mouse(PointerPhase::kMove, event.motion.x, event.motion.y);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button != SDL_BUTTON_LEFT) return;
      return send_mouse(event.type == SDL_MOUSEBUTTONUP ? PointerPhase::kUp : PointerPhase::kDown,
                        event.button.x, event.button.y);
    case SDL_MOUSEWHEEL:
      return scene_.perform_action(actions::Zoom{std::exp(0.1F * static_cast<float>(event.wheel.y))},
                                   timestamp);
    case SDL_KEYDOWN:
      return handle_key(event.key.keysym.sym, timestamp);
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) upload_images();
      if (event.window.event == SDL_WINDOWEVENT_LEAVE) send_mouse(PointerPhase::kLeave, 0, 0);
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) send_mouse(PointerPhase::kCancel, 0, 0);
      return;
    default:
      return;
  }
}

void Viewer::draw_frame(double timestamp) {
  scene_.advance_to(timestamp);
  while (const std::optional<Event> event = scene_.take_event()) {
    if (const auto navigation = event->get_if<events::Navigate>())
      navigate(static_cast<int>(navigation->direction), timestamp);
  }
  if (const char* message = scene_.take_limit_message()) std::println(stderr, "{}", message);
  renderer_.draw_frame({0, drawable_size_});
  if (const auto error = device_.take_error()) std::println(stderr, "{}", error->log.c_str());
}

}  // namespace swish
