#pragma once

#include "effects/cloth/cloth_effect.hpp"
#include "support/scene_fixture.hpp"

namespace swish::test {

inline constexpr EffectList kCloth{EffectName::kCloth};

/// Returns null while the image is flat.
inline const cloth::Cloth* get_cloth(const SceneFixture& fixture) {
  return fixture.get_effect<cloth::ClothEffect>(EffectName::kCloth).get_attached_cloth();
}

/// Presses at `from` and drags to `to`, both in uv, without releasing the pointer.
inline void drag_pointer(SceneFixture& fixture, glm::vec2 from, glm::vec2 to, double seconds) {
  fixture.send_pointer(PointerPhase::kDown, from * fixture.layout.viewport);
  fixture.move_pointer(from * fixture.layout.viewport, to * fixture.layout.viewport, seconds);
}

inline void release_pointer(SceneFixture& fixture) {
  fixture.send_pointer(PointerPhase::kUp, fixture.scene.get_presses().front().position);
  fixture.send_pointer(PointerPhase::kLeave, {0, 0});
}

// Three drags, of which only the first leaves the cloth intact.
inline void fold_corner(SceneFixture& fixture) { drag_pointer(fixture, {0.9F, 0.9F}, {0.45F, 0.4F}, 1); }
inline void tear_hole(SceneFixture& fixture) { drag_pointer(fixture, {0.5F, 0.5F}, {0.5F, 0.72F}, 0.5); }
inline void tear_downward(SceneFixture& fixture) { drag_pointer(fixture, {0.5F, 0.5F}, {0.5F, 1.6F}, 1.5); }

}  // namespace swish::test
