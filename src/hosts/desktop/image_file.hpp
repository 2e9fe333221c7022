#pragma once

#include <cstdint>
#include <expected>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

namespace swish {

inline constexpr std::int64_t kMaxImagePixels = 268'435'456;

/// Premultiplied RGBA, top row first.
struct Bitmap {
  glm::ivec2 size{0};
  std::vector<std::uint8_t> pixels;
};

/// Decodes an image file and applies its EXIF orientation. An error message names the file and the cause.
std::expected<Bitmap, std::string> load_image(const std::string& path);

/// Scales `image` to cover `size` at its own aspect ratio, and crops it around the center.
Bitmap resize_to_cover(const Bitmap& image, glm::ivec2 size);

}  // namespace swish
