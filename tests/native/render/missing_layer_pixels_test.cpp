#include "generated/modules.hpp"
#include "offscreen_renderer.hpp"

namespace swish::test {
namespace {

// After a context loss, the scene's playbacks refer to layers that have no texture yet.
TEST(MissingLayerPixels, ATransitionFromAMissingLayerShowsItsDestination) {
  constexpr LayerId kMissingLayer = 9;
  for (std::size_t index = 0; index < kTransitionKeywords.size(); ++index) {
    SceneFixture fixture({.effect = {}, .transition = static_cast<TransitionName>(index)}, {96, 64});
    OffscreenRenderer renderer(fixture);
    const Bitmap destination = renderer.draw_frame();
    fixture.scene.show_layer(kMissingLayer, 0, fixture.time);
    fixture.scene.show_layer(kImageLayer, 1, fixture.time);
    fixture.advance_seconds(0.4);
    ASSERT_TRUE(fixture.scene.is_modified());
    EXPECT_EQ(compare_bitmaps(renderer.draw_frame(), destination).max, 0) << kTransitionKeywords[index];
  }
}

}  // namespace
}  // namespace swish::test
