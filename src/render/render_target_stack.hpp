#pragma once

#include "core/host.hpp"
#include "core/region.hpp"
#include "render/render_target_pool.hpp"

namespace swish {

/// The screen, and the offscreen targets above it. Draw calls go to the top target.
///
/// A target is bound and cleared only when it is needed, because a tile-based GPU stores and reloads a target
/// at every switch.
class RenderTargetStack {
 public:
  /// Makes `screen` the only target on the stack.
  void start_frame(const Host& host, RenderTarget screen);
  /// See `RenderContext::push_target`.
  void push_target(float scale, gl::Format format = gl::Format::kRgba8);
  Image pop_target();
  /// Binds the top target, and clears it the first time. Call before each draw call, and to finish the
  /// screen.
  void bind_target();
  RenderTargetPool& get_pool() { return pool_; }
  [[nodiscard]] const TargetView& get_view() const { return levels_.back().view; }

  /// Returns pixels of the top target, counted from its lower left corner, that include `region`.
  [[nodiscard]] Rect map_to_pixels(const Region& region) const;
  /// Restricts drawing to `pixels` of the top target.
  void set_scissor(Rect pixels);

 private:
  struct Level {
    TargetView view;
    Image image;
    Rect scissor;
    bool is_cleared = false;
  };

  void push_level(const TargetView& view, Image image);

  RenderTargetPool pool_;
  std::vector<Level> levels_;
  /// The size of a full-resolution offscreen target.
  RenderTarget offscreen_;
  /// Whether the GL state is that of the top level.
  bool is_bound_ = false;
};

}  // namespace swish
