#pragma once

#include "support/scene_fixture.hpp"

namespace swish::test {

/// An effect whose drawing the test supplies.
class ProbeEffect final : public Effect {
 public:
  using Effect::Effect;

  void reset() override {}
  [[nodiscard]] bool is_moving() const override { return false; }
  [[nodiscard]] bool modifies_image() const override { return is_active; }
  [[nodiscard]] Region get_modified_region() const override { return region; }
  void add_image_hooks(Material& material, RenderContext& /*context*/) override {
    if (hooks != nullptr) material.add_fragment_hooks(hooks);
  }
  void draw_pass(RenderContext& context, Image input, LayerId layer) override {
    if (pass) pass(context, input, layer);
  }

  bool is_active = true;
  Region region = Region::make_unbounded();
  const char* hooks = nullptr;
  std::function<void(RenderContext&, Image, LayerId)> pass;
};

/// Returns the full registry, with a `ProbeEffect` in place of each effect in `names`.
inline Registry make_probe_registry(const EffectList& names) {
  Registry registry = get_full_registry();
  for (const EffectName name : names)
    registry.add_factory(
        name, [](Host& host) -> std::unique_ptr<Effect> { return std::make_unique<ProbeEffect>(host); });
  return registry;
}

}  // namespace swish::test
