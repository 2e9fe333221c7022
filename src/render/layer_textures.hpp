#pragma once

#include <algorithm>

#include "core/scene.hpp"
#include "render/gl/texture.hpp"

namespace swish {

/// The textures of a scene's image, mask and text layers.
class LayerTextures {
 public:
  /// Binds the texture of `layer`, so that the caller can upload premultiplied pixels, top row first.
  /// `placement` is the texture's rectangle in image uv.
  void bind_for_upload(LayerId layer, Placement placement) {
    auto entry = std::ranges::find(entries_, layer, &Entry::layer);
    if (entry == entries_.end()) {
      entries_.push_back({layer});
      entry = entries_.end() - 1;
    }
    entry->uv_transform = {1.F / placement.size, -placement.origin / placement.size};
    entry->released = false;
    ++upload_count_;
    entry->texture.bind_for_write();
  }

  /// Marks `layer` for deletion by `collect_garbage`, once the scene no longer uses it.
  void release_layer(LayerId layer) {
    for (Entry& entry : entries_) entry.released |= entry.layer == layer;
  }

  void collect_garbage(const Scene& scene) {
    std::erase_if(entries_,
                  [&scene](const Entry& entry) { return entry.released && !scene.uses_layer(entry.layer); });
  }

  /// Changes whenever the pixels of a layer may have changed.
  [[nodiscard]] unsigned get_upload_count() const { return upload_count_; }

  /// Returns a transparent image if `layer` has no texture.
  [[nodiscard]] Image find_image(LayerId layer) const {
    const auto entry = std::ranges::find(entries_, layer, &Entry::layer);
    return entry == entries_.end() ? Image{} : Image{entry->texture.get_id(), entry->uv_transform};
  }

  /// Does nothing unless `image` is a layer's texture.
  void update_mipmaps(const Image& image) {
    for (Entry& entry : entries_) {
      if (entry.texture.get_id() == image.texture) entry.texture.update_mipmaps();
    }
  }

 private:
  struct Entry {
    LayerId layer;
    gl::Texture texture{};
    glm::vec4 uv_transform{0};
    bool released = false;
  };

  std::vector<Entry> entries_;
  unsigned upload_count_ = 0;
};

}  // namespace swish
