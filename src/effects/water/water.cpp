#include "shaders/effects/water.hpp"
#include "core/field_effect.hpp"
#include "effects/water/perspective.hpp"
#include "effects/water/water_field.hpp"
#include "generated/modules.hpp"

namespace swish {
namespace {

class Water final : public FieldEffect<WaterField> {
 public:
  explicit Water(Host& host) : FieldEffect(host) { mapped_movements_.reserve(std::size_t{3} * kMaxPointers); }

  void handle_press(PointerPhase phase, const Press& press) override {
    if (phase != PointerPhase::kDown) return;
    if (const auto point = host_.map_to_image(press.position)) add_drop(*point / host_.get_image_size(), 1);
  }

  bool handle_action(const Action& action) override {
    if (action.name == ActionName::kPlay) add_drop({0.5F, 0.5F}, 1);
    const auto drop = action.get_if<actions::Drop>();
    if (drop) add_drop(drop->point, std::max(drop->size, 0.05F));
    return drop.has_value();
  }

  void tick(std::span<const Movement> movements) override {
    mapped_movements_.clear();
    for (const Movement& movement : movements) {
      // Autoplay adds rain instead of a wake.
      if (!movement.is_autoplay)
        mapped_movements_.push_back({map_to_domain(movement.from / host_.get_image_size()),
                                     map_to_domain(movement.to / host_.get_image_size())});
    }
    add_rain_drops();
    tick_field(host_.get_settings(), mapped_movements_);
  }

  [[nodiscard]] bool is_moving() const override { return FieldEffect::is_moving() || get_rain_rate() > 0; }

  [[nodiscard]] Region get_modified_region() const override {
    return get_perspective().map_region_to_image(FieldEffect::get_modified_region());
  }

  void add_image_hooks(Material& material, RenderContext& /*context*/) override {
    constexpr float kRefraction = 0.032F;
    const Perspective perspective = get_perspective();
    // Perspective shrinks the cells toward the horizon.
    const float map_resolution_scale = 1 / perspective.get_scale(0.25F);
    material.add_fragment_hooks(shaders::water_glsl)
        .add_map(make_map("WaterSlope", map_resolution_scale))
        .set_uniform("uWaterHeight", get_field_image())
        .set_uniform("uWaterCellCount", compute_mean_side(glm::vec2(field_->get_grid_size())))
        .set_uniform("uWaterHorizonY", perspective.horizon_y)
        .set_uniform("uWaterFarScale", perspective.far_scale)
        .set_uniform("uWaterSlopeToUv", compute_mean_side(host_.get_image_size()) / host_.get_image_size() *
                                            kRefraction * host_.get_settings().strength);
  }

  void add_surface_hooks(Material& material) override {
    // Heights are exaggerated, so that they are visible on a surface.
    constexpr float kHeightScale = 2.5e-3F;
    material.add_vertex_hooks(shaders::water_height_glsl)
        .set_uniform("uWaterHeight", get_field_image())
        .set_uniform("uWaterHeightScale",
                     host_.get_settings().horizon ? 0 : kHeightScale * host_.get_settings().strength);
  }

 private:
  [[nodiscard]] Perspective get_perspective() const { return Perspective(host_.get_settings().horizon); }
  [[nodiscard]] glm::vec2 get_domain_size() const override {
    return get_perspective().compute_domain_size(host_.get_image_size());
  }
  [[nodiscard]] glm::vec2 map_to_domain(glm::vec2 uv) const {
    return get_perspective().map_to_water(uv) * get_domain_size();
  }

  [[nodiscard]] glm::ivec2 get_required_grid_size() const override {
    // Cells near the viewer are magnified, so the grid is finer with a horizon.
    return compute_grid_size((host_.get_settings().horizon ? 3.F : 2.F) * host_.get_settings().resolution);
  }

  [[nodiscard]] bool has_continuous_input() const override { return get_rain_rate() > 0; }

  void add_drop(glm::vec2 uv, float weight) { field_->add_drop(map_to_domain(uv), weight); }

  [[nodiscard]] float get_rain_rate() const {
    constexpr float kAutoplayRainRate = 2.3F;
    if (host_.get_conditions().reduced_motion) return 0;
    return host_.get_settings().rain > 0 ? host_.get_settings().rain
                                         : (host_.is_autoplay_active() ? kAutoplayRainRate : 0);
  }

  void add_rain_drops() {
    constexpr int kMaxPlacementAttempts = 24;
    const float rate = get_rain_rate();
    if (rate == 0) return;
    Random& random = host_.get_random();
    for (time_to_next_drop_ -= rate * kTickSeconds; time_to_next_drop_ <= 0;
         time_to_next_drop_ += random.sample_uniform(0.3F, 1.7F)) {
      for (int attempt = 0; attempt < kMaxPlacementAttempts; ++attempt) {
        const glm::vec2 point{random.sample_uniform(0.02F, 0.98F), random.sample_uniform(0.02F, 0.98F)};
        const glm::vec2 uv = get_perspective().map_to_image(point);
        if (std::abs(uv.x - 0.5F) > 0.5F || host_.sample_mask(uv) < 0.5F) continue;
        // A higher rate gives smaller drops.
        add_drop(uv, random.sample_uniform(0.35F, 0.85F) / (1 + std::min(rate / 25, 1.5F)));
        break;
      }
    }
  }

  std::vector<Movement> mapped_movements_;
  /// In units of the mean interval between drops.
  float time_to_next_drop_ = 0;
};

}  // namespace

std::unique_ptr<Effect> make_water_effect(Host& host) { return std::make_unique<Water>(host); }

}  // namespace swish
