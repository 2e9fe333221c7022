#include <glm/common.hpp>

#include "effects/glass/fracture.hpp"
#include "effects/glass/shard_batch.hpp"
#include "generated/modules.hpp"
#include "shaders/transitions/glass.hpp"

namespace swish::glass {
namespace {

/// The progress at which the cracks have crossed the pane, and at which the shards are released.
constexpr float kCrackedProgress = 0.1F;
constexpr float kReleaseProgress = 0.2F;
/// The duration of ballistic flight that is mapped to the remaining progress.
constexpr float kFlightSeconds = 1.3F;

/// Shatters the old image in front of the new one. In reverse, or with no old image, the new one assembles
/// from shards. Shards do not collide here, so each frame is a function of progress alone.
class GlassTransition final : public Transition {
 public:
  GlassTransition(Host& host, const TransitionStart& start)
      : host_(host), is_backward_(start.direction < 0), batch_(host) {
    Random random(start.seed);
    pane_size_ = compute_pane_size(host.get_image_size());
    impact_point_ = glm::clamp(start.origin, 0.F, 1.F) * pane_size_;
    const Polygon pane_outline{{0, 0}, {pane_size_.x, 0}, pane_size_, {0, pane_size_.y}};
    for (Polygon& outline :
         fracture_polygon(pane_outline, impact_point_, host.get_settings().shards, random)) {
      Shard shard(std::move(outline), true, random);
      const Launch launch = compute_launch(impact_point_, shard, host.get_settings().strength, random);
      shards_.emplace_back(std::move(shard), launch);
    }
    burst_ = SplinterBurst(impact_point_, 80, random);
    if (start.is_timed)
      host.emit_event(events::Fracture{impact_point_ / pane_size_,
                                       compute_fracture_force(kPaneSize, host.get_settings().strength)});
  }

  void draw(RenderContext& context, Image from, Image to, float progress) override {
    update_pane_size();
    if (is_backward_ || from.texture == 0) {
      std::swap(from, to);
      progress = 1 - progress;
    }
    // The image behind fades in, because it is immediately visible wherever the pane is transparent.
    context.draw_fullscreen(Material()
                                .add_fragment_source(shaders::backdrop_frag)
                                .set_uniform("uSourceImage", to)
                                .set_uniform("uOpacity", glm::smoothstep(0.F, kReleaseProgress, progress)));

    const float seconds = kFlightSeconds * (progress - kReleaseProgress) / (1 - kReleaseProgress);
    const float min_flight_seconds = kFlightSeconds - kMaxLaunchDelaySeconds;
    const float gravity = 2 * pane_size_.y / (min_flight_seconds * min_flight_seconds);
    const float opacity = 1 - glm::smoothstep(0.9F, 1.F, progress);
    batch_.begin_batch(pane_size_);
    for (const auto& [shard, launch] : shards_)
      batch_.add_shard(shard, compute_ballistic_pose(shard, launch, gravity, seconds), opacity);
    batch_.add_splinters(burst_, seconds, gravity);

    const float crack_progress = progress / kCrackedProgress;
    const float radius = glm::length(glm::max(impact_point_, pane_size_ - impact_point_)) * crack_progress *
                         (0.4F + 0.6F * crack_progress);
    batch_.draw_batch(context, from, {impact_point_, radius, std::min(8 * crack_progress, 1.F), 1});
  }

 private:
  void update_pane_size() {
    const glm::vec2 pane_size = compute_pane_size(host_.get_image_size());
    if (pane_size == pane_size_) return;
    const glm::vec2 factor = pane_size / std::exchange(pane_size_, pane_size);
    impact_point_ *= factor;
    for (auto& [shard, launch] : shards_) shard.stretch_outline(factor);
    burst_.stretch_outlines(factor);
  }

  const Host& host_;
  bool is_backward_;
  ShardBatch batch_;
  glm::vec2 pane_size_{1};
  glm::vec2 impact_point_{0};
  std::vector<std::pair<Shard, Launch>> shards_;
  SplinterBurst burst_;
};

}  // namespace
}  // namespace swish::glass

namespace swish {

std::unique_ptr<Transition> make_glass_transition(Host& host, const TransitionStart& start) {
  return std::make_unique<glass::GlassTransition>(host, start);
}

}  // namespace swish
