#include <glm/gtc/packing.hpp>
#include <set>

#include "draw_fixture.hpp"

namespace swish::test {
namespace {

using enum Attribute::Format;

constexpr std::array<glm::vec2, 3> kTriangle{{{0, 0}, {2, 0}, {0, 2}}};
constexpr std::array<glm::vec2, 4> kSquareCorners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
constexpr std::array<std::uint16_t, 6> kSquareIndices{0, 1, 2, 2, 1, 3};

/// `vertex_source` declares the inputs, and writes `gl_Position` and `vColor`.
Material make_mesh_material(const char* vertex_source) {
  Material material;
  material.add_vertex_source("layout(location = 0) in vec2 uv; out vec4 vColor;")
      .add_vertex_source(vertex_source)
      .add_fragment_source("in vec4 vColor; out vec4 color; void main() { color = vColor; }");
  return material;
}

Material make_white_material() {
  return make_mesh_material("void main() { gl_Position = uvToClip(uv); vColor = vec4(1); }");
}

/// Returns the vertex buffer of the last draw call, and its allocated size.
std::pair<GLint, GLint> get_vertex_buffer() {
  std::pair<GLint, GLint> buffer;
  glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer.first);
  glBindBuffer(GL_COPY_READ_BUFFER, buffer.first);
  glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &buffer.second);
  return buffer;
}

TEST(MeshPixels, DrawsInstancesOfCachedAndStreamedGeometry) {
  struct Instance {
    glm::vec2 cell;
    std::array<std::uint8_t, 4> color;
  };
  const Material material = make_mesh_material(
      "layout(location = 1) in vec2 cell; layout(location = 2) in vec4 tint;"
      "void main() { gl_Position = uvToClip((cell + uv) / 8.0); vColor = tint; }");
  const std::vector<glm::vec2> unindexed{{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
  const std::array<Mesh, 3> geometries{{{get_vertex_bytes(kSquareCorners), {2}, kSquareIndices, "square"},
                                        {get_vertex_bytes(kSquareCorners), {2}, kSquareIndices},
                                        {get_vertex_bytes(unindexed), {2}}}};
  DrawFixture fixture;
  // Each buffer of the stream serves several kinds of geometry and several instance counts.
  for (int count = 0; count < 24; ++count) {
    std::vector<Instance> instances(count % 8);
    for (std::size_t i = 0; i < instances.size(); ++i)
      instances[i] = {{i, 1}, {static_cast<std::uint8_t>(i), 20, 30, 255}};
    Mesh mesh = geometries[count / 2 % 3];
    mesh.instances = get_vertex_bytes(instances);
    mesh.instance_attributes = {2, Attribute(4, kUnorm8)};
    const Bitmap frame =
        fixture.draw_frame([&](RenderContext& context) { context.draw_mesh(material, mesh); });
    for_each_cell(frame.size, [&](int x, int y) {
      EXPECT_EQ(get_pixel(frame, {x, y}), y == 1 && x < count % 8 ? glm::vec4(x, 20, 30, 255) : glm::vec4(0));
    });
  }
}

TEST(MeshPixels, ReadsIndicesBeyondSixteenBits) {
  std::vector<glm::vec2> vertices(70'000);
  vertices.append_range(kTriangle);
  const std::vector<std::uint32_t> indices{70'000, 70'001, 70'002};
  const Bitmap frame = DrawFixture().draw_frame([&](RenderContext& context) {
    context.draw_mesh(make_white_material(), {get_vertex_bytes(vertices), {2}, indices});
  });
  EXPECT_EQ(get_pixel(frame, {4, 4}), glm::vec4(255));
}

TEST(MeshPixels, UnpacksAttributesWithTheAlignmentOfAStruct) {
  struct Vertex {
    std::array<std::uint16_t, 2> half_uv;
    std::int8_t snorm8;
    std::uint16_t unorm16;
    std::int16_t snorm16;
    float zero;
    std::uint8_t unorm8;
  };
  std::vector<Vertex> vertices;
  vertices.reserve(kTriangle.size());
  for (const glm::vec2 uv : kTriangle)
    vertices.push_back({{glm::packHalf1x16(uv.x), glm::packHalf1x16(uv.y)}, -127, 39'321, -13'107, 0, 51});
  const Material material = make_mesh_material(
      "layout(location = 1) in float a; layout(location = 2) in float b; layout(location = 3) in float c;"
      "layout(location = 4) in float zero; layout(location = 5) in float d;"
      "void main() { gl_Position = uvToClip(uv); vColor = vec4(-a, b, -c, d) + zero; }");
  const Mesh mesh{get_vertex_bytes(vertices),
                  {{{2, kHalfFloat}, {1, kSnorm8}, {1, kUnorm16}, {1, kSnorm16}, {1, kFloat}, {1, kUnorm8}}}};
  const Bitmap frame =
      DrawFixture().draw_frame([&](RenderContext& context) { context.draw_mesh(material, mesh); });
  EXPECT_EQ(get_pixel(frame, {7, 6}), glm::vec4(255, 153, 102, 51));
}

TEST(MeshPixels, DrawsAnUploadedMeshWithoutUploadingItAgain) {
  const Bitmap frame = DrawFixture().draw_frame([&](RenderContext& context) {
    std::vector<glm::vec2> vertices(std::from_range, kTriangle);
    const Mesh mesh = context.upload_mesh({get_vertex_bytes(vertices), {2}});
    std::ranges::fill(vertices, glm::vec2(0));
    context.draw_mesh(make_white_material(), {get_vertex_bytes(vertices), {2}});
    context.draw_mesh(make_white_material(), mesh);
  });
  EXPECT_EQ(get_pixel(frame, {4, 4}), glm::vec4(255));
}

TEST(MeshPixels, RotatesStreamingBuffersAndFreesThemAtRest) {
  DrawFixture fixture;
  std::vector<std::pair<GLint, GLint>> buffers;
  for (int frame = 0; frame < 6; ++frame) {
    std::vector<glm::vec2> vertices(std::from_range, kTriangle);
    vertices.resize(frame < 3 ? 6 : 3);
    fixture.draw_frame([&](RenderContext& context) {
      for (int draw = 0; draw < 2; ++draw) {
        context.draw_mesh(make_white_material(), {get_vertex_bytes(vertices), {2}});
        buffers.push_back(get_vertex_buffer());
      }
    });
  }
  // No buffer is written twice in three frames, and a smaller mesh does not reallocate one.
  EXPECT_EQ(std::set(buffers.begin(), buffers.begin() + 6).size(), 6U);
  EXPECT_TRUE(std::ranges::equal(std::span(buffers).first(6), std::span(buffers).last(6)));

  fixture.fixture.scene.show_layer(kImageLayer, 0, 0);
  fixture.renderer->draw_frame();
  for (const auto& [id, size] : buffers) EXPECT_FALSE(glIsBuffer(id));
}

}  // namespace
}  // namespace swish::test
