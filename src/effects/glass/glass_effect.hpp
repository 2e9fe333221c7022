#pragma once

#include "core/effect.hpp"
#include "effects/glass/broken_image.hpp"

namespace swish::glass {

/// What breaks the image. A cut does so only with `gravity`.
enum class BreakSource : std::uint8_t { kCuts, kCutsAndImpacts };

/// Converts presses and actions into impacts, cuts and drags.
class GlassEffect final : public Effect {
 public:
  GlassEffect(Host& host, BreakSource break_source)
      : Effect(host), break_source_(break_source), batch_(host) {}

  void configure() override;
  void reset() override;
  bool capture_press(const Press& press) override;
  void handle_press(PointerPhase phase, const Press& press) override;
  bool handle_action(const Action& action) override;
  void tick(std::span<const Movement> movements) override;

  [[nodiscard]] bool is_moving() const override;
  [[nodiscard]] bool modifies_image() const override { return !images_.empty() || is_cleared_; }
  [[nodiscard]] bool damages_image() const override { return modifies_image(); }
  [[nodiscard]] float compute_revealed_fraction() const override;
  void clear_remainder() override;
  [[nodiscard]] bool retains_layer(LayerId layer) const override;
  void precompile_shaders(RenderContext& context) override {
    context.compile_material(ShardBatch::make_material());
  }
  void draw(RenderContext& context) override;

  /// Ordered from oldest to newest. Only the last can be the current image.
  [[nodiscard]] std::span<const std::unique_ptr<BrokenImage>> get_images() const { return images_; }

 private:
  [[nodiscard]] bool accepts_impacts() const { return break_source_ == BreakSource::kCutsAndImpacts; }
  /// Returns the current image if it is broken, otherwise null.
  [[nodiscard]] BrokenImage* get_current_image() const;
  [[nodiscard]] bool is_current_in_phase(BrokenImage::Phase phase) const {
    return get_current_image() != nullptr && get_current_image()->get_phase() == phase;
  }
  /// A reassembled image whose cracks are still fading counts as intact.
  [[nodiscard]] bool is_current_intact() const {
    return get_current_image() == nullptr || is_current_in_phase(BrokenImage::Phase::kFadingCracks);
  }
  /// Whether the current layer has changed since the last break.
  [[nodiscard]] bool is_outdated() const { return layer_ != host_.get_current_layer(); }
  /// `position` is in viewport pixels.
  [[nodiscard]] std::optional<glm::vec2> map_to_uv(glm::vec2 position) const;

  void apply_impact(glm::vec2 point);
  bool handle_cut(const actions::Slice& cut);
  void break_or_repair();
  void add_image(std::unique_ptr<BrokenImage> image);
  /// Ends the current image's release delay, and navigates the slideshow if there is one.
  void release_pieces();
  bool report_result(BreakResult result);

  BreakSource break_source_;
  std::vector<std::unique_ptr<BrokenImage>> images_;
  /// The pointer that cracked the current image and is still down, and its navigation direction.
  std::optional<int> impact_pointer_;
  int direction_ = 1;
  /// The layer that was current at the last break.
  LayerId layer_ = kNoLayer;
  /// Whether `clear_remainder` has removed the current image, which then takes no input.
  bool is_cleared_ = false;
  CollisionLimiter collisions_;
  ShardBatch batch_;
};

}  // namespace swish::glass
