#ifndef UNPREMULTIPLY_GLSL
#define UNPREMULTIPLY_GLSL

// Transparent pixels become transparent black.
vec4 unpremultiplyColor(vec4 color) { return vec4(color.rgb / max(color.a, 1e-5), color.a); }

#endif
