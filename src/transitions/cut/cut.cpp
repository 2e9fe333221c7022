#include "effects/slice/piece_renderer.hpp"
#include "generated/modules.hpp"

namespace swish {
namespace {

class Cut final : public Transition {
 public:
  Cut(Host& host, const TransitionStart& start)
      : host_(host), sliced_image_(kNoLayer, host.get_image_size()) {
    Random random(start.seed);
    // If the drag misses the image, a random line through the image replaces it.
    for (const auto& line : {start.drag_line, std::optional(make_random_cut(random, start.direction))}) {
      if (!line || !try_cut(*line)) continue;
      if (start.is_timed) host.emit_event(events::Slice{line->from, line->to});
      break;
    }
  }

  void draw(RenderContext& context, Image from, Image to, float progress) override {
    if (sliced_image_.is_finished()) return context.draw_image(to);
    // With no `from` image, the halves of `to` enter instead.
    const bool is_entering = from.texture == 0;
    sliced_image_.set_image_size(host_.get_image_size());
    sliced_image_.set_pose_time(
        (is_entering ? 1 - progress : progress) * sliced_image_.get_cuts().front().duration,
        host_.get_settings());
    if (!is_entering) context.draw_image(to);
    piece_renderer_.draw(context, sliced_image_, is_entering ? to : from, host_.get_settings());
  }

 private:
  bool try_cut(Movement line) {
    const glm::vec2 from = line.from * host_.get_image_size();
    const glm::vec2 to = line.to * host_.get_image_size();
    return from != to && sliced_image_.add_cut(make_line_through(from, to), 0, host_.get_settings(), true) ==
                             CutResult::kMade;
  }

  Host& host_;
  SlicedImage sliced_image_;
  PieceRenderer piece_renderer_;
};

}  // namespace

std::unique_ptr<Transition> make_cut_transition(Host& host, const TransitionStart& start) {
  return std::make_unique<Cut>(host, start);
}

}  // namespace swish
