#include "effects/reveal/scripted_scratch.hpp"

namespace swish {

bool ScriptedScratch::plan_stroke(const Host& host, const RevealField& field) {
  // A cell near the edge of a hole counts as covered, because diffusion may still close it.
  constexpr float kMaxCoveredDepth = RevealField::kEdgeDepth + 0.1F;
  const glm::ivec2 grid_size = field.get_grid_size();
  const auto get_uv = [grid_size](int x, int y) { return (glm::vec2(x, y) + 0.5F) / glm::vec2(grid_size); };
  float total_weight = 0;
  for (int y = 0; y < grid_size.y; ++y) {
    for (int x = 0; x < grid_size.x; ++x) total_weight += host.sample_mask(get_uv(x, y));
  }

  float covered_weight = 0;
  lower_bound_ = {1, 1};
  upper_bound_ = {0, 0};
  for (int y = 0; y < grid_size.y && covered_weight * kStrokesPerCard <= total_weight; ++y) {
    for (int x = 0; x < grid_size.x; ++x) {
      const glm::vec2 uv = get_uv(x, y);
      const float weight = host.sample_mask(uv);
      if (weight == 0 || field.get_brush_depth(x, y) > kMaxCoveredDepth) continue;
      covered_weight += weight;
      lower_bound_ = glm::min(lower_bound_, uv);
      upper_bound_ = glm::max(upper_bound_, uv);
    }
  }
  // At this pitch, the brush reaches every point of the rectangle with a depth of at least 0.75.
  const float pitch = field.compute_radius(host.get_settings()) / 2;
  segment_count_ =
      std::max(std::ceil((upper_bound_.x - lower_bound_.x) * field.get_domain_size().x / pitch), 1.F);
  return covered_weight > 0;
}

glm::vec2 ScriptedScratch::get_point(float position) const {
  const float triangle_wave = std::abs(position - 2 * std::round(position / 2));
  return glm::mix(lower_bound_, upper_bound_, glm::vec2(position / segment_count_, triangle_wave));
}

void ScriptedScratch::take_movements(const Host& host, const RevealField& field,
                                     std::vector<Movement>& movements) {
  constexpr int kTicksPerStroke = 30;
  if (is_playing() && elapsed_ticks_ == 0 && !plan_stroke(host, field)) queued_count_ = 0;
  if (!is_playing()) return;
  float position = segment_count_ * static_cast<float>(elapsed_ticks_) / kTicksPerStroke;
  const float end = segment_count_ * static_cast<float>(++elapsed_ticks_) / kTicksPerStroke;
  while (position < end) {
    const float next_position = std::min(std::floor(position) + 1, end);
    movements.push_back(
        {get_point(position) * field.get_domain_size(), get_point(next_position) * field.get_domain_size()});
    position = next_position;
  }
  if (elapsed_ticks_ < kTicksPerStroke) return;
  elapsed_ticks_ = 0;
  --queued_count_;
}

}  // namespace swish
