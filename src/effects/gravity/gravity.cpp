#include "effects/glass/glass_effect.hpp"
#include "generated/modules.hpp"

namespace swish {

std::unique_ptr<Effect> make_gravity_effect(Host& host) {
  return std::make_unique<glass::GlassEffect>(host, glass::BreakSource::kCuts);
}

}  // namespace swish
