#pragma once

#include "core/host.hpp"
#include "effects/cloth/cloth_mesh.hpp"

namespace swish::cloth {

/// Draws a cloth: its occlusion map, the shadowed background, and the cloth itself.
class ClothRenderer {
 public:
  /// `context` must be that of `Effect::precompile_shaders`, whose draw calls only compile.
  void precompile_shaders(RenderContext& context, const Host& host) { draw_passes(context, host, {}); }
  /// `background` fades in with `Cloth::get_effect_weight`.
  void draw_cloth(RenderContext& context, const Host& host, const Cloth& cloth, Image image,
                  Image background);

 private:
  struct PassInputs {
    Mesh mesh;
    glm::vec2 cloth_size;
    float effect_weight;
    Image image;
    Image background;
  };

  void draw_passes(RenderContext& context, const Host& host, const PassInputs& inputs);

  ClothMesh mesh_;
  PersistentImage weave_map_;
};

}  // namespace swish::cloth
