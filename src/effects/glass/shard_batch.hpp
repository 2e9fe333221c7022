#pragma once

#include "core/host.hpp"
#include "effects/glass/launch.hpp"
#include "effects/glass/medial_axis.hpp"

namespace swish::glass {

/// The appearance of the first impact's cracks. Beyond `radius` from `impact_point`, the image looks intact.
struct CrackAppearance {
  glm::vec2 impact_point{0};
  float radius = 0;
  /// The opacity of edges and reflections, from 0 to 1.
  float visibility = 1;
  /// The opacity of the crushed glass at the impact point, from 0 to 1.
  float frost = 0;
};

/// Draws any number of shards of one image, with their shadows, in one draw call. A shard is tiled by
/// ribbons, one along each arc of its medial axis, so that the edges nearest to a fragment are known; see
/// shard.vert.
class ShardBatch {
 public:
  explicit ShardBatch(const Host& host) : host_(host) {}

  static Material make_material();

  void begin_batch(glm::vec2 pane_size);
  /// Shards are drawn back to front, in whatever order they are added.
  void add_shard(const Shard& shard, const ShardPose& pose, float opacity);
  void add_splinters(const SplinterBurst& burst, float seconds, float gravity);
  void draw_batch(RenderContext& context, Image image, const CrackAppearance& cracks);

 private:
  /// The values that all ribbons of a shard share. Lengths are in pixels.
  struct ProjectedShard {
    /// Maps a position to the homogeneous uv of the source image.
    glm::mat3 source_transform;
    glm::vec3 normal;
    /// The offset from the near face to the far face.
    glm::vec2 thickness;
    glm::vec2 tilt;
    float opacity;
    float detachment;
    float is_glass;
    /// Determines the shadow's offset and blur.
    float shadow_height;
  };
  /// A few consecutive segments of a ribbon, from `first_segment`, of the `segment_count` along `arc`.
  struct Instance {
    MedialArc arc;
    float first_segment;
    float segment_count;
    ProjectedShard shard;
  };
  struct Entry {
    float depth_key;
    ProjectedShard shard;
    std::array<glm::vec2, kMaxVertexCount> corners;
    std::size_t corner_count;
  };

  /// `segment_length` is the maximum for a shard in the pane, in pixels.
  void add_instances(const Entry& entry, float segment_length);

  const Host& host_;
  glm::vec2 pane_size_{1};
  std::vector<Entry> entries_;
  /// Indices into `entries_`, sorted back to front.
  std::vector<std::uint16_t> draw_order_;
  std::vector<Instance> instances_;
  std::vector<MedialArc> arcs_;
  Polygon projected_;
};

}  // namespace swish::glass
