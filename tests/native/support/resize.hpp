#pragma once

#include "support/scene_fixture.hpp"

namespace swish::test {

inline constexpr glm::vec2 kThumbnailSize{60, 60};
inline constexpr glm::vec2 kFullScreenSize{1920, 1080};
inline constexpr glm::vec2 kPortraitSize{390, 844};
inline constexpr glm::vec2 kLandscapeSize{844, 390};

/// Interpolates the viewport to `size` over `frame_count` frames, with one `configure` before each.
inline void animate_resize(SceneFixture& fixture, glm::vec2 size, int frame_count = 30) {
  const glm::vec2 start_size = fixture.layout.viewport;
  for (int frame = 1; frame <= frame_count; ++frame) {
    fixture.resize(glm::mix(start_size, size, static_cast<float>(frame) / static_cast<float>(frame_count)));
    fixture.advance_frames(1);
  }
}

/// Moves a pointer between two points in uv, and then removes it.
inline void draw_stroke(SceneFixture& fixture, glm::vec2 from, glm::vec2 to, double seconds = 0.3) {
  fixture.move_pointer(from * fixture.layout.viewport, to * fixture.layout.viewport, seconds);
  fixture.send_pointer(PointerPhase::kLeave, {0, 0});
}

}  // namespace swish::test
