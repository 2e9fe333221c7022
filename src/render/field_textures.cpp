#include "render/field_textures.hpp"

#include <algorithm>

#include "render/half_floats.hpp"

namespace swish {
namespace {

Rect convert_to_cells(Rect tiles, glm::ivec2 grid_size) {
  return {tiles.min * kTileSize, glm::min(tiles.max * kTileSize, grid_size)};
}

bool contains_rect(Rect outer, Rect inner) {
  return glm::min(outer.min, inner.min) == outer.min && glm::max(outer.max, inner.max) == outer.max;
}

}  // namespace

void FieldTextures::start_frame() {
  for (Entry& entry : entries_) entry.source = nullptr;
}

GLuint FieldTextures::upload_field(const char* name, const FieldImage& field) {
  auto entry =
      std::ranges::find_if(entries_, [name](const Entry& cached) { return cached.name.equals(name); });
  if (entry == entries_.end()) {
    entries_.push_back({StringBuilder{name}});
    entry = entries_.end() - 1;
  }
  const GLuint texture = entry->texture.get_id();
  if (std::exchange(entry->source, field.current.data()) == field.current.data()) return texture;

  const glm::ivec2 size = field.current.front().get_grid_size();
  const bool has_two_planes = field.current.size() == 2;
  const GLenum format = has_two_planes ? GL_RG : GL_RED;
  const bool resized = std::exchange(entry->size, size) != size;
  const Rect cells = convert_to_cells(field.tiles, size);
  const Rect stale_cells = resized ? Rect{{0, 0}, size} : entry->cells;
  entry->cells = cells;
  if (cells.empty() && stale_cells.empty()) return texture;

  const std::size_t required_capacity = field.current.size() * (size.x * size.y + kTileSize);
  if (staging_buffer_.size() < required_capacity)
    staging_buffer_ = std::vector<std::uint16_t>(required_capacity);
  const auto upload_cells = [&](Rect rect) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, rect.min.x, rect.min.y, rect.size().x, rect.size().y, format,
                    GL_HALF_FLOAT, staging_buffer_.data());
  };
  gl::bind_texture(texture);
  if (resized)
    glTexImage2D(GL_TEXTURE_2D, 0, has_two_planes ? GL_RG16F : GL_R16F, size.x, size.y, 0, format,
                 GL_HALF_FLOAT, nullptr);
  if (!stale_cells.empty() && !contains_rect(cells, stale_cells)) {
    std::ranges::fill(staging_buffer_, 0);
    upload_cells(stale_cells);
  }
  if (cells.empty()) return texture;
  pack_half_floats(field, cells, staging_buffer_.data());
  upload_cells(cells);
  return texture;
}

}  // namespace swish
