#include "effects/glass/shard_batch.hpp"

#include <glm/common.hpp>

#include "shaders/effects/glass.hpp"
#include "shaders/shared.hpp"

namespace swish::glass {
namespace {

/// A shadow extends beyond a corner by up to this many times `shadow_height`, and a side face by as many
/// times `thickness`; see shard.vert.
constexpr float kCornerExtent = 3;
/// In pane units. Noise is evaluated per vertex, and adjacent shards must interpolate nearly the same crack.
constexpr float kSegmentLength = 13;
/// In device pixels. GPUs shade smaller triangles inefficiently.
constexpr float kMinSegmentPixels = 10;
constexpr int kSegmentsPerInstance = 4;

/// The mesh of an instance: on each side of the arc, a grid with a column at both ends of each segment.
struct RibbonMesh {
  static constexpr int kColumnCount = kSegmentsPerInstance + 1;
  static constexpr int kRowCount = 3;

  consteval RibbonMesh() {
    std::size_t index_count = 0;
    for (int vertex = 0; vertex < std::ssize(vertices); ++vertex) {
      const int column = vertex % kColumnCount;
      const int row = vertex / kColumnCount % kRowCount;
      const int side = vertex / kColumnCount / kRowCount;
      vertices[vertex] = {static_cast<float>(column), static_cast<float>(row), static_cast<float>(side)};
      if (column == 0 || row == 0) continue;
      for (const int offset : {0, 1, kColumnCount, 1, kColumnCount + 1, kColumnCount})
        indices[index_count++] = vertex - offset;
    }
  }

  std::array<std::array<float, 3>, std::size_t{2} * kRowCount * kColumnCount> vertices{};
  std::array<std::uint16_t, std::size_t{2} * (kRowCount - 1) * kSegmentsPerInstance * 6> indices{};
};

constexpr RibbonMesh kRibbonMesh;

}  // namespace

Material ShardBatch::make_material() {
  return Material()
      .add_vertex_source(shaders::value_noise_glsl)
      .add_vertex_source(shaders::lighting_glsl)
      .add_vertex_source("#define VARYING out")
      .add_vertex_source(shaders::shard_interface_glsl)
      .add_vertex_source(shaders::shard_vert)
      .add_fragment_source(shaders::bleed_opacity_glsl)
      .add_fragment_source(shaders::value_noise_glsl)
      .add_fragment_source(shaders::unpremultiply_glsl)
      .add_fragment_source(shaders::lighting_glsl)
      .add_fragment_source(shaders::frost_glsl)
      .add_fragment_source("#define VARYING in")
      .add_fragment_source(shaders::shard_interface_glsl)
      .add_fragment_source(shaders::shard_frag);
}

void ShardBatch::begin_batch(glm::vec2 pane_size) {
  pane_size_ = pane_size;
  entries_.clear();
  draw_order_.clear();
}

void ShardBatch::add_shard(const Shard& shard, const ShardPose& pose, float opacity) {
  const glm::vec2 image_size = host_.get_image_size();
  const glm::vec2 to_pixels = image_size / pane_size_;
  const float pixels_per_unit = compute_mean_side(image_size) / kPaneSize;
  const glm::mat3 projection = compute_projection(shard, pose);
  project_outline(shard, projection, projected_);

  const float depth_key = pose.detachment * pose.scale;
  draw_order_.insert(std::ranges::upper_bound(draw_order_, depth_key, {},
                                              [&](std::uint16_t index) { return entries_[index].depth_key; }),
                     entries_.size());
  Entry& entry = entries_.emplace_back();
  entry.depth_key = depth_key;
  for (const glm::vec2 corner : projected_) entry.corners[entry.corner_count++] = corner * to_pixels;

  ProjectedShard& result = entry.shard;
  result.opacity = opacity;
  result.normal = compute_normal(shard, pose);
  result.detachment = pose.detachment;
  result.tilt = shard.tilt;
  result.is_glass = shard.is_glass ? 1 : 0;
  if (host_.get_settings().shadow > 0) {
    result.shadow_height =
        pose.detachment * pixels_per_unit * std::min(0.2F * shard.size, 16.F) * pose.scale * pose.scale;
  }
  // The eye is above the image's center, so even a shard that lies flat shows some of its side faces.
  const glm::vec2 view_slope = (glm::vec2(0.42F, -0.35F) * pane_size_ - pose.position) / (2.2F * kPaneSize);
  const float depth =
      std::min(shard.is_glass ? 7.F : 2.5F, 0.3F * shard.size) * std::sqrt(pixels_per_unit * 0.6F);
  const float facing = result.normal.z < 0 ? -1 : 1;
  result.thickness =
      (view_slope * std::abs(result.normal.z) - glm::vec2(result.normal) * facing) * depth * pose.scale;
  result.source_transform = compute_adjugate(projection);
  for (int i = 0; i < 3; ++i)
    result.source_transform[i] /= glm::vec3(pane_size_, 1) * (i < 2 ? to_pixels[i] : 1) * facing;
}

void ShardBatch::add_splinters(const SplinterBurst& burst, float seconds, float gravity) {
  burst.for_each_visible(seconds, gravity, [&](const Shard& shard, const ShardPose& pose, float opacity) {
    add_shard(shard, pose, opacity);
  });
}

void ShardBatch::add_instances(const Entry& entry, float segment_length) {
  constexpr float kAntialiasingMargin = 2;
  const ProjectedShard& shard = entry.shard;
  const float leaf_extension =
      kAntialiasingMargin +
      kCornerExtent * std::max(glm::length(shard.thickness) * shard.detachment, shard.shadow_height);
  compute_medial_axis({entry.corners.data(), entry.corner_count}, leaf_extension, arcs_);
  for (const MedialArc& arc : arcs_) {
    // The length along the edges, of which an arc from an obtuse corner spans little.
    const float length = std::abs(cross(arc.end.position - arc.start.position, arc.first_normal));
    // A detached shard need not fit its neighbors.
    const int segment_count = 1 + static_cast<int>(length / (segment_length * (1 + shard.detachment)));
    for (int first = 0; first < segment_count; first += kSegmentsPerInstance)
      instances_.push_back({arc, static_cast<float>(first), static_cast<float>(segment_count), shard});
  }
}

void ShardBatch::draw_batch(RenderContext& context, Image image, const CrackAppearance& cracks) {
  const float segment_length =
      std::max(kSegmentLength / kPaneSize * compute_mean_side(host_.get_image_size()),
               kMinSegmentPixels / context.get_pixel_ratio());
  instances_.clear();
  for (const std::uint16_t index : draw_order_) add_instances(entries_[index], segment_length);
  const Settings& settings = host_.get_settings();
  const glm::vec2 pixel_count = host_.get_image_size() * context.get_pixel_ratio();
  context.draw_mesh(make_material()
                        .set_uniform("uSourceImage", image)
                        .set_uniform("uSourcePixelCount", pixel_count / glm::vec2(image.uv_transform))
                        .set_uniform("uImpactPoint", cracks.impact_point / pane_size_)
                        .set_uniform("uCrackRadius", cracks.radius / kPaneSize)
                        .set_uniform("uCrackVisibility", cracks.visibility)
                        .set_uniform("uFrost", cracks.frost)
                        .set_uniform("uGlint", settings.glint)
                        .set_uniform("uShadow", settings.shadow)
                        .set_uniform("uDispersion", 0.1F + 0.7F * settings.prism)
                        .set_uniform("uBleed", host_.get_layout().bleed),
                    {.vertices = get_vertex_bytes(kRibbonMesh.vertices),
                     .attributes = {3},
                     .indices = kRibbonMesh.indices,
                     .cache_key = "shard ribbon",
                     .instances = get_vertex_bytes(instances_),
                     .instance_attributes = {3, 2, 3, 2, 4, 2, 3, 3, 3, 3, 4, 4}});
}

}  // namespace swish::glass
