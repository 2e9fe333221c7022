#ifndef BLEED_OPACITY_GLSL
#define BLEED_OPACITY_GLSL

// The width of the bleed, in CSS pixels.
uniform float uBleed;

// Returns an opacity that fades to 0 before `uv` reaches the outer edge of the bleed.
float computeBleedOpacity(vec2 uv) {
  vec2 outside = max(max(-uv, uv - 1.0), 0.0) * uImageSize / max(uBleed, 1.0);
  vec2 opacity = 1.0 - smoothstep(0.6, 1.0, outside);
  return opacity.x * opacity.y;
}

#endif
