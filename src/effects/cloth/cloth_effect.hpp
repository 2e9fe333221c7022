#pragma once

#include <memory>

#include "core/effect.hpp"
#include "core/pointer_trails.hpp"
#include "effects/cloth/cloth_renderer.hpp"

namespace swish::cloth {

/// Applies drags, wind and cuts to the cloth, and navigates the slideshow when the cloth falls.
class ClothEffect final : public Effect {
 public:
  using Effect::Effect;

  void reset() override;
  [[nodiscard]] bool uses_movements() const override { return true; }
  bool capture_press(const Press& press) override;
  [[nodiscard]] bool captures_drags() const override { return true; }
  void handle_press(PointerPhase phase, const Press& press) override;
  bool handle_action(const Action& action) override;
  void tick(std::span<const Movement> movements) override;

  [[nodiscard]] bool is_moving() const override;
  [[nodiscard]] bool modifies_image() const override { return attached_ || !falling_.empty() || is_cleared_; }
  [[nodiscard]] bool damages_image() const override { return is_torn() || !falling_.empty() || is_cleared_; }
  [[nodiscard]] float compute_revealed_fraction() const override;
  void clear_remainder() override;
  [[nodiscard]] bool retains_layer(LayerId layer) const override;
  [[nodiscard]] std::optional<glm::vec2> pick_uv(glm::vec2 position) const override;

  void precompile_shaders(RenderContext& context) override { renderer_.precompile_shaders(context, host_); }
  void draw(RenderContext& context) override;

  /// Returns null while the image is flat.
  [[nodiscard]] const Cloth* get_attached_cloth() const { return attached_.get(); }

 private:
  /// One drag of the cloth, by a pointer or by `play_scripted_tear`.
  struct Drag {
    enum class Phase : std::uint8_t {
      kPending,  ///< The tick that contains `start_time` has not run yet.
      kActive,
      kNavigated,  ///< The drag has navigated the slideshow and cannot do so again.
    };

    /// The pointer's ID, until it is released.
    std::optional<int> pointer;
    glm::vec2 uv;
    /// In scene time.
    double start_time;
    double end_time;
    Phase phase = Phase::kPending;
  };

  /// A cloth that is detached from the rail, and the layer that it shows.
  struct FallingCloth {
    std::unique_ptr<Cloth> cloth;
    LayerId layer;
  };

  [[nodiscard]] bool is_motion_reduced() const { return host_.get_conditions().reduced_motion; }
  [[nodiscard]] bool is_torn() const { return attached_ && attached_->is_torn(); }
  /// Whether the current layer has changed since the cloth was last intact.
  [[nodiscard]] bool is_outdated() const { return layer_ != host_.get_current_layer(); }
  [[nodiscard]] glm::vec2 convert_to_uv(glm::vec2 position) const;
  /// Returns `heal`, raised if the image was replaced, so that a new image never keeps the old one's tears.
  [[nodiscard]] float get_heal_rate() const;
  /// Returns the attached cloth, which is created at the first input on the flat image.
  Cloth& get_or_create_cloth();
  template <class Visit>
  void for_each_cloth(Visit visit);

  void apply_wind(const Movement& movement);
  void begin_drag(std::optional<int> pointer, glm::vec2 uv);
  void update_drag();
  void handle_flick(const Press& press);
  void handle_cut(const actions::Slice& cut);
  void handle_play();
  void play_scripted_tear();
  void report_tear();
  /// Detaches the cloth from the rail with `velocity`, and moves it to `falling_`.
  void drop_cloth(glm::vec2 velocity);
  /// If the slideshow can navigate, drops the cloth with `velocity` and shows the slide in `direction`.
  void navigate_with_fall(int direction, glm::vec2 velocity, std::optional<Movement> line);
  /// Requests navigation with the configured transition, which plays on the cloth.
  void request_navigation(int direction, std::optional<Movement> line);

  std::unique_ptr<Cloth> attached_;
  /// The layer that was current when the cloth was last intact.
  LayerId layer_ = kNoLayer;
  /// The direction of the background slide, and whether navigation to it has been requested.
  int direction_ = 1;
  bool navigation_requested_ = false;
  /// Whether `clear_remainder` has dropped the current image, which then takes no input.
  bool is_cleared_ = false;
  /// The ticks until a tear may emit another event.
  int tear_cooldown_ticks_ = 0;
  /// Ordered from newest to oldest, which is back to front.
  std::vector<FallingCloth> falling_;
  std::optional<Drag> drag_;
  /// The drag's path, in uv.
  PointerTrails drag_trail_;
  std::vector<Movement> drag_movements_;
  ClothRenderer renderer_;
};

}  // namespace swish::cloth
