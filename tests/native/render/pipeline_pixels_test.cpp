#include "offscreen_renderer.hpp"
#include "support/inspect.hpp"
#include "support/scene_fuzzer.hpp"

namespace swish::test {
namespace {

constexpr glm::ivec2 kSize{200, 150};

/// Makes the effects visible on a small image, however subtle the default settings are.
Settings amplify_settings(Settings settings) {
  settings.strength = 3;
  settings.radius = 0.3F;
  return settings;
}

/// Whether more than 20% of the pixels are opaque and differ from their diagonal neighbor.
bool has_image_detail(const Bitmap& frame) {
  int detailed_count = 0;
  for_each_cell(frame.size - 1, [&](int x, int y) {
    const glm::vec4 color = get_pixel(frame, {x, y});
    detailed_count += color.a > 128 && color != get_pixel(frame, {x + 1, y + 1}) ? 1 : 0;
  });
  return detailed_count > frame.size.x * frame.size.y / 5;
}

TEST(ClassicRipplePixels, ShowsTheGrayLevelOfTheNearestSurfaceFromAnyAngle) {
  for (const glm::vec2 rotation : {glm::vec2(0), {1.2F, 0.1F}, {-2.6F, 0.5F}, {0.2F, -1.3F}}) {
    SceneFixture fixture(make_classic_settings(kRipple), {480, 360});
    fixture.advance_seconds(1.25);
    get_ripple(fixture).get_camera().rotate(rotation);
    const Bitmap rendered = OffscreenRenderer(fixture).draw_frame();
    std::vector<float> errors;
    for_each_cell(rendered.size / 4, [&](int x, int y) {
      const std::optional<glm::vec2> point = fixture.scene.map_to_image(glm::vec2(x, y) * 4.F + 0.5F);
      const glm::vec2 p = point.value_or(glm::vec2(0)) / fixture.scene.get_image_size() * 2.F - 1.F;
      if (std::max(std::abs(p.x), std::abs(p.y)) > 0.95F) return;
      const float gray = 0.5F - 0.5F * std::cos(15 * glm::length(p) * std::sin(1.25F));
      errors.push_back(
          glm::distance(get_pixel(rendered, {4 * x, 4 * y}), glm::vec4(glm::vec3(gray), 1) * 255.F));
    });
    // Along the crests, the mesh and the analytic surface occlude different points.
    ASSERT_GT(errors.size(), 500U);
    std::ranges::sort(errors);
    EXPECT_LT(errors[errors.size() / 2], 3) << rotation.x;
    EXPECT_LT(errors[errors.size() * 95 / 100], 15) << rotation.x;
    EXPECT_EQ(get_pixel(rendered, {0, 0}), glm::vec4(0));
  }
}

TEST(RipplePixels, InitialFrameEqualsTheUnmodifiedImage) {
  SceneFixture fixture(make_default_settings(kRipple | kStir), kSize);
  const Bitmap rendered = OffscreenRenderer(fixture).draw_frame();
  const Bitmap unmodified = rasterize_pattern(kSize, sample_wave_pattern);
  EXPECT_LE(compare_bitmaps(rendered, unmodified).max, 1);
}

TEST(RipplePixels, WaterDisplacesTheSheetVertices) {
  // The gray sheet has no image to refract, so only vertex displacement can change the output.
  const Settings settings = amplify_settings(make_classic_settings(kRipple | kWater));
  SceneFixture without_drop(settings);
  SceneFixture with_drop(settings);
  for (SceneFixture* fixture : {&without_drop, &with_drop}) fixture->advance_seconds(1);
  with_drop.perform_action(actions::Drop{{0.6F, 0.7F}});
  for (SceneFixture* fixture : {&without_drop, &with_drop}) fixture->advance_seconds(0.3);
  EXPECT_GT(
      compare_bitmaps(OffscreenRenderer(with_drop).draw_frame(), OffscreenRenderer(without_drop).draw_frame())
          .max,
      10);
}

TEST(CombinedEffects, All31SetsDrawAndEachEffectIsVisible) {
  std::vector<Bitmap> rendered;
  for (int set = 0; set < 32; ++set) {
    SceneFixture fixture(amplify_settings(make_default_settings(select_basic_effects(set))), kSize);
    fixture.replay_recording(0.4);
    if (fixture.settings.effect.contains(EffectName::kSlice))
      fixture.perform_action(actions::Slice{{0, 0.3F}, {1, 0.6F}});
    fixture.replay_recording(0.2);
    rendered.push_back(OffscreenRenderer(fixture).draw_frame());
    EXPECT_LE(compare_bitmaps(rendered[0], rasterize_pattern(kSize, sample_wave_pattern)).max, 1);
    for (int effect = 1; effect <= set; effect *= 2) {
      if ((set & effect) == 0) continue;
      EXPECT_GT(compare_bitmaps(rendered[set], rendered[set - effect]).max, 8) << effect << " in " << set;
    }
    EXPECT_LT(compare_bitmaps(rendered[set], rendered[0]).mean, 160) << set;
    EXPECT_TRUE(has_image_detail(rendered[set])) << set;
  }
}

TEST(CombinedEffects, EveryPresetDrawsItsEffect) {
  for (const Preset& preset : kPresets) {
    SceneFixture fixture(preset.settings, kSize);
    OffscreenRenderer renderer(fixture);
    renderer.upload_layer(2, [](glm::vec2 uv) { return sample_wave_pattern(1.F - uv); });
    fixture.scene.set_layers({.next = 2});
    fixture.swipe({10, 40}, {190, 100});
    if (preset.settings.effect == EffectList{}) fixture.scene.show_layer(2, 1, fixture.time);
    fixture.replay_recording(0.3);
    const Bitmap rendered = renderer.draw_frame();
    EXPECT_GT(compare_bitmaps(rendered, rasterize_pattern(kSize, sample_wave_pattern)).max, 8) << preset.name;
    EXPECT_TRUE(has_image_detail(rendered)) << preset.name;
  }
}

TEST(PartialUpload, EqualsAFullUploadThroughRandomGestures) {
  Random random(8);
  int settings_index = 0;
  for (Settings settings :
       {make_classic_settings(kStir | kSlice), make_default_settings(kStir | kWater | kFluid | kSlice),
        make_default_settings(kStir), make_default_settings(kRipple | kStir | kSlice)}) {
    settings.duration = 0.2F;
    settings.persistence = 0.85F;
    SceneFixture fixture(settings, kSize, 30);
    OffscreenRenderer renderer(fixture);
    glm::vec2 pointer{100, 75};
    int modified_count = 0;
    for (int frame = 0; frame < 60; ++frame) {
      if (frame % 25 < 12) {
        pointer = glm::mix(pointer, sample_point(random, kSize), 0.3F);
        fixture.send_pointer(
            static_cast<PointerPhase>(sample_index(random, 3) == 0 ? sample_index(random, 5) : 0), pointer);
      }
      if (frame == 40) fixture.scene.reset();
      fixture.advance_frames(1);
      // A new renderer has no cached field textures, so it uploads every tile.
      const Bitmap rendered = renderer.draw_frame();
      ASSERT_LE(compare_bitmaps(rendered, OffscreenRenderer(fixture).draw_frame()).max, 2)
          << "settings " << settings_index << ", frame " << frame;
      modified_count +=
          has_image_detail(rendered) &&
                  compare_bitmaps(rendered, rasterize_pattern(kSize, sample_wave_pattern)).max > 8
              ? 1
              : 0;
    }
    EXPECT_GT(modified_count, 10) << "settings " << settings_index++;
  }
}

TEST(LayerTextures, UploadToTheSameLayerIdReplacesTheImage) {
  SceneFixture fixture(make_default_settings(kStir), kSize);
  OffscreenRenderer renderer(fixture);
  renderer.draw_frame();
  renderer.upload_layer(kImageLayer, make_solid_pattern(glm::vec4(1)));
  EXPECT_EQ(std::ranges::min(renderer.draw_frame().pixels), 255);
}

TEST(Soak, FuzzedSceneDrawsWithoutErrorsAndResetsToTheUnmodifiedImage) {
  for (int seed = 0; seed < 3; ++seed) {
    SceneFixture fixture(make_default_settings(select_basic_effects()), {64, 48});
    OffscreenRenderer renderer(fixture);
    for (LayerId layer = kImageLayer; layer <= SceneFuzzer::kMaxLayerId; ++layer)
      renderer.upload_layer(layer, sample_wave_pattern);
    SceneFuzzer fuzzer(fixture, seed);
    for (int frame = 0; frame < 100; ++frame) {
      for (int operation = 0; operation < 5; ++operation) fuzzer.run_random_step();
      renderer.draw_frame();
    }
    fixture.cancel_pointers();
    fixture.settings = make_default_settings(kStir);
    fixture.layout = {};
    fixture.resize({64, 48});
    fixture.scene.set_layers({});
    fixture.scene.show_layer(kImageLayer, 0, fixture.time);
    fixture.scene.reset();
    EXPECT_LE(compare_bitmaps(renderer.draw_frame(), rasterize_pattern({64, 48}, sample_wave_pattern)).max, 1)
        << seed;
  }
}

}  // namespace
}  // namespace swish::test
