#pragma once

#include "core/effect.hpp"
#include "effects/slice/piece_renderer.hpp"

namespace swish {

/// A drag cuts the image. A single image closes again; in a slideshow the pieces exit and expose the next
/// slide.
class Slice final : public Effect {
 public:
  using Effect::Effect;

  void configure() override;
  void reset() override { sliced_images_.clear(); }
  [[nodiscard]] bool captures_drags() const override { return true; }
  void handle_press(PointerPhase phase, const Press& press) override;
  bool handle_action(const Action& action) override;
  void advance_frame(float seconds) override;

  [[nodiscard]] bool is_moving() const override { return !sliced_images_.empty(); }
  [[nodiscard]] bool modifies_image() const override { return !sliced_images_.empty(); }
  [[nodiscard]] bool damages_image() const override { return modifies_image(); }
  [[nodiscard]] bool retains_layer(LayerId layer) const override;

  void precompile_shaders(RenderContext& context) override { PieceRenderer::precompile_shaders(context); }
  void draw(RenderContext& context) override;
  [[nodiscard]] bool has_overlay() const override;
  void draw_overlay(RenderContext& context) override;

  /// Ordered from the oldest, which is drawn on top.
  [[nodiscard]] std::span<const SlicedImage> get_sliced_images() const { return sliced_images_; }

 private:
  [[nodiscard]] bool is_cut_gesture(const Press& press) const {
    return press.owner == this && press.is_drag();
  }
  [[nodiscard]] bool is_current_layer_uncut() const;
  void handle_cut(const actions::Slice& cut);
  CutResult cut_current_layer(Line line, int direction);

  std::vector<SlicedImage> sliced_images_;
  PieceRenderer piece_renderer_;
};

}  // namespace swish
