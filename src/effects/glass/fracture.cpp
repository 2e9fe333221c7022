#include "effects/glass/fracture.hpp"

#include <glm/common.hpp>
#include <glm/gtc/constants.hpp>

namespace swish::glass {
namespace {

constexpr float kMinPartArea = 4;

/// Splits each of `parts` that `line` crosses, starting at index `first`.
void split_parts(std::vector<Polygon>& parts, std::size_t first, Line line) {
  for (std::size_t i = first, end = parts.size(); i < end; ++i) {
    Polygon below = clip_polygon(parts[i], line);
    Polygon above = clip_polygon(parts[i], line.get_reversed());
    if (std::min(compute_area(below), compute_area(above)) < kMinPartArea) continue;
    parts[i] = std::move(below);
    parts.push_back(std::move(above));
  }
}

void limit_vertex_counts(std::vector<Polygon>& parts) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].size() <= kMaxVertexCount) continue;
    Polygon remainder(parts[i].begin() + kMaxVertexCount / 2, parts[i].end());
    remainder.push_back(parts[i][0]);
    parts[i].resize(kMaxVertexCount / 2 + 1);
    parts.push_back(std::move(remainder));
  }
}

/// Generates radial and concentric cracks, ring by ring, and clips the resulting cells to `outline`.
class CrackPattern {
 public:
  CrackPattern(const Polygon& outline, glm::vec2 impact_point, float shard_count, Random& random)
      : outline_(outline),
        impact_point_(impact_point),
        random_(random),
        density_(std::sqrt(shard_count / 120)) {
    const int radial_count = std::max(6, static_cast<int>(random.sample_uniform(13, 16) * density_));
    angular_spacing_ = glm::two_pi<float>() / static_cast<float>(radial_count);
    const float first_angle = random.sample_uniform(0, glm::two_pi<float>());
    for (int i = 0; i < radial_count; ++i)
      angles_.push_back(first_angle +
                        (static_cast<float>(i) + random.sample_uniform(-0.36F, 0.36F)) * angular_spacing_);
    ring_.assign(radial_count, impact_point);
  }

  std::vector<Polygon> generate_parts() {
    const float last_ring_radius = random_.sample_uniform(0.26F, 0.36F) * kPaneSize;
    const int ring_count = std::max(2, static_cast<int>(5.2F * density_));
    const float ratio = std::pow(last_ring_radius / (22 / density_), 1 / static_cast<float>(ring_count - 1));
    float radius = 22 / density_;
    for (int i = 0; i < ring_count; ++i, radius *= ratio) add_ring(radius, std::pow(ratio, 0.42F), false);

    float max_distance = radius;
    for (const glm::vec2 vertex : outline_)
      max_distance = std::max(max_distance, glm::distance(vertex, impact_point_));
    add_ring(2 * max_distance, 1, true);
    return std::move(parts_);
  }

 private:
  /// Each radial crack meets the ring between `radius / radius_jitter` and `radius * radius_jitter`.
  void add_ring(float radius, float radius_jitter, bool is_outermost) {
    const std::size_t radial_count = angles_.size();
    Polygon next(radial_count);
    for (std::size_t i = 0; i < radial_count; ++i) {
      // The angular jitter is too small for radial cracks to cross.
      const float angle = angles_[i] + random_.sample_uniform(-0.11F, 0.11F) * angular_spacing_;
      next[i] = impact_point_ +
                make_unit_vector(angle) * radius * std::pow(radius_jitter, random_.sample_uniform(-1, 1));
    }
    for (std::size_t i = 0; i < radial_count; ++i) {
      const std::size_t j = (i + 1) % radial_count;
      const std::size_t first = parts_.size();
      add_cell({ring_[i], next[i], next[j], ring_[j]});
      if (is_outermost) {
        add_branches(first, ring_[i], ring_[j]);
      } else if (ring_[i] != impact_point_ && random_.sample_uniform(0, 1) < 0.3F) {
        const glm::vec2 from = glm::mix(ring_[i], ring_[j], random_.sample_uniform(0, 1));
        split_parts(parts_, first,
                    make_line_through(from, glm::mix(next[i], next[j], random_.sample_uniform(0.2F, 0.8F))));
      }
    }
    ring_ = std::move(next);
  }

  void add_cell(const Polygon& quad) {
    for (std::size_t i = 0; i < 4; ++i) {
      const glm::vec2 before = quad[(i + 3) % 4];
      const glm::vec2 after = quad[(i + 1) % 4];
      if (cross(quad[i] - before, after - quad[i]) >= 0) continue;
      // The vertex is concave, so the cell is split into two triangles.
      add_convex_cell({quad[i], after, quad[(i + 2) % 4]});
      return add_convex_cell({before, quad[i], quad[(i + 2) % 4]});
    }
    add_convex_cell(quad);
  }

  void add_convex_cell(const Polygon& cell) {
    Polygon part = outline_;
    for (std::size_t i = 0; i < cell.size(); ++i) {
      const glm::vec2 next = cell[(i + 1) % cell.size()];
      if (next != cell[i]) part = clip_polygon(part, make_line_through(cell[i], next));
    }
    if (compute_area(part) > 0.01F) parts_.push_back(std::move(part));
  }

  /// Outside the last ring, cracks branch from the radial ones at acute angles and form long, thin shards.
  void add_branches(std::size_t first, glm::vec2 left, glm::vec2 right) {
    const glm::vec2 outward = glm::normalize(left + right - 2.F * impact_point_);
    for (std::size_t i = first; i < parts_.size(); ++i) {
      const float max_area =
          random_.sample_uniform(0.012F, 0.05F) * kPaneSize * kPaneSize / (density_ * density_);
      while (compute_area(parts_[i]) > max_area) {
        const glm::vec2 branch_point =
            glm::mix(compute_vertex_mean(parts_[i]), parts_[i][0], random_.sample_uniform(-0.1F, 0.3F));
        const float side = random_.sample_uniform(-1, 1) < 0 ? -1 : 1;
        const float branch_angle = is_slender(parts_[i], outward) ? random_.sample_uniform(0.5F, 1.2F)
                                                                  : random_.sample_uniform(0.1F, 0.3F);
        const Line branch{branch_point, Pose{make_unit_vector(side * branch_angle)}.rotate_vector(
                                            glm::normalize(branch_point - impact_point_))};
        std::vector<Polygon> halves{parts_[i]};
        split_parts(halves, 0, branch);
        if (halves.size() < 2) break;
        parts_[i] = std::move(halves[0]);
        parts_.push_back(std::move(halves[1]));
      }
    }
  }

  static bool is_slender(const Polygon& part, glm::vec2 direction) {
    float length = 0;
    for (const glm::vec2 a : part) {
      for (const glm::vec2 b : part) length = std::max(length, glm::dot(a - b, direction));
    }
    return length * length > 7 * compute_area(part);
  }

  const Polygon& outline_;
  glm::vec2 impact_point_;
  Random& random_;
  float density_;
  float angular_spacing_ = 0;
  std::vector<float> angles_;
  Polygon ring_;
  std::vector<Polygon> parts_;
};

}  // namespace

std::vector<Polygon> fracture_polygon(const Polygon& outline, glm::vec2 impact_point, float shard_count,
                                      Random& random) {
  std::vector<Polygon> parts = CrackPattern(outline, impact_point, shard_count, random).generate_parts();
  limit_vertex_counts(parts);
  return parts;
}

std::vector<Polygon> split_polygon(const Polygon& outline, Line line) {
  std::vector<Polygon> parts{outline};
  split_parts(parts, 0, line);
  limit_vertex_counts(parts);
  return parts;
}

}  // namespace swish::glass
