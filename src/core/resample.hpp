#pragma once

#include "core/grid.hpp"

namespace swish {

/// Fills `target`, which must be zero, with `source` resampled to its grid size and multiplied by `gain`. The
/// Catmull-Rom filter reproduces quadratics, so repeated resampling preserves a smooth field. It can
/// overshoot at a step.
void resample_plane(const Plane& source, Plane& target, float gain = 1);

}  // namespace swish
