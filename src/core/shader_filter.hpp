#pragma once

#include "core/effect.hpp"
#include "core/pass_material.hpp"

namespace swish {

/// A filter whose directory has no C++. Its generated factory supplies the source and sets the uniforms.
class ShaderFilter final : public Effect {
 public:
  using UniformSetter = void (*)(Material&, const Host&, RenderContext&);

  /// `source` defines `vec4 applyFilter(vec2 uv)`.
  ShaderFilter(Host& host, const char* source, UniformSetter set_uniforms)
      : Effect(host), source_(source), set_uniforms_(set_uniforms) {}

  void reset() override {}
  [[nodiscard]] bool is_moving() const override { return false; }
  [[nodiscard]] bool modifies_image() const override { return true; }

  void draw_pass(RenderContext& context, Image input, LayerId /*layer*/) override {
    Material material = make_pass_material(context, input);
    set_uniforms_(material, host_, context);
    context.draw_fullscreen(material.add_fragment_source(source_).add_fragment_source(shaders::filter_frag));
  }

 private:
  const char* source_;
  UniformSetter set_uniforms_;
};

}  // namespace swish
