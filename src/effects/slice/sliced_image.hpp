#pragma once

#include <cstdint>
#include <optional>

#include "core/input.hpp"
#include "core/polygon.hpp"
#include "core/random.hpp"
#include "core/settings.hpp"

namespace swish {

inline constexpr std::size_t kMaxCuts = 64;
inline constexpr std::size_t kMaxPieces = 4096;

enum class CutResult : std::uint8_t { kMade, kMissed, kOverLimit };

struct Piece {
  Polygon outline;  ///< In pixels of the uncut image.
  Pose pose;
  std::uint64_t sides = 0;  ///< Bit n is set where the piece lies on the positive side of cut n.
};

/// Returns a line in uv that passes near the center, from left to right if `direction` is 1.
Movement make_random_cut(Random& random, int direction);

/// One image, divided into pieces. Each cut transforms its two sides, composed after the earlier cuts.
class SlicedImage {
 public:
  struct Cut {
    Line line;
    double start_time;
    float duration;
    bool closes;
    bool exits;
    /// Scales the motion. It decreases with each cut, so that dozens of cuts keep the pieces in the frame.
    float amplitude;
  };

  SlicedImage(int layer, glm::vec2 image_size);

  /// Splits the pieces that `line` crosses at `time`. If `is_replaced`, the pieces exit and do not return.
  CutResult add_cut(Line line, double time, const Settings& settings, bool is_replaced);
  void advance(double time, const Settings& settings);
  /// Like `advance`, but `time` may also decrease, and finished cuts are kept.
  void set_pose_time(double time, const Settings& settings);
  void set_image_size(glm::vec2 image_size);

  [[nodiscard]] int get_layer() const { return layer_; }
  [[nodiscard]] glm::vec2 get_image_size() const { return image_size_; }
  [[nodiscard]] double get_time() const { return time_; }
  [[nodiscard]] bool is_replaced() const { return is_replaced_; }
  [[nodiscard]] bool is_finished() const { return cuts_.empty(); }
  /// The progress of the pieces' exit from 0 to 1, or nothing if they are not exiting.
  [[nodiscard]] std::optional<float> get_exit_progress() const;
  [[nodiscard]] float get_opacity() const { return opacity_; }
  /// The opening of the widest cut, from 0 to 1. It scales the shadows and glints.
  [[nodiscard]] float get_max_opening() const { return max_opening_; }
  /// 0 with one open cut, approaching 1 with many. It is continuous as cuts open and close.
  [[nodiscard]] float get_cut_density() const { return cut_density_; }
  [[nodiscard]] std::span<const Piece> get_pieces() const { return pieces_; }
  [[nodiscard]] std::span<const Cut> get_cuts() const { return cuts_; }

 private:
  [[nodiscard]] float get_progress(const Cut& cut) const;
  [[nodiscard]] float compute_opening(const Cut& cut) const;
  [[nodiscard]] Pose compute_side_pose(const Cut& cut, float side, const Settings& settings) const;
  void remove_closed_cuts();
  void update_poses(const Settings& settings);

  int layer_;
  glm::vec2 image_size_;
  std::vector<Cut> cuts_;
  std::vector<Piece> pieces_;
  bool is_replaced_ = false;
  double time_ = 0;
  float opacity_ = 1;
  float max_opening_ = 0;
  float cut_density_ = 0;
};

}  // namespace swish
