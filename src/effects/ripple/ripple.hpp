#pragma once

#include "core/effect.hpp"
#include "effects/ripple/sheet.hpp"

namespace swish {

/// Draws the image on a waving sheet, which a drag rotates and a pinch zooms.
class Ripple final : public Effect {
 public:
  using Effect::Effect;

  void reset() override { sheet_.reset(); }
  [[nodiscard]] bool captures_drags() const override { return true; }
  void handle_press(PointerPhase phase, const Press& press) override;
  bool handle_action(const Action& action) override;
  void advance_frame(float seconds) override;

  [[nodiscard]] bool is_moving() const override;
  [[nodiscard]] bool modifies_image() const override { return true; }
  [[nodiscard]] std::optional<glm::vec2> pick_uv(glm::vec2 position) const override;
  void draw(RenderContext& context) override;

  [[nodiscard]] SheetPose get_pose() const;
  Camera& get_camera() { return sheet_.get_camera(); }

 private:
  void handle_drag(const Press& press);
  void handle_tap(const Press& press);

  Sheet sheet_;
  std::optional<Press> last_tap_;
};

}  // namespace swish
