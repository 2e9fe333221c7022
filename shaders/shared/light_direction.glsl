#ifndef LIGHT_DIRECTION_GLSL
#define LIGHT_DIRECTION_GLSL

// The unit vector toward the light that casts the shadows of occlusion.glsl.
const vec3 kLightDirection = vec3(-0.5, -0.42, 0.757);

#endif
