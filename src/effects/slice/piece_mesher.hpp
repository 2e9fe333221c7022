#pragma once

#include <glm/vec3.hpp>

#include "effects/slice/sliced_image.hpp"

namespace swish {

struct PieceVertex {
  glm::vec2 position;
  glm::vec2 uv;
  /// Signed distances in device pixels to the nearest edge and to its two adjacent edges.
  glm::vec3 edge_distances;
  /// Positive on an edge that faces the light, and negative on one that faces away.
  float light;
};

struct ShadowVertex {
  glm::vec2 position;
  glm::vec2 uv;
  float proximity;
  float darkness;
};

/// Triangulates a piece into an interior, a narrow rim that anti-aliases its edges, and a shadow.
class PieceMesher {
 public:
  PieceMesher(const Piece& piece, glm::vec2 image_size, float pixel_ratio);

  void add_piece(std::vector<PieceVertex>& mesh, float glint, float shade) const;
  void add_shadow(std::vector<ShadowVertex>& mesh, float width, float darkness) const;

  /// The apparent width of a piece's side face, in CSS pixels.
  static float get_edge_thickness(glm::vec2 image_size) { return 1 + 0.005F * compute_mean_side(image_size); }

 private:
  [[nodiscard]] glm::vec2 get_corner(std::size_t i) const { return piece_.outline[i % corner_count_]; }
  [[nodiscard]] Line get_edge(std::size_t i) const {
    return make_line_through(get_corner(i), get_corner(i + 1));
  }
  [[nodiscard]] glm::vec2 get_inner_corner(std::size_t i) const;
  [[nodiscard]] glm::vec2 compute_miter(std::size_t i, float distance, float min_denominator) const;
  [[nodiscard]] glm::vec2 get_outer_corner(std::size_t i, float distance) const;
  [[nodiscard]] glm::vec2 transform_to_uv(glm::vec2 point) const {
    return piece_.pose.transform_point(point) / image_size_;
  }

  const Piece& piece_;
  std::size_t corner_count_;
  glm::vec2 image_size_;
  float pixel_ratio_;
  glm::vec2 center_;
  /// The interior is the outline inset by `rim_width_` or, if an edge is too short for that, scaled by
  /// `core_scale_`.
  float rim_width_;
  bool is_inset_ = true;
  float core_scale_ = 0;
};

}  // namespace swish
