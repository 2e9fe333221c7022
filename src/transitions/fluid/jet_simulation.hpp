#pragma once

#include "core/transition.hpp"
#include "effects/fluid/fluid_field.hpp"

namespace swish {

/// Simulates jets that spread from a point through a fluid. Frames are computed on demand and cached, so any
/// progress can be drawn again.
class JetSimulation {
 public:
  JetSimulation(glm::vec2 image_size, const TransitionStart& start);

  /// Returns each cell's offset at `progress`, in cells, from its original position.
  FieldImage get_offsets(float progress);
  [[nodiscard]] glm::ivec2 get_grid_size() const { return fluid_.get_grid_size(); }

 private:
  struct Jet {
    glm::vec2 position;
    float heading;
    /// In radians per tick.
    float turn_rate;
    /// In pixels per tick.
    float speed;
    int first_tick;
  };

  void record_frame();

  FluidField fluid_;
  std::vector<Jet> jets_;
  std::vector<VectorPlanes> frames_;
  int tick_ = 0;
};

}  // namespace swish
