#pragma once

#include <optional>
#include <span>
#include <utility>

#include "core/clock.hpp"
#include "core/input.hpp"
#include "core/motion_tracker.hpp"
#include "core/random.hpp"
#include "core/render_context.hpp"
#include "core/user_shader.hpp"
#include "generated/messages.hpp"

namespace swish {

/// The rectangle of the undeformed image in the viewport. It may extend beyond the viewport.
struct Placement {
  glm::vec2 origin{0};
  glm::vec2 size{1};
};

/// Lengths are CSS pixels.
struct Layout {
  glm::vec2 viewport{1};
  Placement frame{};
  /// How far effects may draw outside the viewport.
  float bleed = 0;
};

struct Conditions {
  bool autoplay = false;
  /// Disables flying pieces and all motion that input does not drive.
  bool reduced_motion = false;
  /// Whether a gesture may navigate the slideshow.
  bool can_navigate = false;
};

/// The layers that a scene uses in addition to the current one.
struct LayerBindings {
  LayerId next = kNoLayer;
  LayerId previous = kNoLayer;
  LayerId text = kNoLayer;
  Textures textures{};
};

/// The interface through which effects and transitions access their scene.
class Host {
 public:
  [[nodiscard]] const Settings& get_settings() const { return settings_; }
  [[nodiscard]] const Layout& get_layout() const { return layout_; }
  /// Returns the size of the undeformed image in image pixels, the unit that effects use: `Layout::frame`
  /// scaled to fit the viewport.
  [[nodiscard]] glm::vec2 get_image_size() const { return image_size_; }
  [[nodiscard]] const Conditions& get_conditions() const { return conditions_; }
  [[nodiscard]] const Clock& get_clock() const { return clock_; }
  [[nodiscard]] const UserShader& get_user_shader(ShaderName name) const {
    return user_shaders_[std::to_underlying(name)];
  }
  /// Returns the seconds for which a user shader has used its `time` input. All shaders share them.
  [[nodiscard]] double get_shader_time() const { return shader_time_; }
  /// Each is zero unless a user shader reads it.
  [[nodiscard]] Velocities get_velocities() const { return motion_.get_velocities(); }
  /// Each scene has its own seed.
  Random& get_random() { return random_; }

  [[nodiscard]] LayerId get_current_layer() const { return current_layer_; }
  [[nodiscard]] const LayerBindings& get_layers() const { return layers_; }
  /// Returns the layer that navigation in `direction` (1 or -1) can show immediately, or `kNoLayer`.
  [[nodiscard]] virtual LayerId get_neighbor_layer(int direction) const = 0;
  /// Makes `get_neighbor_layer(direction)`, which must exist, the current layer without a transition, and
  /// emits `events::Navigate`.
  virtual void navigate_immediately(int direction) = 0;
  /// Emits `events::Navigate` to request navigation with a transition, which may start from `drag_line`, in
  /// uv.
  virtual void request_navigation(int direction, std::optional<Movement> drag_line) = 0;
  /// Whether a gesture must navigate through `request_navigation`, because the page has chosen a transition.
  [[nodiscard]] virtual bool requires_transition() const = 0;

  /// Maps a viewport `position` to the point visible there, in image pixels. The result may lie outside the
  /// image.
  [[nodiscard]] virtual std::optional<glm::vec2> map_to_image(glm::vec2 position) const = 0;
  [[nodiscard]] virtual std::span<const Press> get_presses() const = 0;
  /// Returns the first effect in press priority that `captures_drags`, or null.
  [[nodiscard]] virtual const Effect* find_drag_owner() const = 0;
  /// Whether any enabled effect `paints_region`.
  [[nodiscard]] virtual bool has_painted_region() const = 0;
  /// Returns the position of the most recent pointer in uv, if one is present.
  [[nodiscard]] virtual std::optional<glm::vec2> get_pointer_uv() const = 0;
  /// Whether autoplay is enabled and not suspended by recent pointer input.
  [[nodiscard]] virtual bool is_autoplay_active() const = 0;
  /// Returns the effect strength that the low-resolution mask allows at `uv`, from 0 to 1.
  [[nodiscard]] virtual float sample_mask(glm::vec2 uv) const = 0;

  /// Dispatches `action` to the effects in reverse stage order, until one consumes it.
  virtual void dispatch_action(const Action& action) = 0;
  virtual void emit_event(const Event& event) = 0;
  /// `message` names the limit and the remedy, and must be a string literal.
  virtual void report_limit(const char* message) = 0;

 protected:
  explicit Host(std::uint32_t seed) : random_(seed) {}
  ~Host() = default;

  Settings settings_;
  Layout layout_;
  glm::vec2 image_size_{1};
  Conditions conditions_;
  Clock clock_;
  std::array<UserShader, kShaderCount> user_shaders_;
  double shader_time_ = 0;
  MotionTracker motion_;
  Random random_;
  LayerId current_layer_ = kNoLayer;
  LayerBindings layers_;
};

}  // namespace swish
