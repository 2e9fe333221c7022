#pragma once

#include "core/material.hpp"

namespace swish {

/// Interpolates the rectangle `cells` of `field`, and writes it to `out` as row-major half floats with
/// interleaved planes. `cells.min.x` must be a multiple of `kTileSize`, and `out` needs capacity for
/// `kTileSize` cells more than the rectangle.
void pack_half_floats(const FieldImage& field, Rect cells, std::uint16_t* out);

}  // namespace swish
