#pragma once

#include "effects/glass/glass_effect.hpp"
#include "support/scene_fixture.hpp"

namespace swish::test {

inline Settings make_glass_settings() { return make_default_settings({EffectName::kGlass}); }

inline Settings make_permanent_pile_settings() {
  Settings settings = make_glass_settings();
  settings.floor = true;
  settings.heal = 0;
  return settings;
}

/// A fixture with access to the glass effect's newest broken image.
struct GlassFixture : SceneFixture {
  explicit GlassFixture(const Settings& initial_settings = make_glass_settings(),
                        double frames_per_second = 60, std::uint32_t seed = 1)
      : SceneFixture(initial_settings, {400, 300}, frames_per_second, seed) {}

  void apply_impact(glm::vec2 point = {0.45F, 0.4F}) { perform_action(actions::Strike{point}); }

  [[nodiscard]] const glass::GlassEffect& get_glass_effect() const {
    return get_effect<glass::GlassEffect>(
        settings.effect.contains(EffectName::kGlass) ? EffectName::kGlass : EffectName::kGravity);
  }
  [[nodiscard]] const glass::BrokenImage& get_broken_image() const {
    if (!get_glass_effect().modifies_image()) throw std::logic_error("The glass effect has no broken image");
    return *get_glass_effect().get_images().back();
  }
  [[nodiscard]] std::span<const glass::Piece> get_pieces() const {
    return get_broken_image().get_pieces().get_all();
  }
  [[nodiscard]] glm::vec2 get_pane_size() const { return get_broken_image().get_pieces().get_pane_size(); }

  [[nodiscard]] bool advance_until_phase(glass::BrokenImage::Phase phase, double timeout_seconds) {
    const double deadline = time + timeout_seconds;
    while (get_broken_image().get_phase() != phase && time < deadline) advance_frames(1);
    return get_broken_image().get_phase() == phase;
  }

  [[nodiscard]] std::vector<float> capture_poses() const {
    std::vector<float> values;
    for (const glass::Piece& piece : get_pieces())
      values.insert(values.end(),
                    {piece.pose.position.x, piece.pose.position.y, piece.pose.angle, piece.pose.tumble});
    return values;
  }

  /// Returns the area as a fraction of the pane's.
  [[nodiscard]] double compute_total_area() const {
    double total = 0;
    for (const glass::Piece& piece : get_pieces()) total += compute_area(piece.shard.outline);
    return total / (get_pane_size().x * get_pane_size().y);
  }

  /// Returns the position of the piece's center.
  [[nodiscard]] glm::vec2 get_topmost_piece_uv() const {
    return std::ranges::min(get_pieces(), {}, [](const glass::Piece& piece) { return piece.pose.position.y; })
               .pose.position /
           get_pane_size();
  }

  void expect_pieces_inside_walls() const {
    constexpr float kTolerance = 0.01F;
    for (const glass::Piece& piece : get_pieces()) {
      EXPECT_LT(piece.pose.position.y, get_pane_size().y + kTolerance);
      EXPECT_NEAR(piece.pose.position.x, get_pane_size().x / 2, get_pane_size().x / 2 + kTolerance);
    }
  }
};

}  // namespace swish::test
