#pragma once

#include "core/render_context.hpp"
#include "render/gl/texture.hpp"
#include "render/render_target.hpp"

namespace swish {

/// Owns a scene's offscreen textures. Each is leased until the end of the frame, and can be stored for
/// longer.
class RenderTargetPool {
 public:
  /// Leases a texture of the size and bleed of `target`, and sets `target.framebuffer`. Its pixels are
  /// undefined.
  Image acquire_image(RenderTarget& target, gl::Format format);
  /// These three do nothing unless `acquire_image` returned `image`.
  void release_image(const Image& image);
  void update_mipmaps(const Image& image);
  void store_image(PersistentImage& handle, const Image& image);
  std::optional<Image> load_image(const PersistentImage& handle);

  /// Ends the leases, and frees the textures that were not acquired or loaded since the last call.
  void finish_frame();
  void release_textures() { entries_.clear(); }

 private:
  struct Entry {
    gl::RenderTexture storage;
    RenderTarget target;
    gl::Format format;
    /// The `PersistentImage::id` that refers to the pixels, or 0.
    unsigned persistent_id = 0;
    bool is_leased = false;
    bool was_used = false;

    [[nodiscard]] Image lease_image();
  };

  Entry* find_entry(const Image& image);

  std::vector<Entry> entries_;
};

}  // namespace swish
