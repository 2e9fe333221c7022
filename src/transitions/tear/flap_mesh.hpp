#pragma once

#include "core/mesh.hpp"
#include "transitions/tear/strips.hpp"

namespace swish::tear {

/// The lifted paper between two rows that are parallel to a fold. It is an instance for flap.vert.
struct FlapBand {
  struct Row {
    /// The distance from the fold.
    float arc_length;
    /// The range along `rotate_90(fold.direction)`.
    float min_across;
    float max_across;
  };

  Row first_row;
  Row second_row;
  Fold fold;
  float strip;
};

/// The lifted paper, as bands that are trimmed to their strips and to the image.
class FlapMesh {
 public:
  FlapMesh();

  /// The bands are in back-to-front order: the strip that lifts last comes first, and each strip runs from
  /// its fold to its free end.
  void build_bands(glm::vec2 size, const TearLines& lines, std::span<const Fold, kStripCount> folds);

  [[nodiscard]] std::span<const FlapBand> get_bands() const { return bands_; }
  [[nodiscard]] Mesh get_mesh() const {
    return {get_vertex_bytes(vertices_), {2}, indices_, "tear", get_vertex_bytes(bands_), {3, 3, 2, 3}};
  }

 private:
  void add_strip(glm::vec2 size, const TearLines& lines, int strip, const Fold& fold);

  /// The grid of one band.
  std::vector<glm::vec2> vertices_;
  std::vector<std::uint16_t> indices_;
  std::vector<FlapBand> bands_;
};

}  // namespace swish::tear
