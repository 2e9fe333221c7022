#pragma once

namespace swish {

struct Range {
  float min;
  float max;
};

/// A gesture may start far outside the image. This limit preserves float precision inside the image.
inline constexpr Range kUvRange{-20, 20};

}  // namespace swish
