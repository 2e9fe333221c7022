#include "hosts/desktop/image_file.hpp"

#include <libexif/exif-data.h>
#include <stb_image.h>
#include <stb_image_resize2.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <format>
#include <mdspan>
#include <memory>

namespace swish {
namespace {

constexpr std::size_t kChannelCount = 4;

int read_exif_orientation(const std::string& path) {
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(exif_data_new_from_file(path.c_str()),
                                                                   exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->size < 2) return 1;
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

Bitmap orient_and_premultiply(const std::uint8_t* stored, glm::ivec2 stored_size, int orientation) {
  const bool transposed = orientation >= 5;
  const bool flip_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool flip_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Bitmap bitmap{transposed ? glm::ivec2(stored_size.y, stored_size.x) : stored_size, {}};
  bitmap.pixels.resize(kChannelCount * stored_size.x * stored_size.y);
  const std::mdspan source(stored, stored_size.y, stored_size.x, kChannelCount);
  const std::mdspan target(bitmap.pixels.data(), bitmap.size.y, bitmap.size.x, kChannelCount);
  for (int y = 0; y < bitmap.size.y; ++y) {
    for (int x = 0; x < bitmap.size.x; ++x) {
      glm::ivec2 from = transposed ? glm::ivec2(y, x) : glm::ivec2(x, y);
      if (flip_x) from.x = stored_size.x - 1 - from.x;
      if (flip_y) from.y = stored_size.y - 1 - from.y;
      const std::uint8_t alpha = source[from.y, from.x, 3];
      for (int channel = 0; channel < 3; ++channel)
        target[y, x, channel] =
            static_cast<std::uint8_t>((source[from.y, from.x, channel] * alpha + 127) / 255);
      target[y, x, 3] = alpha;
    }
  }
  return bitmap;
}

}  // namespace

std::expected<Bitmap, std::string> load_image(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) return std::unexpected(std::format("Cannot open {}: {}.", path, std::strerror(errno)));
  const auto make_decode_error = [&path] {
    return std::unexpected(
        std::format("{} is not an image that the viewer can read ({}). Use a JPEG, PNG, GIF or BMP of at "
                    "most 268 megapixels.",
                    path, stbi_failure_reason()));
  };

  glm::ivec2 size{0};
  if (stbi_info_from_file(file.get(), &size.x, &size.y, nullptr) == 0) return make_decode_error();
  if (std::int64_t{size.x} * std::abs(std::int64_t{size.y}) > kMaxImagePixels) {
    return std::unexpected(std::format(
        "{} is {} x {} pixels, over the limit of 268 megapixels. Scale it down.", path, size.x, size.y));
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> stored(
      stbi_load_from_file(file.get(), &size.x, &size.y, nullptr, kChannelCount), stbi_image_free);
  if (!stored || size.x < 1 || size.y < 1) return make_decode_error();
  try {
    return orient_and_premultiply(stored.get(), size, read_exif_orientation(path));
  } catch (const std::bad_alloc&) {
    return std::unexpected(std::format("There is not enough memory to open {}.", path));
  }
}

Bitmap resize_to_cover(const Bitmap& image, glm::ivec2 size) {
  const glm::dvec2 scales = glm::dvec2(size) / glm::dvec2(image.size);
  const glm::dvec2 margin = (1.0 - scales / std::max(scales.x, scales.y)) / 2.0;
  Bitmap resized{size, std::vector<std::uint8_t>(kChannelCount * size.x * size.y)};
  STBIR_RESIZE job;
  stbir_resize_init(&job, image.pixels.data(), image.size.x, image.size.y, 0, resized.pixels.data(), size.x,
                    size.y, 0, STBIR_RGBA_PM, STBIR_TYPE_UINT8);
  stbir_set_input_subrect(&job, margin.x, margin.y, 1 - margin.x, 1 - margin.y);
  stbir_resize_extended(&job);
  return resized;
}

}  // namespace swish
