#include "support/inspect.hpp"

#include <glm/gtc/type_ptr.hpp>

#include "generated/modules.hpp"
#include "support/draw_inputs.hpp"

namespace swish::test {
namespace {

/// Returns the name of a draw input that is not finite, or null.
const char* find_non_finite_input(const Scene& scene) {
  for (const Playback& playback : scene.get_playbacks().get_entries()) {
    if (std::isnan(playback.progress)) return "a playback's progress";
  }
  const char* non_finite_name = nullptr;
  for_each_draw_input(scene, [&](const DrawInput& input) {
    if (non_finite_name == nullptr && get_max_abs(input.values) == kInfinity) non_finite_name = input.name;
  });
  return non_finite_name;
}

testing::AssertionResult conserves_area(const SlicedImage& sliced_image, glm::vec2 image_size) {
  double total_area = 0;
  for (const Piece& piece : sliced_image.get_pieces()) total_area += compute_area(piece.outline);
  if (sliced_image.get_cuts().size() > kMaxCuts || sliced_image.get_pieces().size() > kMaxPieces)
    return testing::AssertionFailure() << "a sliced image exceeds kMaxCuts or kMaxPieces";
  if (std::abs(total_area / image_size.x / image_size.y - 1) < 1e-4) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the piece areas sum to " << total_area << ", not "
                                     << image_size.x * image_size.y;
}

bool is_enabled(const SceneFixture& fixture, EffectName name) {
  return fixture.scene.get_pipeline().find_effect(name) != nullptr;
}

}  // namespace

EffectList operator|(EffectList a, EffectList b) {
  for (const EffectName name : b) a.set(name, true);
  return a;
}

EffectList select_basic_effects(int bits) {
  EffectList set;
  for (std::size_t i = 0; i < kBasicEffects.size(); ++i) set.set(kBasicEffects[i], (bits >> i & 1) != 0);
  return set;
}

const StirField& get_stir_field(const SceneFixture& fixture) {
  return fixture.get_effect<FieldEffect<StirField>>(EffectName::kStir).get_field();
}

const WaterField& get_water_field(const SceneFixture& fixture) {
  return fixture.get_effect<FieldEffect<WaterField>>(EffectName::kWater).get_field();
}

const FluidField& get_fluid_field(const SceneFixture& fixture) {
  return fixture.get_effect<FieldEffect<FluidField>>(EffectName::kFluid).get_field();
}

Ripple& get_ripple(const SceneFixture& fixture) { return fixture.get_effect<Ripple>(EffectName::kRipple); }

std::span<const SlicedImage> get_sliced_images(const SceneFixture& fixture) {
  return fixture.get_effect<Slice>(EffectName::kSlice).get_sliced_images();
}

std::vector<float> compute_slopes(const WaterField& water, float blend) {
  const std::vector<float> heights = read_field_values(water, blend);
  const glm::ivec2 grid_size = water.get_grid_size();
  const auto get_height = [&](glm::ivec2 cell) {
    cell = glm::clamp(cell, glm::ivec2(0), grid_size - 1);
    return heights[cell.y * grid_size.x + cell.x];
  };
  std::vector<float> values(2 * heights.size());
  for_each_cell(grid_size, [&](int x, int y) {
    // At a cell center, a cubic B-spline weights three rows 1, 4, 1.
    const auto compute_derivative = [&](glm::ivec2 along, glm::ivec2 across) {
      const auto at = [&](glm::ivec2 cell) {
        return (get_height(cell + along) - get_height(cell - along)) / 2;
      };
      const glm::ivec2 cell(x, y);
      return (at(cell - across) + 4 * at(cell) + at(cell + across)) / 6;
    };
    glm::vec2 slope = glm::vec2(compute_derivative({1, 0}, {0, 1}), compute_derivative({0, 1}, {1, 0})) *
                      compute_mean_side(grid_size) * 1.8F;
    slope /= std::sqrt(1 + 3 * glm::dot(slope, slope));
    values[y * grid_size.x + x] = slope.x;
    values[y * grid_size.x + x + heights.size()] = slope.y;
  });
  return values;
}

std::vector<float> capture_appearance(const SceneFixture& fixture) {
  const float blend = fixture.scene.get_clock().get_tick_fraction();
  std::vector<float> values;
  const auto append = [&values](const std::vector<float>& source, float scale = 1) {
    for (const float value : source) values.push_back(value * scale);
  };
  if (is_enabled(fixture, EffectName::kStir)) append(read_field_values(get_stir_field(fixture), blend));
  if (is_enabled(fixture, EffectName::kWater)) append(compute_slopes(get_water_field(fixture), blend));
  if (is_enabled(fixture, EffectName::kFluid))
    append(read_field_values(get_fluid_field(fixture), blend),
           10 / compute_mean_side(get_fluid_field(fixture).get_grid_size()));
  if (is_enabled(fixture, EffectName::kSlice)) {
    for (const SlicedImage& sliced_image : get_sliced_images(fixture)) {
      values.push_back(sliced_image.get_opacity());
      for (const Piece& piece : sliced_image.get_pieces()) {
        const glm::vec2 position =
            piece.pose.transform_point(compute_vertex_mean(piece.outline)) / fixture.scene.get_image_size();
        append({position.x, position.y, piece.pose.x_axis.y});
      }
    }
  }
  if (is_enabled(fixture, EffectName::kRipple)) {
    const SheetPose pose = get_ripple(fixture).get_pose();
    for (const glm::vec2 p : {glm::vec2(-0.9F, 0.3F), glm::vec2(0.4F, -0.6F), glm::vec2(0.1F, 0.2F)}) {
      const glm::vec4 clip = pose.projection * pose.view_world * glm::vec4(p.x, pose.get_height(p), p.y, 1);
      append({clip.x, clip.y, clip.w});
    }
  }
  return values;
}

testing::AssertionResult is_state_valid(const SceneFixture& fixture) {
  if (const char* name = find_non_finite_input(fixture.scene))
    return testing::AssertionFailure() << "a value in " << name << " is not finite";
  if (is_enabled(fixture, EffectName::kStir) &&
      get_max_abs(read_field_values(get_stir_field(fixture))) > 0.5F + 1e-6F)
    return testing::AssertionFailure() << "the stir field is out of range";
  if (is_enabled(fixture, EffectName::kFluid) &&
      get_max_abs(read_field_values(get_fluid_field(fixture))) > kMaxGridSide)
    return testing::AssertionFailure() << "the fluid displacement exceeds kMaxGridSide";
  if (!is_enabled(fixture, EffectName::kSlice)) return testing::AssertionSuccess();
  for (const SlicedImage& sliced_image : get_sliced_images(fixture)) {
    if (auto result = conserves_area(sliced_image, fixture.scene.get_image_size()); !result) return result;
  }
  return testing::AssertionSuccess();
}

}  // namespace swish::test
