#pragma once

#include "core/scene.hpp"
#include "render/layer_textures.hpp"
#include "render/render_target_stack.hpp"

namespace swish {

/// Runs the stages that apply to each layer:
///
///     image and text -> source passes -> transitions -> fields -> filter passes
///
/// Each step releases its input, so a chain of any length alternates between two offscreen targets.
class LayerCompositor {
 public:
  /// Where the last active step draws. With `kCurrentTarget`, the returned image is transparent.
  enum class Output : std::uint8_t { kCurrentTarget, kImage };

  LayerCompositor(const Scene& scene, RenderContext& context, RenderTargetStack& targets,
                  const LayerTextures& layers)
      : scene_(scene), context_(context), targets_(targets), layers_(layers) {}

  /// Runs all the stages.
  Image compose_layer(LayerId layer, Output output);
  /// Runs the stages before the transitions.
  Image compose_source(LayerId layer, Output output);
  /// Implements `RenderContext::render_field`.
  Image render_field();
  /// Issues the draw calls of the fields and of every pass, active or not.
  void precompile_shaders();

 private:
  struct TextComposite {
    LayerId layer = kNoLayer;
    LayerId text = kNoLayer;
    unsigned upload_count = 0;
    PersistentImage image{};
  };

  void draw_with_text(LayerId layer);
  /// Returns the result of `draw_with_text`, which it keeps between frames.
  Image render_with_text(LayerId layer);
  /// Applies the transitions that lead to `layer`, among the first `playback_count` playbacks.
  Image compose_transitions(LayerId layer, int playback_count, Output output);
  Image compose_fields(LayerId layer, Output output);
  /// Applies the active passes of `stage` to `image`, which it returns if there are none.
  Image apply_passes(Stage stage, Image image, LayerId layer, Output output);
  /// Returns null if `stage` has no active pass.
  [[nodiscard]] const Effect* find_last_pass(Stage stage) const;
  /// Returns the output of the step that precedes the passes of `stage`.
  [[nodiscard]] Output get_output_before(Stage stage, Output output) const;
  [[nodiscard]] Region get_field_region() const;
  Material make_composite_material(Image source);
  /// Draws the composite shader in `region`, and copies `source` elsewhere.
  void draw_composite(Image source, const Region& region);
  void begin_step(Output output);
  /// Releases `input`, and returns the result.
  Image end_step(Output output, Image input = {});

  const Scene& scene_;
  RenderContext& context_;
  RenderTargetStack& targets_;
  const LayerTextures& layers_;
  /// The most recently used is first. A transition or a reveal draws two layers.
  std::array<TextComposite, 2> text_composites_{};
};

}  // namespace swish
