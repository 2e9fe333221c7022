#include "render/layer_compositor.hpp"

#include "shaders/core.hpp"

namespace swish {
namespace {

bool is_active(const Pipeline::Entry& entry, Stage stage) {
  return entry.traits->stage == stage && entry.effect->modifies_image();
}

}  // namespace

void LayerCompositor::precompile_shaders() {
  const LayerId layer = scene_.get_current_layer();
  if (scene_.get_pipeline().has_stage(Stage::kField)) context_.draw_fullscreen(make_composite_material({}));
  for (const auto& [traits, effect] : scene_.get_pipeline().get_entries()) {
    if (traits->stage == Stage::kSource || traits->stage == Stage::kFilter)
      effect->draw_pass(context_, context_.get_texture(layer), layer);
  }
}

void LayerCompositor::begin_step(Output output) {
  if (output == Output::kImage) context_.push_target(1);
}

Image LayerCompositor::end_step(Output output, Image input) {
  targets_.get_pool().release_image(input);
  return output == Output::kImage ? context_.pop_target() : Image{};
}

const Effect* LayerCompositor::find_last_pass(Stage stage) const {
  const Effect* last = nullptr;
  for (const Pipeline::Entry& entry : scene_.get_pipeline().get_entries()) {
    if (is_active(entry, stage)) last = entry.effect.get();
  }
  return last;
}

LayerCompositor::Output LayerCompositor::get_output_before(Stage stage, Output output) const {
  return find_last_pass(stage) != nullptr ? Output::kImage : output;
}

Image LayerCompositor::apply_passes(Stage stage, Image image, LayerId layer, Output output) {
  const Effect* last = find_last_pass(stage);
  for (const Pipeline::Entry& entry : scene_.get_pipeline().get_entries()) {
    if (!is_active(entry, stage)) continue;
    const Output pass_output = entry.effect.get() == last ? output : Output::kImage;
    begin_step(pass_output);
    entry.effect->draw_pass(context_, image, layer);
    image = end_step(pass_output, image);
  }
  return image;
}

void LayerCompositor::draw_with_text(LayerId layer) {
  context_.draw_image(context_.get_texture(layer));
  if (const LayerId text = scene_.get_layers().text; text != kNoLayer)
    context_.draw_image(context_.get_texture(text));
}

Image LayerCompositor::render_with_text(LayerId layer) {
  const LayerId text = scene_.get_layers().text;
  if (text == kNoLayer) return context_.get_texture(layer);
  auto& [composite, other_composite] = text_composites_;
  if (composite.layer != layer) std::swap(composite, other_composite);
  if (composite.layer == layer && composite.text == text &&
      composite.upload_count == layers_.get_upload_count()) {
    if (const std::optional<Image> image = context_.load_image(composite.image)) return *image;
  }
  // This frees the outdated texture, so that `push_target` can reuse it.
  context_.store_image(composite.image, {});
  context_.push_target(1);
  draw_with_text(layer);
  const Image image = context_.generate_mipmaps(context_.pop_target());
  composite = {layer, text, layers_.get_upload_count()};
  context_.store_image(composite.image, image);
  return image;
}

Image LayerCompositor::compose_source(LayerId layer, Output output) {
  if (layer == kNoLayer) return {};
  if (get_output_before(Stage::kSource, output) == Output::kImage)
    return apply_passes(Stage::kSource, render_with_text(layer), layer, output);
  draw_with_text(layer);
  return {};
}

Image LayerCompositor::compose_transitions(LayerId layer, int playback_count, Output output) {
  const std::span<const Playback> playbacks = scene_.get_playbacks().get_entries();
  int index = playback_count - 1;
  while (index >= 0 && playbacks[index].get_destination() != layer) --index;
  if (index < 0) return compose_source(layer, output);
  const Playback& playback = playbacks[index];
  // After a context loss, a transition is hidden until both of its layers are uploaded again.
  for (const LayerId endpoint : {playback.from, playback.to}) {
    if (endpoint != kNoLayer && context_.get_texture(endpoint).texture == 0)
      return compose_source(layer, output);
  }
  if (playback.progress <= 0) return compose_transitions(playback.from, index, output);
  if (playback.progress >= 1) return compose_source(playback.to, output);
  const Image from = compose_transitions(playback.from, index, Output::kImage);
  const Image to = compose_source(playback.to, Output::kImage);
  begin_step(output);
  playback.transition->draw(context_, from, to, playback.progress);
  targets_.get_pool().release_image(from);
  return end_step(output, to);
}

Region LayerCompositor::get_field_region() const {
  if (scene_.shows_field()) return Region::make_unbounded();
  Region region;
  for (const Pipeline::Entry& entry : scene_.get_pipeline().get_entries()) {
    if (is_active(entry, Stage::kField)) region = region.get_union(entry.effect->get_modified_region());
  }
  return region;
}

Material LayerCompositor::make_composite_material(Image source) {
  const Settings& settings = scene_.get_settings();
  Material material;
  context_.add_effect_mask(material);
  material.add_fragment_source(shaders::field_glsl)
      .add_fragment_source(shaders::fragment_hooks_glsl)
      .set_uniform("uSourceImage", source)
      .set_uniform("uLight", settings.light);
  if (scene_.shows_field()) material.add_define("FIELD_VIEW");
  if (settings.prism > 0) material.add_define("PRISM").set_uniform("uPrism", settings.prism);
  for (const Pipeline::Entry& entry : scene_.get_pipeline().get_entries())
    entry.effect->add_image_hooks(material, context_);
  material.add_fragment_source(shaders::composite_frag);
  return material;
}

Image LayerCompositor::render_field() {
  begin_step(Output::kImage);
  context_.draw_fullscreen(make_composite_material({}).add_define("ENCODED_FIELD"));
  return end_step(Output::kImage);
}

void LayerCompositor::draw_composite(Image source, const Region& region) {
  const Rect target{{0, 0}, targets_.get_view().target.get_total_size()};
  const Rect modified = targets_.map_to_pixels(region);
  // A smaller strip saves less time than its draw call takes.
  const int min_strip_area = std::max(128 * 128, target.max.x * target.max.y / 16);
  Rect shaded = target;
  std::array<Rect, 4> strips{};
  int strip_count = 0;
  const auto split_strip = [&](glm::ivec2 Rect::* side, glm::ivec2 Rect::* opposite_side, int axis) {
    Rect strip = shaded;
    (strip.*opposite_side)[axis] = (modified.*side)[axis];
    if (strip.size().x * strip.size().y < min_strip_area) return;
    (shaded.*side)[axis] = (modified.*side)[axis];
    strips[strip_count++] = strip;
  };
  for (const int axis : {1, 0}) {
    split_strip(&Rect::min, &Rect::max, axis);
    split_strip(&Rect::max, &Rect::min, axis);
  }
  // The composite is first, because it may draw to other targets before this one.
  targets_.set_scissor(shaded);
  context_.draw_fullscreen(make_composite_material(source));
  for (const Rect& strip : std::span(strips).first(strip_count)) {
    targets_.set_scissor(strip);
    context_.draw_image(source);
  }
  if (strip_count > 0) targets_.set_scissor(target);
}

Image LayerCompositor::compose_fields(LayerId layer, Output output) {
  const auto playback_count = static_cast<int>(scene_.get_playbacks().get_entries().size());
  const Region region = get_field_region();
  if (region.empty()) return compose_transitions(layer, playback_count, output);
  const Image source = compose_transitions(layer, playback_count, Output::kImage);
  begin_step(output);
  draw_composite(source, region);
  return end_step(output, source);
}

Image LayerCompositor::compose_layer(LayerId layer, Output output) {
  const Image image = compose_fields(layer, get_output_before(Stage::kFilter, output));
  return apply_passes(Stage::kFilter, image, layer, output);
}

}  // namespace swish
