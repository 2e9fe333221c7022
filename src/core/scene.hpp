#pragma once

#include "core/autoplay.hpp"
#include "core/damage_tracker.hpp"
#include "core/playback_queue.hpp"
#include "core/pointer_trails.hpp"
#include "core/press_tracker.hpp"
#include "core/scroll_force.hpp"

namespace swish {

/// Side of the downsampled mask that the CPU reads, in cells.
inline constexpr int kMaskSide = 64;

/// The simulation state of one element. Positions are CSS pixels in the viewport. Timestamps are seconds, all
/// on the same clock.
class Scene final : public Host {
 public:
  Scene(const Registry& registry, std::uint32_t seed);

  /// `passes` lists the enabled effects and filters in draw order.
  void configure(const Settings& settings, const EffectList& passes, const Layout& layout,
                 const Conditions& conditions);
  void set_user_shader(ShaderName name, const UserShader& shader) {
    user_shaders_[std::to_underlying(name)] = shader;
  }
  /// `coverage` holds `kMaskSide` squared values from 0 to 255, in row-major order.
  void set_mask(std::span<const float> coverage);
  void set_layers(const LayerBindings& layers);
  /// A `direction` of 1 or -1 plays the transition, and 0 switches immediately.
  void show_layer(LayerId layer, int direction, double timestamp);
  /// Holds the transition at `progress`, which is negative for a backward one. `drag` runs from the point
  /// that a pointer has grabbed to its present position, in uv. `show_layer` releases the transition to
  /// either end.
  void scrub_transition(LayerId from, LayerId to, float progress,
                        std::optional<Movement> drag = std::nullopt);
  /// Makes the newest transition continue from `velocity`, in signed progress per second.
  void set_transition_velocity(float velocity) { playbacks_.set_velocity(velocity); }

  void handle_pointer(int pointer_id, PointerPhase phase, glm::vec2 position, double timestamp);
  /// Adds the distances by which the scroll offsets and the element's position in the page's viewport have
  /// changed.
  void add_page_motion(glm::vec2 scroll_displacement, glm::vec2 box_displacement, double timestamp);
  /// Validates and dispatches an external action, which may hold non-finite or out-of-range values.
  void perform_action(Action action, double timestamp);
  /// Moves a simulated pointer along `path`, in uv.
  void play_stroke(std::span<const glm::vec2> path);
  void reset();

  void advance_to(double timestamp);
  /// Call when the frame loop stops, so that the next frame does not skip ahead.
  void pause_clock() { clock_.pause(); }

  /// Whether more frames are needed.
  [[nodiscard]] bool is_moving() const;
  /// Whether the output differs from the unmodified image.
  [[nodiscard]] bool is_modified() const;
  [[nodiscard]] bool is_damaged() const { return damage_.is_damaged(); }
  [[nodiscard]] bool shows_field() const {
    return settings_.view == View::kField && pipeline_.has_stage(Stage::kField);
  }
  [[nodiscard]] bool uses_layer(LayerId layer) const;
  /// Removes and returns the oldest queued event.
  std::optional<Event> take_event();
  /// Returns the message of the last limit that was exceeded since the previous call, or null.
  const char* take_limit_message() { return std::exchange(limit_message_, nullptr); }

  [[nodiscard]] const Pipeline& get_pipeline() const { return pipeline_; }
  [[nodiscard]] const PlaybackQueue& get_playbacks() const { return playbacks_; }

  [[nodiscard]] LayerId get_neighbor_layer(int direction) const override;
  void navigate_immediately(int direction) override;
  void request_navigation(int direction, std::optional<Movement> drag_line) override;
  [[nodiscard]] bool requires_transition() const override;
  [[nodiscard]] std::optional<glm::vec2> map_to_image(glm::vec2 position) const override;
  [[nodiscard]] std::span<const Press> get_presses() const override { return presses_.get_presses(); }
  [[nodiscard]] const Effect* find_drag_owner() const override { return pipeline_.find_drag_owner(); }
  [[nodiscard]] bool has_painted_region() const override {
    return pipeline_.test_any_effect(&Effect::paints_region);
  }
  [[nodiscard]] std::optional<glm::vec2> get_pointer_uv() const override { return pointer_uv_; }
  [[nodiscard]] bool is_autoplay_active() const override {
    return is_autoplay_enabled() && !autoplay_.is_suspended();
  }
  [[nodiscard]] float sample_mask(glm::vec2 uv) const override;
  void dispatch_action(const Action& action) override;
  void emit_event(const Event& event) override { events_.push_back(event); }
  void report_limit(const char* message) override { limit_message_ = message; }

 private:
  void tick();
  /// Ends each frame and each input: updates `damage_`, and pauses the clock if the scene is idle.
  void finish_update();
  [[nodiscard]] bool is_autoplay_enabled() const {
    return conditions_.autoplay && !conditions_.reduced_motion;
  }

  const Registry& registry_;
  Pipeline pipeline_;
  DamageTracker damage_{*this, pipeline_};
  PlaybackQueue playbacks_;
  PressTracker presses_;
  PointerTrails trails_;
  Autoplay autoplay_;
  ScrollForce scroll_force_;
  std::vector<Movement> movements_;
  std::vector<Event> events_;
  const char* limit_message_ = nullptr;
  std::vector<float> mask_;
  std::optional<glm::vec2> pointer_uv_;
  /// The last drag, in uv, which the next transition may start from, and the timestamp of the last gesture.
  std::optional<Movement> last_drag_;
  double last_gesture_time_ = 0;
  /// Forces one tick after the settings change, so that a persistent distortion can start to decay.
  bool needs_tick_ = false;
};

}  // namespace swish
