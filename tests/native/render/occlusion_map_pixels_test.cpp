#include "core/occlusion_map.hpp"
#include "draw_fixture.hpp"

namespace swish::test {
namespace {

/// Large enough that the maps have a reduced resolution.
constexpr glm::ivec2 kSize{1100, 1100};

struct Vertex {
  glm::vec2 rest_uv;
  /// uv and a height.
  glm::vec3 position;
};

/// One quad covers the left half of the image, and a smaller one floats in front of it.
constexpr std::array<Vertex, 8> kVertices{{{{0, 0}, {0, 0, 0}},
                                           {{0.5F, 0}, {0.5F, 0, 0}},
                                           {{0, 1}, {0, 1, 0}},
                                           {{0.5F, 1}, {0.5F, 1, 0}},
                                           {{0.6F, 0.6F}, {0.1F, 0.1F, 0.2F}},
                                           {{0.9F, 0.6F}, {0.4F, 0.1F, 0.2F}},
                                           {{0.6F, 0.9F}, {0.1F, 0.4F, 0.2F}},
                                           {{0.9F, 0.9F}, {0.4F, 0.4F, 0.2F}}}};
constexpr std::array<std::uint16_t, 12> kIndices{0, 1, 2, 1, 3, 2, 4, 5, 6, 5, 7, 6};

Material make_surface_material(const char* fragment_source) {
  Material material;
  material
      .add_vertex_source(
          "layout(location = 0) in vec2 rest; layout(location = 1) in vec3 position; uniform float isAtRest;"
          "out vec2 vUv; out vec3 vPosition; void main() { vUv = rest; vPosition = position;"
          "gl_Position = uvToClip(mix(position.xy, rest, isAtRest)); }")
      .add_fragment_source(shaders::occlusion_glsl)
      .add_fragment_source(shaders::occlusion_map_glsl)
      .add_fragment_source("in vec2 vUv; in vec3 vPosition; out vec4 color;")
      .add_fragment_source(fragment_source);
  return material;
}

/// Returns the surface's occlusion in red, over the wall's shadow in alpha.
Bitmap draw_shadows(float bleed) {
  DrawFixture fixture(kSize, bleed);
  return fixture.draw_frame([&](RenderContext& context) {
    const Mesh mesh{get_vertex_bytes(kVertices), {2, 3}, kIndices};
    const Image map = render_occlusion_map(
        context, fixture.fixture.scene, mesh,
        {make_surface_material("void main() { color = encodeHeight(vPosition.z, 1.0); }"),
         make_surface_material(
             "void main() { color = vec4(computeOcclusion(vPosition.xy, vPosition.z), 0, 0, 0); }")
             .set_uniform("isAtRest", 1.F),
         -0.1F, 1});
    context.draw_fullscreen(make_test_material(shaders::occlusion_map_glsl)
                                .add_fragment_source("void main() { color = applyWallShadow(vec4(0), vUv); }")
                                .set_uniform("uOcclusionMap", map));
    context.draw_mesh(make_surface_material("void main() { color = vec4(sampleOcclusion(vUv), 1); }")
                          .set_uniform("uOcclusionMap", map),
                      mesh);
  });
}

TEST(OcclusionMapPixels, ShadowsAreSharpAtASilhouetteAndSmoothElsewhere) {
  for (const int bleed : {0, 30}) {
    const Bitmap frame = draw_shadows(bleed);
    const auto get_color = [&](int x, int y) { return get_pixel(frame, glm::ivec2(x, y) + bleed); };
    // The floating quad ends at row 440, and the surface at column 550.
    EXPECT_EQ(get_color(330, 439).r, 0);
    EXPECT_GT(get_color(330, 440).r, 200);
    EXPECT_EQ(get_color(330, 700).r, 0);
    EXPECT_GT(get_color(550, 800).a, 150);
    EXPECT_EQ(get_color(900, 800).a, 0);
    // Each shadow fades monotonically, without steps, and is constant along a straight edge.
    for (int distance = 0; distance < 200; ++distance) {
      ASSERT_NEAR(get_color(330, 441 + distance).r - get_color(330, 440 + distance).r, -6, 7) << distance;
      ASSERT_NEAR(get_color(551 + distance, 800).a - get_color(550 + distance, 800).a, -6, 7) << distance;
      ASSERT_NEAR(get_color(570, 750 + distance).a, get_color(570, 750).a, 1) << distance;
    }
  }
}

TEST(TextureMapPixels, IsDrawnOnceAtALimitedResolution) {
  for (const auto& [side, expected_texel_count] : {std::pair{64, 64}, {kSize.x, 1024}}) {
    DrawFixture fixture(glm::vec2(side, side));
    PersistentImage handle;
    int draw_count = 0;
    const auto draw_map = [&](RenderContext& context) {
      context.draw_image(load_or_render_map(context, fixture.fixture.scene, handle, [&] {
        ++draw_count;
        EXPECT_FLOAT_EQ(context.get_pixel_ratio() * side, expected_texel_count);
        return make_test_material("void main() { color = vec4(vUv, 0, 1); }");
      }));
    };
    const Bitmap first = fixture.draw_frame(draw_map);
    EXPECT_EQ(compare_bitmaps(fixture.draw_frame(draw_map), first).max, 0);
    EXPECT_EQ(draw_count, 1);
    fixture.renderer.emplace(fixture.fixture);
    EXPECT_EQ(compare_bitmaps(fixture.draw_frame(draw_map), first).max, 0);
    EXPECT_EQ(draw_count, 2);
  }
}

TEST(BackFacePixels, FollowsTheWindingOnTheScreenAndInATexture) {
  // A clockwise triangle in the left half, and a counterclockwise one in the right half.
  static constexpr std::array kPoints{0.F, 0.F, 0.5F, 0.F, 0.F, 1.F, 1.F, 0.F, 0.5F, 0.F, 1.F, 1.F};
  for (const bool is_offscreen : {false, true}) {
    const Bitmap frame = DrawFixture().draw_frame([&](RenderContext& context) {
      if (is_offscreen) context.push_target(1);
      context.draw_mesh(
          Material()
              .add_vertex_source("in vec2 uv; void main() { gl_Position = uvToClip(uv); }")
              .add_fragment_source(shaders::back_face_glsl)
              .add_fragment_source("out vec4 color; void main() { color = vec4(isBackFacing(), 0, 0, 1); }"),
          {get_vertex_bytes(kPoints), {2}});
      if (is_offscreen) context.draw_image(context.pop_target());
    });
    EXPECT_EQ(get_pixel(frame, {1, 1}), glm::vec4(0, 0, 0, 255));
    EXPECT_EQ(get_pixel(frame, {6, 1}), glm::vec4(255, 0, 0, 255));
  }
}

}  // namespace
}  // namespace swish::test
