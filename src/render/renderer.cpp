#include "render/renderer.hpp"

#include "core/texture_map.hpp"
#include "shaders/core.hpp"
#include "shaders/shared.hpp"

namespace swish {
namespace {

using Output = LayerCompositor::Output;
using Role = Material::Role;

Mesh get_fullscreen_triangle() {
  static constexpr std::array<float, 6> kTriangle{-1, -1, 3, -1, -1, 3};
  return {.vertices = get_vertex_bytes(kTriangle), .attributes = {2}, .cache_key = "fullscreen"};
}

/// Returns the scale of a map's texture on `target`, or nothing if it should have none. `required_scale` is
/// the result of `compute_map_scale`.
std::optional<float> select_map_scale(float required_scale, const RenderTarget& target) {
  // On a smaller target, the extra pass takes more time than it saves.
  constexpr int kMinPixelCount = 600'000;
  // A function with features of a few pixels displaces by less, so it tolerates half of its resolution.
  constexpr float kMaxScale = 0.5F;
  if (target.size.x * target.size.y < kMinPixelCount || required_scale >= 1) return std::nullopt;
  return std::min(required_scale, kMaxScale);
}

}  // namespace

void Renderer::start_frame(RenderTarget target) {
  layer_textures_.collect_garbage(scene_);
  layer_cache_.clear();
  stage_index_ = static_cast<int>(scene_.get_pipeline().get_entries().size());
  materials_.start_frame();
  targets_.start_frame(scene_, target);
}

void Renderer::precompile_shaders(RenderTarget target) {
  start_frame(target);
  compile_only_ = true;
  draw_image({});
  compositor_.precompile_shaders();
  for (const Pipeline::Entry& entry : scene_.get_pipeline().get_entries())
    entry.effect->precompile_shaders(*this);
  const Image current = layer_textures_.find_image(scene_.get_current_layer());
  scene_.get_playbacks().create_transition({})->draw(*this, current, current, 0.01F);
  compile_only_ = false;
  targets_.bind_target();
}

void Renderer::draw_frame(RenderTarget target) {
  start_frame(target);
  meshes_.start_frame();
  draw_previous_stages();
  for (const Pipeline::Entry& entry : scene_.get_pipeline().get_entries()) {
    if (entry.effect->has_overlay()) entry.effect->draw_overlay(*this);
  }
  targets_.bind_target();
  targets_.get_pool().finish_frame();
  if (scene_.is_modified()) return;
  targets_.get_pool().release_textures();
  meshes_.release_buffers();
}

void Renderer::draw_mesh(const Material& material, const Mesh& mesh) {
  if (compile_only_) return compile_material(material);
  if (mesh.vertices.empty() || (mesh.is_instanced() && mesh.instances.empty())) return;
  for (const Material::Uniform& uniform : material.uniforms) {
    const auto* image = std::get_if<Image>(&uniform.value);
    if (image == nullptr || image->sampling.value_or(Sampling{}).filter != Sampling::Filter::kMipmap)
      continue;
    layer_textures_.update_mipmaps(*image);
    targets_.get_pool().update_mipmaps(*image);
  }
  if (!materials_.bind_material(material, targets_.get_view())) return;
  targets_.bind_target();
  meshes_.draw_mesh(mesh);
}

void Renderer::compile_material(const Material& material) {
  // A user shader is linked synchronously, so that its errors are reported now and not at the first gesture.
  if (material.user_shader_id != 0) {
    device_.get_linked_program(material);
  } else {
    device_.get_program(material);
  }
}

void Renderer::draw_fullscreen(const Material& material) {
  Material variant = material;
  for (const Map& map : material.maps) {
    const std::optional<float> scale =
        select_map_scale(compute_map_scale(*this, scene_, map.resolution), targets_.get_view().target);
    if (!scale || !device_.get_features().has_half_float_targets) continue;
    Role& role = std::ranges::find(variant.sources, map.name, &Material::Source::text)->role;
    role = Role::kOutputMap;
    variant.set_uniform(map.name, render_map(variant, map.region, *scale));
    role = Role::kSampledMap;
  }
  draw_mesh(variant, get_fullscreen_triangle());
}

Image Renderer::render_map(const Material& material, const Region& region, float scale) {
  if (compile_only_) compile_material(material);
  if (compile_only_ || region.empty()) return {};
  targets_.push_target(scale, gl::Format::kRgba16F);
  targets_.set_scissor(targets_.map_to_pixels(region));
  draw_mesh(material, get_fullscreen_triangle());
  return targets_.pop_target();
}

void Renderer::draw_image(Image image) {
  draw_fullscreen(Material().add_fragment_source(shaders::copy_frag).set_uniform("uImage", image));
}

void Renderer::push_target(float scale) {
  if (!compile_only_) targets_.push_target(scale);
}

void Renderer::store_image(PersistentImage& handle, Image image) {
  if (!compile_only_) targets_.get_pool().store_image(handle, image);
}

std::optional<Image> Renderer::load_image(const PersistentImage& handle) {
  return compile_only_ ? std::nullopt : targets_.get_pool().load_image(handle);
}

Image Renderer::generate_mipmaps(Image image) {
  // Layer textures get their mipmaps at upload.
  targets_.get_pool().update_mipmaps(image);
  return image;
}

void Renderer::add_effect_mask(Material& material) {
  const LayerId mask = scene_.get_layers().textures.mask;
  if (mask != kNoLayer)
    material.add_define("MASK")
        .add_fragment_source(shaders::luminance_glsl)
        .set_uniform("uMask", get_texture(mask));
  material.add_fragment_source(shaders::mask_glsl);
}

void Renderer::collect_surface_hooks(Material& material) {
  for (const Pipeline::Entry& entry : scene_.get_pipeline().get_entries())
    entry.effect->add_surface_hooks(material);
}

int Renderer::find_previous_stage() const {
  const std::span<const Pipeline::Entry> entries = scene_.get_pipeline().get_entries();
  int stage = stage_index_ - 1;
  while (stage >= 0 &&
         (entries[stage].traits->stage < Stage::kPieces || !entries[stage].effect->modifies_image()))
    --stage;
  return stage;
}

void Renderer::draw_previous_stages() {
  const int stage = find_previous_stage();
  if (stage < 0) return draw_layer(scene_.get_current_layer());
  const int outer_stage = std::exchange(stage_index_, stage);
  scene_.get_pipeline().get_entries()[stage].effect->draw(*this);
  stage_index_ = outer_stage;
}

Image Renderer::render_previous_stages() {
  if (find_previous_stage() < 0) return render_layer(scene_.get_current_layer());
  push_target(1);
  draw_previous_stages();
  return pop_target();
}

void Renderer::draw_layer(LayerId layer) { compositor_.compose_layer(layer, Output::kCurrentTarget); }

Image Renderer::render_layer(LayerId layer) {
  const auto cached = std::ranges::find(layer_cache_, layer, &CachedLayer::layer);
  if (cached != layer_cache_.end()) return cached->image;
  const Image image = compositor_.compose_layer(layer, Output::kImage);
  layer_cache_.push_back({layer, image});
  return image;
}

Image Renderer::render_source_layer(LayerId layer) {
  return compositor_.compose_source(layer, Output::kImage);
}

}  // namespace swish
