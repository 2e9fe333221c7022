#include "effects/water/water_field.hpp"

#include <glm/gtc/constants.hpp>

#include "core/resample.hpp"

namespace swish {
namespace {

using simd::Floats;

// The nine-point Laplacian, which keeps rings circular, is stable up to sqrt(3) / 2 cells per step.
constexpr float kMaxCourant = 0.84F;
constexpr float kBrushRadiusScale = 0.175F;
constexpr float kWavelengthInRadii = 1.7F;
constexpr float kSourceCycleCount = 3.5F;
constexpr float kForce = 50;
constexpr float kMaxHeight = 0.03F;
constexpr float kRestThreshold = 1.2e-5F;

}  // namespace

WaterField::WaterField(glm::ivec2 grid_size, glm::vec2 domain_size)
    : Field(grid_size, domain_size),
      current_(grid_size),
      previous_step_(grid_size),
      previous_tick_(grid_size) {}

void WaterField::set_domain_size(glm::vec2 domain_size) {
  const glm::vec2 scale = domain_size / get_domain_size();
  for (Source& source : sources_) source.path = {source.path.from * scale, source.path.to * scale};
  Field::set_domain_size(domain_size);
}

void WaterField::resample_from(const WaterField& source) {
  copy_state(source);
  sources_ = source.sources_;
  next_source_index_ = source.next_source_index_;
  wake_phase_ = source.wake_phase_;
  accumulated_damping_ = source.accumulated_damping_;
  ring_speed_ = source.ring_speed_;
  step_count_ = std::ceil(get_wave_speed() / kMaxCourant);

  // The two planes differ by the velocity times the duration of a step, which depends on the grid size.
  const float duration_scale = source.step_count_ / step_count_;
  resample_plane(source.current_, current_);
  resample_plane(source.previous_step_, previous_step_);
  const float* current = current_.at(0, 0);
  float* previous = previous_step_.at(0, 0);
  for_each_offset(get_grid_size(), current_.get_stride(), [=](std::ptrdiff_t i) {
    simd::store(previous + i, simd::mix(simd::load(current + i), simd::load(previous + i), duration_scale));
  });
}

void WaterField::add_drop(glm::vec2 position, float weight) {
  add_source({{position, position}, 0.7F + 0.4F * weight, 1.7F * std::sqrt(weight)});
  set_state(true, get_active_tiles());
}

void WaterField::tick(const Settings& settings, std::span<const Movement> movements) {
  if (!is_moving() && movements.empty()) return;
  ring_speed_ = settings.ring_speed;
  const float cells_per_tick = get_wave_speed();
  step_count_ = std::ceil(cells_per_tick / kMaxCourant);
  if (step_count_ > 1) previous_tick_ = current_;
  // Damping increases with the time since the last source, so that faint rings end and frames stop.
  accumulated_damping_ += settings.damping * kTickSeconds;
  const float decay = std::exp(-settings.damping * (1 + 0.2F * accumulated_damping_ * accumulated_damping_) *
                               kTickSeconds / step_count_);
  TileSet active_tiles = get_active_tiles();
  for (int step = 0; step < static_cast<int>(step_count_); ++step)
    active_tiles = step_wave_equation(active_tiles.get_dilated(count_tiles(get_grid_size())),
                                      cells_per_tick / step_count_, decay);

  const float radius = get_brush_radius(settings.radius * kBrushRadiusScale);
  const float wave_step = settings.ring_speed * kTickSeconds * get_mean_side();
  // Without the lower bound, a source of slow waves on a coarse grid would oscillate for a minute.
  const float cycles = std::clamp(wave_step / (kWavelengthInRadii * radius), 0.01F, 0.25F);
  // A pointer that is slower than the waves would emit none, so its source oscillates as it moves.
  float phase_step = 0;
  for (const Movement& movement : movements) {
    const float relative_speed = glm::distance(movement.from, movement.to) / wave_step;
    const float slowness = 1 / (1 + relative_speed * relative_speed);
    phase_step = cycles * slowness;
    add_source({movement, 0.87F, 0.5F + 1.4F * slowness * slowness, wake_phase_});
  }
  wake_phase_ = glm::fract(wake_phase_ + phase_step);

  bool has_active_source = false;
  for (Source& source : sources_) {
    if (source.weight == 0 || source.age >= kSourceCycleCount) continue;
    active_tiles |= apply_source(source, radius, cycles);
    has_active_source = true;
    accumulated_damping_ = 0;
  }
  set_state(has_active_source || !active_tiles.empty(), active_tiles);
  if (is_moving()) return;
  wake_phase_ = 0;
  for (Plane* plane : {&current_, &previous_step_}) plane->clear();
}

TileSet WaterField::apply_source(Source& source, float radius, float cycles) {
  const float source_radius = radius * source.width;
  const float force =
      source.weight * kForce * cycles * cycles / step_count_ * source_radius / get_mean_side();
  const auto compute_force = [&](float age) {
    return std::sin(glm::two_pi<float>() * (age + source.phase)) *
           std::max(1 - age / kSourceCycleCount, 0.F) * force;
  };
  // The pointer was at the start of the path one tick before it reached the end.
  const float end_force = compute_force(source.age);
  source.age += cycles;
  const float start_force = compute_force(source.age);
  const bool is_drop = source.path.from == source.path.to;
  return stamp_trail(
      source.path, source_radius, [&](int x, int y, Floats distance, float length, float along) {
        const float depth = glm::mix(start_force, end_force, along) * (is_drop ? 1 : length);
        // A depression inside a rim of equal volume, so the mean level is unchanged.
        const Floats inside = 1 - distance;
        const Floats displacement = inside * inside * inside * (1 - 5 * distance) * depth;
        simd::store(current_.at(x, y),
                    simd::clamp(simd::load(current_.at(x, y)) - displacement, -kMaxHeight, kMaxHeight));
      });
}

TileSet WaterField::step_wave_equation(const TileSet& tiles, float courant, float decay) {
  // Scaling the current step by `decay` and the previous one by its square damps all wavelengths equally.
  const float coupling = courant * courant * decay / 6;
  // Without this, rounding in the weights could raise the mean level faster than weak damping lowers it.
  constexpr float kMeanLevelDecay = 1e-6F;
  const float center_weight = 2 * decay - 20 * coupling - kMeanLevelDecay;
  const float previous_weight = decay * decay;
  const std::ptrdiff_t stride = current_.get_stride();
  current_.extend_border();
  const simd::FastAbs abs;
  TileSet active_tiles;
  tiles.for_each([&](int x, int y) {
    float* out = previous_step_.at(x * kTileSize, y * kTileSize);
    Floats max_height{};
    apply_stencil(current_.at(x * kTileSize, y * kTileSize), stride, 1 / 4.F,
                  [&](std::ptrdiff_t offset, Floats center, Floats neighbor_sum) {
                    const Floats next = center * center_weight + neighbor_sum * (4 * coupling) -
                                        simd::load(out + offset) * previous_weight;
                    max_height = simd::max(max_height, abs(next));
                    simd::store(out + offset, next);
                  });
    if (simd::reduce_max(max_height) >= kRestThreshold) active_tiles.add(x, y);
  });
  std::swap(current_, previous_step_);
  return active_tiles;
}

FieldImage WaterField::get_field_image(float blend) const {
  return {{step_count_ > 1 ? &previous_tick_ : &previous_step_, 1},
          {&current_, 1},
          blend,
          get_active_tiles().get_bounds(),
          1000};
}

}  // namespace swish
