#ifndef LUMINANCE_GLSL
#define LUMINANCE_GLSL

// Uses the coefficients of Rec. 709.
float computeLuminance(vec3 rgb) { return dot(rgb, vec3(0.2126, 0.7152, 0.0722)); }

#endif
