#pragma once

#include "render/layer_compositor.hpp"
#include "render/layer_textures.hpp"
#include "render/material_binder.hpp"
#include "render/mesh_stream.hpp"

namespace swish {

/// Draws one scene, stage by stage. All its state can be rebuilt from the scene and the layers' pixels.
///
///     `LayerCompositor` -> pieces -> surface -> overlays
///
/// Only the last active stage draws to the screen, so most frames fill its pixels once.
class Renderer final : private RenderContext {
 public:
  Renderer(Device& device, const Scene& scene)
      : device_(device),
        scene_(scene),
        materials_(device),
        meshes_(device),
        compositor_(scene, *this, targets_, layer_textures_) {}
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  LayerTextures& get_layer_textures() { return layer_textures_; }
  /// Starts compiling shaders, so that the first frame of a gesture does not block. Clears `target`.
  void precompile_shaders(RenderTarget target);
  void draw_frame(RenderTarget target);

 private:
  struct CachedLayer {
    LayerId layer;
    Image image;
  };

  void draw_mesh(const Material& material, const Mesh& mesh) override;
  void draw_fullscreen(const Material& material) override;
  void draw_image(Image image) override;
  Mesh upload_mesh(const Mesh& mesh) override { return compile_only_ ? mesh : meshes_.upload_mesh(mesh); }
  void push_target(float scale) override;
  Image pop_target() override { return compile_only_ ? Image{} : targets_.pop_target(); }
  void store_image(PersistentImage& handle, Image image) override;
  std::optional<Image> load_image(const PersistentImage& handle) override;
  void compile_material(const Material& material) override;
  void draw_previous_stages() override;
  Image render_previous_stages() override;
  void draw_layer(LayerId layer) override;
  Image render_layer(LayerId layer) override;
  Image render_source_layer(LayerId layer) override;
  Image render_field() override { return compositor_.render_field(); }
  Image get_texture(LayerId layer) override { return layer_textures_.find_image(layer); }
  Image generate_mipmaps(Image image) override;
  void add_effect_mask(Material& material) override;
  void collect_surface_hooks(Material& material) override;
  [[nodiscard]] float get_pixel_ratio() const override { return targets_.get_view().pixel_ratio; }

  void start_frame(RenderTarget target);
  /// Draws `material`, whose output is a `Map`, to `region` of a new texture.
  Image render_map(const Material& material, const Region& region, float scale);
  /// Returns the index of the last pipeline entry before `stage_index_` that has anything to draw, or -1.
  [[nodiscard]] int find_previous_stage() const;

  Device& device_;
  const Scene& scene_;
  LayerTextures layer_textures_;
  RenderTargetStack targets_;
  MaterialBinder materials_;
  MeshStream meshes_;
  LayerCompositor compositor_;
  std::vector<CachedLayer> layer_cache_;
  /// The index of the pipeline entry that is drawing.
  int stage_index_ = 0;
  /// While true, draw calls only compile their shaders, and no image is created, stored or loaded.
  bool compile_only_ = false;
};

}  // namespace swish
