#pragma once

#include "core/grid.hpp"

namespace swish {

/// A front that spreads from the holes of a depth plane until it has opened every cell.
class DissolveFront {
 public:
  /// The holes are the cells of `depth` above `edge_depth`.
  DissolveFront(const Plane& depth, float edge_depth);

  /// Advances the front by one tick, and raises `depth` behind it. Returns false once every cell is at 1.
  bool advance_front(Plane& depth);

 private:
  /// Each cell's distance from the nearest hole, with noise, in widths of the front.
  Plane distances_;
  float max_distance_ = 0;
  int elapsed_ticks_ = 0;
};

}  // namespace swish
