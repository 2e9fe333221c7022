#include "effects/slice/sliced_image.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace swish {
namespace {

constexpr float kLinearSpeed = 5 * kTicksPerSecond;
// Opacity falls from 255/255 to 9/255 over a linear cut.
constexpr float kLinearOpacityLoss = 246 / 255.F;
constexpr float kEasedSlideDistance = 0.05F;
constexpr float kMinPieceArea = 0.25F;
constexpr float kCompleteProgress = 1 - 1e-5F;

}  // namespace

Movement make_random_cut(Random& random, int direction) {
  const float slope = random.sample_uniform(0.12F, 0.75F);
  const float side = random.sample_uniform(0, 1) < 0.5F ? -1 : 1;
  const glm::vec2 center{random.sample_uniform(0.42F, 0.58F), random.sample_uniform(0.42F, 0.58F)};
  const glm::vec2 half_extent = glm::vec2(0.4F, 0.4F * slope * side) * static_cast<float>(direction);
  return {center - half_extent, center + half_extent};
}

SlicedImage::SlicedImage(int layer, glm::vec2 image_size)
    : layer_(layer),
      image_size_(image_size),
      pieces_{{{{0, 0}, {image_size.x, 0}, image_size, {0, image_size.y}}, {}, 0}} {}

CutResult SlicedImage::add_cut(Line line, double time, const Settings& settings, bool is_replaced) {
  if (cuts_.size() == kMaxCuts) return CutResult::kOverLimit;
  time_ = time;
  update_poses(settings);

  const std::uint64_t side_bit = std::uint64_t{1} << cuts_.size();
  std::vector<Piece> split_pieces;
  for (const Piece& piece : pieces_) {
    const Pose to_local = piece.pose.inverse();
    const Line local{to_local.transform_point(line.point), to_local.rotate_vector(line.direction)};
    Polygon below = clip_polygon(piece.outline, local);
    Polygon above = clip_polygon(piece.outline, local.get_reversed());
    if (std::min(compute_area(below), compute_area(above)) < kMinPieceArea) {
      split_pieces.push_back({piece.outline, piece.pose,
                              piece.sides | (compute_area(below) > compute_area(above) ? side_bit : 0)});
    } else {
      split_pieces.push_back({std::move(below), piece.pose, piece.sides | side_bit});
      split_pieces.push_back({std::move(above), piece.pose, piece.sides});
    }
  }
  if (split_pieces.size() > kMaxPieces) return CutResult::kOverLimit;
  if (split_pieces.size() == pieces_.size()) return CutResult::kMissed;

  pieces_ = std::move(split_pieces);
  const bool is_not_exiting = !get_exit_progress();
  is_replaced_ |= is_replaced;
  const bool exits = is_not_exiting && (is_replaced || settings.motion == Motion::kLinear);
  // With its pivot where the line enters the image, a cut opens as a wedge and its sides never overlap.
  const float entry_distance = glm::dot(image_size_ / 2.F - line.point, line.direction) -
                               glm::dot(image_size_, glm::abs(line.direction)) / 2;
  cuts_.push_back({{line.point + line.direction * entry_distance, line.direction},
                   time,
                   settings.duration,
                   is_not_exiting && !exits,
                   exits,
                   exits ? 1 : 1 / (1 + 0.7F * static_cast<float>(cuts_.size()))});
  return CutResult::kMade;
}

void SlicedImage::advance(double time, const Settings& settings) {
  time_ = time;
  remove_closed_cuts();
  if (get_exit_progress() >= kCompleteProgress) cuts_.clear();
  set_pose_time(time, settings);
}

void SlicedImage::set_pose_time(double time, const Settings& settings) {
  time_ = time;
  const float exit_progress = get_exit_progress().value_or(0);
  opacity_ = settings.motion == Motion::kLinear ? 1 - kLinearOpacityLoss * exit_progress
                                                : 1 - glm::smoothstep(0.82F, 1.F, exit_progress);
  update_poses(settings);
}

void SlicedImage::set_image_size(glm::vec2 image_size) {
  const glm::vec2 scale = image_size / image_size_;
  image_size_ = image_size;
  for (Piece& piece : pieces_) {
    for (glm::vec2& corner : piece.outline) corner *= scale;
  }
  for (Cut& cut : cuts_) cut.line = {cut.line.point * scale, glm::normalize(cut.line.direction * scale)};
}

std::optional<float> SlicedImage::get_exit_progress() const {
  for (const Cut& cut : cuts_) {
    if (cut.exits) return get_progress(cut);
  }
  return std::nullopt;
}

float SlicedImage::get_progress(const Cut& cut) const {
  return std::clamp(static_cast<float>(time_ - cut.start_time) / cut.duration, 0.F, 1.F);
}

float SlicedImage::compute_opening(const Cut& cut) const {
  const float unopened = 1 - std::min(get_progress(cut) / 0.38F, 1.F);
  const float closing = cut.closes ? glm::smoothstep(0.3F, 1.F, get_progress(cut)) : 0;
  return (1 - unopened * unopened * unopened) * (1 - closing) * (1 - closing * 0.5F);
}

Pose SlicedImage::compute_side_pose(const Cut& cut, float side, const Settings& settings) const {
  const float size = compute_mean_side(image_size_);
  const float opening = compute_opening(cut) * cut.amplitude;
  float slide_distance = settings.travel * kEasedSlideDistance * size * opening;
  float separation = settings.gap * size / 2 * opening;
  float angle = glm::radians(settings.tilt) / 2 * opening;
  if (settings.motion == Motion::kLinear) {
    slide_distance = settings.travel * kLinearSpeed * get_progress(cut) * cut.duration;
  } else if (cut.exits) {
    // The distance that moves this side just outside the frame.
    const glm::vec2 outward = rotate_90(cut.line.direction) * side;
    const float depth =
        glm::dot(image_size_ / 2.F - cut.line.point, outward) + glm::dot(image_size_, glm::abs(outward)) / 2;
    const float exit_easing = get_progress(cut) * get_progress(cut) * get_progress(cut);
    slide_distance += settings.travel * 0.3F * size * exit_easing;
    separation += (std::max(depth, 0.F) + 0.08F * size) * 1.15F * exit_easing;
    angle *= 1 + 4 * exit_easing;
  }
  Pose pose{{std::cos(angle), side * std::sin(angle)}, {0, 0}};
  pose.translation =
      cut.line.point - pose.rotate_vector(cut.line.point) +
      side * (rotate_90(cut.line.direction) * separation - cut.line.direction * slide_distance);
  return pose;
}

void SlicedImage::remove_closed_cuts() {
  while (!cuts_.empty() && cuts_.front().closes && get_progress(cuts_.front()) >= kCompleteProgress) {
    cuts_.erase(cuts_.begin());
    for (Piece& piece : pieces_) piece.sides >>= 1;
  }
}

void SlicedImage::update_poses(const Settings& settings) {
  for (Piece& piece : pieces_) piece.pose = {};
  max_opening_ = 0;
  float opening_sum = 0;
  for (std::size_t n = 0; n < cuts_.size(); ++n) {
    const std::array<Pose, 2> motions{compute_side_pose(cuts_[n], -1, settings),
                                      compute_side_pose(cuts_[n], 1, settings)};
    for (Piece& piece : pieces_) piece.pose = motions[piece.sides >> n & 1].compose_after(piece.pose);
    max_opening_ = std::max(max_opening_, compute_opening(cuts_[n]));
    opening_sum += compute_opening(cuts_[n]);
  }
  cut_density_ = 1 - 1 / std::max(opening_sum, 1.F);
}

}  // namespace swish
