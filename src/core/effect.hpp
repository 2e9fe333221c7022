#pragma once

#include "core/host.hpp"
#include "core/region.hpp"

namespace swish {

/// The pipeline stages, in draw order. Transitions are drawn between `kSource` and `kField`.
enum class Stage : std::uint8_t {
  kSource,   ///< `draw_pass` resamples each slide with its text.
  kField,    ///< `add_image_hooks` adds to the composite shader.
  kFilter,   ///< `draw_pass` resamples each slide with its transitions and fields.
  kPieces,   ///< `draw` draws the output of the previous stages.
  kSurface,  ///< The same. At most one effect has this stage.
};

/// An instance of an effect or a filter in one scene. It exists only while enabled, is deterministic, and
/// owns no GPU state.
class Effect {
 public:
  explicit Effect(Host& host) : host_(host) {}
  Effect(const Effect&) = delete;
  Effect& operator=(const Effect&) = delete;
  virtual ~Effect() = default;

  /// Called after construction, and whenever the settings, the layout, the conditions or the mask may have
  /// changed. The effect must keep its state. An animated box calls this in every frame.
  virtual void configure() {}
  /// Returns to the unmodified image immediately. It is also called before the effect is disabled.
  virtual void reset() = 0;

  /// Whether `tick` reads its `movements` argument.
  [[nodiscard]] virtual bool uses_movements() const { return false; }
  /// Returns true to capture a new press. The `kPieces` stage has priority over `kSurface`.
  virtual bool capture_press(const Press& /*press*/) { return captures_drags(); }
  /// Whether the effect uses a drag anywhere on the image.
  [[nodiscard]] virtual bool captures_drags() const { return false; }
  /// Whether the pointer paints a region as wide as `radius`, whose outline displacements act on.
  [[nodiscard]] virtual bool paints_region() const { return false; }
  /// Every effect receives every press, from `kDown` to `kUp` or `kCancel`. `Press::owner` is the effect that
  /// captured it.
  virtual void handle_press(PointerPhase /*phase*/, const Press& /*press*/) {}
  /// Returns true to consume the action, which stops its propagation to the previous stages.
  virtual bool handle_action(const Action& /*action*/) { return false; }

  /// Runs 60 times per second of scene time, while anything in the scene is moving.
  virtual void tick(std::span<const Movement> /*movements*/) {}
  /// Runs once per frame, after the frame's ticks. `Clock::get_tick_fraction` gives the interpolation factor.
  virtual void advance_frame(float /*seconds*/) {}

  /// Whether the effect needs more frames.
  [[nodiscard]] virtual bool is_moving() const = 0;
  /// Whether the effect changes the image. Outside the `kField` stage, it is drawn only while this is true.
  [[nodiscard]] virtual bool modifies_image() const = 0;
  /// Whether the effect draws a cut, broken or torn image. `events::Restore` follows once no effect does, and
  /// nothing is revealed.
  [[nodiscard]] virtual bool damages_image() const { return false; }
  /// Returns the fraction of the current image that no longer covers what is behind it, from 0 to 1.
  [[nodiscard]] virtual float compute_revealed_fraction() const { return 0; }
  /// Starts to remove the rest of an image that the effect has partly revealed. The fraction must reach 1,
  /// and stay there until `reset` or a change of the current layer. Repeated calls have no further effect.
  virtual void clear_remainder() {}
  /// For a `kField` effect that `modifies_image`: outside this region its hooks change nothing, and may not
  /// run.
  [[nodiscard]] virtual Region get_modified_region() const { return Region::make_unbounded(); }
  /// Whether the effect still draws `layer`, which may no longer be the current layer.
  [[nodiscard]] virtual bool retains_layer(LayerId /*layer*/) const { return false; }
  /// For a `kSurface` effect: returns the image uv that is visible at a viewport `position`, if any.
  [[nodiscard]] virtual std::optional<glm::vec2> pick_uv(glm::vec2 position) const {
    return (position - host_.get_layout().frame.origin) / host_.get_layout().frame.size;
  }

  /// Adds hooks and their uniforms to the material of shaders/core/composite.frag.
  virtual void add_image_hooks(Material& /*material*/, RenderContext& /*context*/) {}
  virtual void add_surface_hooks(Material& /*material*/) {}
  /// Compiles the shaders that `draw` will need.
  virtual void precompile_shaders(RenderContext& /*context*/) {}
  /// Draws `input`, the output of the previous passes for `layer`, with the effect applied. It is also called
  /// to compile its shaders, even while `modifies_image` is false. `input` is valid until it returns.
  virtual void draw_pass(RenderContext& /*context*/, Image /*input*/, LayerId /*layer*/) {}
  /// Draws the stage's complete output, including any visible part of the previous stages.
  virtual void draw(RenderContext& /*context*/) {}
  /// Whether `draw_overlay` has anything to draw over the finished frame, in viewport coordinates.
  [[nodiscard]] virtual bool has_overlay() const { return false; }
  virtual void draw_overlay(RenderContext& /*context*/) {}

 protected:
  Host& host_;
};

}  // namespace swish
