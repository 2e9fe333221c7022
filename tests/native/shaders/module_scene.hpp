// Renders any effect or transition of the generated module list, without naming one.
#pragma once

#include "render/offscreen_renderer.hpp"

namespace swish::test {

/// Settings that enable some modules, and nothing else.
struct ModuleSelection {
  std::string name;
  Settings settings;
  bool is_transition = false;

  friend std::ostream& operator<<(std::ostream& stream, const ModuleSelection& selection) {
    return stream << selection.name;
  }
};

/// Returns one selection for each effect and each transition.
std::vector<ModuleSelection> list_single_modules();
std::vector<ModuleSelection> list_effect_pairs();
ModuleSelection select_all_effects();

/// Everything that can change a scene's shaders or uniforms while its modules stay the same.
struct Configuration {
  Settings settings;
  bool has_input_textures = false;
  bool has_user_shaders = true;
};

/// The values of one member of a configuration, as functions that assign them.
using Dimension = std::vector<std::function<void(Configuration&)>>;

/// Returns a dimension for each flag and each parameter. A parameter takes both ends of its range, and every
/// value that could be a keyword's index.
std::vector<Dimension> list_dimensions();

class ModuleScene {
 public:
  ModuleScene(Device& device, const ModuleSelection& selection, const Layout& layout, std::uint32_t seed);

  /// Draws frames throughout a transition, or throughout seeded actions and gestures of every kind. The
  /// modules are still active afterward.
  void play();
  /// Draws the current state with `configuration`.
  void draw_configuration(const Configuration& configuration);

 private:
  void apply_configuration(const Configuration& configuration);
  void play_transition();
  void play_gestures();
  void advance_and_draw(int frame_count);

  ModuleSelection selection_;
  Random random_;
  SceneFixture fixture_;
  std::optional<OffscreenRenderer> renderer_;
};

/// Returns a layout whose image fills the viewport.
inline Layout make_layout(glm::vec2 size, float bleed = 0) { return {size, {{0, 0}, size}, bleed}; }

}  // namespace swish::test
