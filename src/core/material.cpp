#include "core/material.hpp"

namespace swish {

// The capacities cover most materials, so that building one allocates twice.
Material::Material() {
  sources.reserve(8);
  uniforms.reserve(16);
}

Material& Material::set_uniform(const char* name, const Value& value) {
  uniforms.push_back({name, value});
  return *this;
}

Material& Material::add_map(const Map& map) {
  maps.push_back(map);
  return add_source(Role::kComputedMap, map.name);
}

Material& Material::add_source(Role role, const char* text) {
  sources.push_back({role, text});
  return *this;
}

}  // namespace swish
