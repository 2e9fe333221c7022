// The functions that the wasm module exports. web/generated/wasm.ts is generated from these declarations.
#include <bit>

#include "generated/modules.hpp"
#include "hosts/window.hpp"
#include "render/renderer.hpp"

using namespace swish;

namespace {

Registry& get_shared_registry() {
  static Registry registry = [] {
    Registry core;
    register_core(core);
    return core;
  }();
  return registry;
}

/// SDL requires a window to create contexts, although each context has its own canvas.
SDL_Window* get_window() {
  static SDL_Window* const window = open_gl_window(nullptr, {1, 1}, 0);
  return window;
}

std::array<float, std::size_t{2} * kMaxStrokePoints> scratch;

}  // namespace

/// A GL context, and the caches that its views share.
struct Gpu {
  std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context{SDL_GL_CreateContext(get_window()),
                                                                 SDL_GL_DeleteContext};
  Device device;
};

/// One element's scene, and its GPU state while it has a context.
struct SceneView {
  Scene scene;
  std::optional<Renderer> renderer;
};

// Emscripten exports every symbol that has the `used` attribute.
#define EXPORT extern "C" __attribute__((used, visibility("default")))

/// Returns the buffer for array arguments and results.
EXPORT float* get_scratch_buffer() { return scratch.data(); }
/// Returns the registry, to which an optional wasm file adds its effects and transitions.
EXPORT Registry* get_registry() { return &get_shared_registry(); }

/// Adopts the module's `context`, and makes it current.
EXPORT Gpu* create_gpu(bool has_half_float_targets) {
  return new Gpu{.device = Device({has_half_float_targets})};
}
/// Must precede any call that draws or frees GL objects.
EXPORT void make_gpu_current(Gpu* gpu) { SDL_GL_MakeCurrent(get_window(), gpu->context.get()); }
/// Every view must be detached from `gpu` first.
EXPORT void destroy_gpu(Gpu* gpu) { delete gpu; }

/// Returns the log of a shader that failed since the last call, or null. Writes its user shader ID, or 0, to
/// the scratch buffer.
EXPORT const char* take_shader_error(Gpu* gpu) {
  static std::optional<ShaderError> error;
  error = gpu->device.take_error();
  if (!error) return nullptr;
  scratch[0] = static_cast<float>(error->user_shader_id);
  return error->log.c_str();
}

EXPORT SceneView* create_view(std::uint32_t seed) {
  return new SceneView{Scene(get_shared_registry(), seed), {}};
}
EXPORT void destroy_view(SceneView* view) { delete view; }
EXPORT void attach_gpu(SceneView* view, Gpu* gpu) { view->renderer.emplace(gpu->device, view->scene); }
EXPORT void detach_gpu(SceneView* view) { view->renderer.reset(); }

/// Reads from the scratch buffer: the viewport size, the frame origin and size, the bleed, the
/// parameters, and then `pass_count` values of `EffectName`.
EXPORT void configure_scene(SceneView* view, int pass_count, bool autoplay, bool reduced_motion,
                            bool can_navigate) {
  constexpr int kLayoutFloatCount = 7;
  const Layout layout{
      {scratch[0], scratch[1]}, {{scratch[2], scratch[3]}, {scratch[4], scratch[5]}}, scratch[6]};
  Settings settings;
  for (int i = 0; i < static_cast<int>(kParameterRanges.size()); ++i)
    set_parameter(settings, i, scratch[kLayoutFloatCount + i]);
  EffectList passes;
  for (const float name : std::span(scratch).subspan(kLayoutFloatCount + kParameterRanges.size(), pass_count))
    passes.set(static_cast<EffectName>(name), true);
  view->scene.configure(settings, passes, layout, {autoplay, reduced_motion, can_navigate});
}

/// `source` and `uniforms` must stay allocated until they are replaced.
EXPORT void set_user_shader(SceneView* view, ShaderName name, int id, const char* source,
                            const std::int32_t* uniforms, bool uses_time, bool uses_pointer_velocity) {
  view->scene.set_user_shader(name, {id, source, uniforms, uses_time, uses_pointer_velocity});
}

EXPORT void add_page_motion(SceneView* view, float scroll_x, float scroll_y, float box_x, float box_y,
                            double time) {
  view->scene.add_page_motion({scroll_x, scroll_y}, {box_x, box_y}, time);
}

/// Binds the texture of `layer` for an upload by the caller. The rectangle is in image uv.
EXPORT void bind_layer(SceneView* view, LayerId layer, float x, float y, float width, float height) {
  view->renderer->get_layer_textures().bind_for_upload(layer, {{x, y}, {width, height}});
}

EXPORT void release_layer(SceneView* view, LayerId layer) {
  view->renderer->get_layer_textures().release_layer(layer);
  view->renderer->get_layer_textures().collect_garbage(view->scene);
}

/// Reads the mask's 64 x 64 values from the scratch buffer.
EXPORT void set_mask(SceneView* view) {
  view->scene.set_mask(std::span(scratch).first(kMaskSide * kMaskSide));
}

/// Reads the layer of each input texture from the scratch buffer.
EXPORT void set_layers(SceneView* view, LayerId next, LayerId previous, LayerId text) {
  std::array<LayerId, kTextureCount> textures{};
  std::copy_n(scratch.begin(), kTextureCount, textures.begin());
  view->scene.set_layers({next, previous, text, std::bit_cast<Textures>(textures)});
}

EXPORT void show_layer(SceneView* view, LayerId layer, int direction, double time) {
  view->scene.show_layer(layer, direction, time);
}

/// With `has_drag`, reads the grabbed point and the pointer position from the scratch buffer.
EXPORT void scrub_transition(SceneView* view, LayerId from, LayerId to, float progress, bool has_drag) {
  const Movement drag{{scratch[0], scratch[1]}, {scratch[2], scratch[3]}};
  view->scene.scrub_transition(from, to, progress, has_drag ? std::optional(drag) : std::nullopt);
}

EXPORT void set_transition_velocity(SceneView* view, float velocity) {
  view->scene.set_transition_velocity(velocity);
}

EXPORT void handle_pointer(SceneView* view, int pointer_id, PointerPhase phase, float x, float y,
                           double time) {
  view->scene.handle_pointer(pointer_id, phase, {x, y}, time);
}

/// Reads the action's `value_count` values from the scratch buffer.
EXPORT void perform_action(SceneView* view, ActionName name, int value_count, double time) {
  Action action(name, {});
  std::copy_n(scratch.begin(), value_count, action.values.begin());
  view->scene.perform_action(action, time);
}

/// Reads `point_count` uv pairs from the scratch buffer.
EXPORT void play_stroke(SceneView* view, int point_count) {
  std::vector<glm::vec2> path(std::clamp(point_count, 0, kMaxStrokePoints));
  for (std::size_t i = 0; i < path.size(); ++i) path[i] = {scratch[2 * i], scratch[2 * i + 1]};
  view->scene.play_stroke(path);
}

EXPORT void reset_scene(SceneView* view) { view->scene.reset(); }
EXPORT void advance_to(SceneView* view, double time) { view->scene.advance_to(time); }
EXPORT void pause_clock(SceneView* view) { view->scene.pause_clock(); }
EXPORT bool is_moving(SceneView* view) { return view->scene.is_moving(); }
EXPORT bool uses_layer(SceneView* view, LayerId layer) { return view->scene.uses_layer(layer); }
EXPORT bool is_modified(SceneView* view) { return view->scene.is_modified(); }
EXPORT bool is_damaged(SceneView* view) { return view->scene.is_damaged(); }

/// Whether the view has a GL context, and the current layer has been uploaded to it.
EXPORT bool is_drawable(SceneView* view) {
  return view->renderer &&
         view->renderer->get_layer_textures().find_image(view->scene.get_current_layer()).texture != 0;
}

/// Returns the `EventName` of the next event, or -1 if the queue is empty. Writes its values to the scratch
/// buffer.
EXPORT int take_event(SceneView* view) {
  const std::optional<Event> event = view->scene.take_event();
  if (!event) return -1;
  std::ranges::copy(event->values, scratch.begin());
  return std::to_underlying(event->name);
}

EXPORT const char* take_limit_message(SceneView* view) { return view->scene.take_limit_message(); }

/// Draws with the lower left corner at `x`, `y`. `precompile` first starts compiling the shaders that
/// gestures will need.
EXPORT void draw_frame(SceneView* view, int x, int y, int width, int height, int bleed, bool precompile) {
  const RenderTarget target{0, {width, height}, bleed, {x, y}};
  if (precompile) view->renderer->precompile_shaders(target);
  view->renderer->draw_frame(target);
}
