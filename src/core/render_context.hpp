#pragma once

#include "core/material.hpp"
#include "core/mesh.hpp"

namespace swish {

/// An application-assigned identifier of an image, a mask or a text layer.
using LayerId = int;
inline constexpr LayerId kNoLayer = 0;

/// A handle to an image that outlives its frame; see `RenderContext::store_image`. The default refers to
/// none.
struct PersistentImage {
  unsigned id = 0;
};

/// The drawing interface for effects and transitions. Each draw call is alpha-blended onto a render target
/// that starts transparent. There is no depth buffer and no culling. Returned images are valid until the end
/// of the frame.
class RenderContext {
 public:
  virtual void draw_mesh(const Material& material, const Mesh& mesh) = 0;
  /// Draws `material` over the whole render target.
  virtual void draw_fullscreen(const Material& material) = 0;
  virtual void draw_image(Image image) = 0;
  /// Uploads `mesh`, and returns a copy that any number of draw calls can use until the end of the frame.
  virtual Mesh upload_mesh(const Mesh& mesh) = 0;
  /// Starts compilation, so that the first draw call with these sources does not block.
  virtual void compile_material(const Material& material) = 0;

  /// Redirects drawing to a new transparent texture until `pop_target`, which returns it. `scale`, above 0
  /// and at most 1, is its resolution relative to the image's.
  virtual void push_target(float scale) = 0;
  virtual Image pop_target() = 0;
  /// Keeps `image`, a result of `pop_target`, for later frames, in place of the previous image of `handle`.
  virtual void store_image(PersistentImage& handle, Image image) = 0;
  /// Returns nothing if the pixels are gone, and the caller must then draw them again. That follows a context
  /// loss, an eviction, a resize, a frame that did not load them, and a frame of an unmodified scene.
  virtual std::optional<Image> load_image(const PersistentImage& handle) = 0;

  /// These two draw or return the output of the previous stages for the current layer.
  virtual void draw_previous_stages() = 0;
  virtual Image render_previous_stages() = 0;
  /// These two draw or return `layer` with every stage up to `Stage::kFilter` applied. A pass must not call
  /// them.
  virtual void draw_layer(LayerId layer) = 0;
  virtual Image render_layer(LayerId layer) = 0;
  /// Returns `layer` with its text and the `Stage::kSource` passes, which must not call this.
  virtual Image render_source_layer(LayerId layer) = 0;
  /// Returns the sum of the fields. Each component is the 16-bit integer `16384 * (value + 2)`, with its high
  /// byte in red or green, and its low byte in blue or alpha.
  virtual Image render_field() = 0;
  /// Returns the uploaded pixels of `layer`, or a transparent image if it has none.
  virtual Image get_texture(LayerId layer) = 0;
  /// Returns `image` with mipmap filtering, which prevents aliasing under minification.
  virtual Image generate_mipmaps(Image image) = 0;

  /// Adds a fragment source that defines `float sampleEffectMask(vec2 uv)`.
  virtual void add_effect_mask(Material& material) = 0;
  /// Adds every effect's `displaceVertex` hooks to the vertex shader of a surface's `material`.
  virtual void collect_surface_hooks(Material& material) = 0;
  /// Returns the device pixels per image pixel of the current render target.
  [[nodiscard]] virtual float get_pixel_ratio() const = 0;

 protected:
  ~RenderContext() = default;
};

}  // namespace swish
