#include "effects/slice/piece_mesher.hpp"

#include <glm/common.hpp>

namespace swish {
namespace {

constexpr glm::vec2 kLightDirection{-0.6F, -0.8F};

template <class Vertex>
void add_quad(std::vector<Vertex>& mesh, const std::array<Vertex, 4>& corners) {
  for (const int corner : {0, 1, 2, 0, 2, 3}) mesh.push_back(corners[corner]);
}

}  // namespace

PieceMesher::PieceMesher(const Piece& piece, glm::vec2 image_size, float pixel_ratio)
    : piece_(piece),
      corner_count_(piece.outline.size()),
      image_size_(image_size),
      pixel_ratio_(pixel_ratio),
      center_(compute_vertex_mean(piece.outline)),
      rim_width_(get_edge_thickness(image_size) + 1 / pixel_ratio) {
  float min_distance = get_edge(0).get_signed_distance(center_);
  for (std::size_t i = 1; i < corner_count_; ++i)
    min_distance = std::min(min_distance, get_edge(i).get_signed_distance(center_));
  if (min_distance > rim_width_) core_scale_ = 1 - rim_width_ / min_distance;
  for (std::size_t i = 0; i < corner_count_ && is_inset_; ++i) {
    is_inset_ = min_distance > rim_width_ &&
                glm::dot(get_inner_corner(i + 1) - get_inner_corner(i), get_edge(i).direction) > 0;
  }
}

glm::vec2 PieceMesher::get_inner_corner(std::size_t i) const {
  return is_inset_ ? compute_miter(i, -rim_width_, 1e-6F) : center_ + (get_corner(i) - center_) * core_scale_;
}

glm::vec2 PieceMesher::get_outer_corner(std::size_t i, float distance) const {
  // The minimum denominator limits the miter length at a very acute corner.
  return compute_miter(i, distance, 0.3F);
}

glm::vec2 PieceMesher::compute_miter(std::size_t i, float distance, float min_denominator) const {
  const glm::vec2 previous_normal = -rotate_90(get_edge(i + corner_count_ - 1).direction);
  const glm::vec2 next_normal = -rotate_90(get_edge(i).direction);
  return get_corner(i) +
         (previous_normal + next_normal) *
             (distance / std::max(1 + glm::dot(previous_normal, next_normal), min_denominator));
}

void PieceMesher::add_piece(std::vector<PieceVertex>& mesh, float glint, float shade) const {
  constexpr glm::vec3 kInteriorEdgeDistances{100};
  for (std::size_t i = 2; i < corner_count_; ++i) {
    for (const std::size_t index : {std::size_t{0}, i - 1, i})
      mesh.push_back({transform_to_uv(get_inner_corner(index)), get_inner_corner(index) / image_size_,
                      kInteriorEdgeDistances, 0});
  }

  const float overhang = 1 / pixel_ratio_;
  for (std::size_t i = 0; i < corner_count_; ++i) {
    const std::array<Line, 3> edges{get_edge(i), get_edge(i + 1), get_edge(i + corner_count_ - 1)};
    const float facing = -glm::dot(piece_.pose.rotate_vector(rotate_90(edges[0].direction)), kLightDirection);
    const auto make_vertex = [&](glm::vec2 point) {
      // An edge on the image border has no adjacent piece, so it is as sharp as that of an <img>.
      const auto get_edge_distance = [&](const Line& line) {
        const bool is_border =
            std::abs(std::abs(line.get_signed_distance(image_size_ / 2.F)) -
                     glm::dot(image_size_, glm::abs(rotate_90(line.direction))) / 2) < 0.01F;
        return line.get_signed_distance(point) * pixel_ratio_ * (is_border ? 1.7F : 1.F);
      };
      return PieceVertex{
          transform_to_uv(point),
          point / image_size_,
          {get_edge_distance(edges[0]), get_edge_distance(edges[1]), get_edge_distance(edges[2])},
          std::clamp(3 * facing, -1.F, 1.F) * (facing > 0 ? glint : shade)};
    };
    add_quad(mesh, {make_vertex(get_inner_corner(i)), make_vertex(get_outer_corner(i, overhang)),
                    make_vertex(get_outer_corner(i + 1, overhang)), make_vertex(get_inner_corner(i + 1))});
  }
}

void PieceMesher::add_shadow(std::vector<ShadowVertex>& mesh, float width, float darkness) const {
  // The offset puts the shadow on one side of a gap. On both sides, the gap would look cylindrical.
  const glm::vec2 shadow_offset = -kLightDirection * (1.05F * width) / image_size_;
  const auto make_vertex = [&](std::size_t i, bool is_outer) {
    const glm::vec2 position =
        piece_.pose.transform_point(get_outer_corner(i, is_outer ? width : -1)) / image_size_;
    return ShadowVertex{is_outer ? position + shadow_offset : position, get_inner_corner(i) / image_size_,
                        is_outer ? 0.F : 1.F, darkness};
  };
  for (std::size_t i = 0; i < corner_count_; ++i)
    add_quad(mesh, {make_vertex(i, false), make_vertex(i, true), make_vertex(i + 1, true),
                    make_vertex(i + 1, false)});
}

}  // namespace swish
