#include "render/render_target_pool.hpp"

#include <algorithm>

namespace swish {

Image RenderTargetPool::Entry::lease_image() {
  is_leased = was_used = true;
  return {storage.texture.get_id(), target.get_content_transform()};
}

Image RenderTargetPool::acquire_image(RenderTarget& target, gl::Format format) {
  auto entry = std::ranges::find_if(entries_, [&](const Entry& pooled) {
    return !pooled.is_leased && pooled.persistent_id == 0 && pooled.format == format &&
           pooled.target.has_size_of(target);
  });
  if (entry == entries_.end()) {
    entries_.push_back({gl::RenderTexture(target.get_total_size(), format), target, format});
    entry = entries_.end() - 1;
  }
  entry->storage.texture.discard_mipmaps();
  target.framebuffer = entry->storage.framebuffer.get_id();
  return entry->lease_image();
}

RenderTargetPool::Entry* RenderTargetPool::find_entry(const Image& image) {
  for (Entry& entry : entries_) {
    if (entry.storage.texture.get_id() == image.texture) return &entry;
  }
  return nullptr;
}

void RenderTargetPool::release_image(const Image& image) {
  Entry* entry = find_entry(image);
  // A stored image can have several users in one frame.
  if (entry != nullptr && entry->persistent_id == 0) entry->is_leased = false;
}

void RenderTargetPool::update_mipmaps(const Image& image) {
  if (Entry* entry = find_entry(image)) entry->storage.texture.update_mipmaps();
}

void RenderTargetPool::store_image(PersistentImage& handle, const Image& image) {
  // Unique across pools, so that a handle from before a context loss matches no texture.
  static unsigned last_id = 0;
  for (Entry& entry : entries_) {
    if (entry.persistent_id == handle.id) entry.persistent_id = 0;
  }
  handle.id = ++last_id;
  if (Entry* entry = find_entry(image)) entry->persistent_id = handle.id;
}

std::optional<Image> RenderTargetPool::load_image(const PersistentImage& handle) {
  for (Entry& entry : entries_) {
    if (handle.id != 0 && entry.persistent_id == handle.id) return entry.lease_image();
  }
  return std::nullopt;
}

void RenderTargetPool::finish_frame() {
  std::erase_if(entries_, [](const Entry& entry) { return !entry.was_used; });
  for (Entry& entry : entries_) entry.is_leased = entry.was_used = false;
}

}  // namespace swish
