#include "transitions/tear/flap_mesh.hpp"

#include <algorithm>

namespace swish::tear {
namespace {

constexpr int kBandCount = 72;
constexpr int kColumnCount = 48;
/// The margin around the image for its antialiased edge.
constexpr float kImageMargin = 0.02F;

/// The points where `dot(normal, point) + offset` is not negative.
struct HalfPlane {
  glm::vec2 normal;
  float offset;
};

/// Returns half planes whose intersection contains `strip`, for any noise.
std::array<HalfPlane, 6> compute_strip_bounds(glm::vec2 size, const TearLines& lines, int strip) {
  // `line` is 1 or 2, the index of the side strip beyond it. A `sign` of 1 selects the middle strip's side.
  const auto make_line_bound = [&lines](int line, float sign) {
    const float across_sign = line == 1 ? 1 : -1;
    return HalfPlane{(rotate_90(lines.direction) * across_sign - lines.direction * lines.taper) * sign,
                     (lines.half_width - lines.offset * across_sign) * sign + TearLines::kMaxDeviation};
  };
  const glm::vec2 corner = size / 2.F + kImageMargin;
  return {strip == 0 ? make_line_bound(1, 1) : make_line_bound(strip, -1),
          strip == 0 ? make_line_bound(2, 1) : make_line_bound(strip, -1),
          {{1, 0}, corner.x},
          {{-1, 0}, corner.x},
          {{0, 1}, corner.y},
          {{0, -1}, corner.y}};
}

/// Returns the row at `arc_length`. Its range contains every point inside `bounds` that is within `spacing`
/// of the row, and is reversed if it is empty.
FlapBand::Row compute_row(std::span<const HalfPlane> bounds, const Fold& fold, float arc_length,
                          float spacing) {
  constexpr float kMinSlope = 1e-6F;
  FlapBand::Row row{arc_length, -1 / kMinSlope, 1 / kMinSlope};
  for (const auto& [normal, offset] : bounds) {
    const float along_slope = glm::dot(normal, fold.direction);
    const float across_slope = cross(fold.direction, normal);
    const float distance =
        along_slope * (fold.position - arc_length) + std::abs(along_slope) * spacing + offset;
    const float limit = distance / std::max(std::abs(across_slope), kMinSlope);
    if (across_slope > 0) {
      row.min_across = std::max(row.min_across, -limit);
    } else {
      row.max_across = std::min(row.max_across, limit);
    }
  }
  return row;
}

bool is_empty(const FlapBand::Row& row) { return row.min_across > row.max_across; }

}  // namespace

FlapMesh::FlapMesh() {
  for (int column = 0; column <= kColumnCount; ++column) {
    for (const int row : {0, 1}) vertices_.emplace_back(2.F * column / kColumnCount - 1, row);
    if (column == kColumnCount) break;
    // Both triangles are clockwise at rest.
    for (const int offset : {3, 1, 2, 1, 0, 2}) indices_.push_back(2 * column + offset);
  }
}

void FlapMesh::add_strip(glm::vec2 size, const TearLines& lines, int strip, const Fold& fold) {
  const std::array bounds = compute_strip_bounds(size, lines, strip);
  const float length = fold.position + 0.51F * compute_extent(size, fold.direction);
  // The rows are densest at the fold, where the paper bends most.
  const auto get_arc_length = [length](int index) {
    return length * static_cast<float>(index * index) / (kBandCount * kBandCount);
  };
  FlapBand::Row previous_row{};
  for (int index = 0; index <= kBandCount; ++index) {
    const float arc_length = get_arc_length(index);
    const FlapBand::Row row = compute_row(bounds, fold, arc_length, get_arc_length(index + 1) - arc_length);
    if (index > 0 && !is_empty(previous_row) && !is_empty(row))
      bands_.push_back({previous_row, row, fold, static_cast<float>(strip)});
    previous_row = row;
  }
}

void FlapMesh::build_bands(glm::vec2 size, const TearLines& lines, std::span<const Fold, kStripCount> folds) {
  bands_.clear();
  for (int strip = kStripCount - 1; strip >= 0; --strip) {
    if (folds[strip].opacity > 0) add_strip(size, lines, strip, folds[strip]);
  }
}

}  // namespace swish::tear
