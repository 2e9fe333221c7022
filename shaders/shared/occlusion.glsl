#ifndef OCCLUSION_GLSL
#define OCCLUSION_GLSL

// For the passes of `render_occlusion_map`. The height map holds the frontmost surface at each canvas position.
uniform sampler2D uHeightMap;
uniform vec4 uHeightMapUvTransform;

const float kMinHeight = -0.15;
const float kHeightRange = 0.6;

// Returns a premultiplied texel of the height map.
vec4 encodeHeight(float height, float alpha) {
  return vec4(clamp((height - kMinHeight) / kHeightRange, 0.0, 1.0), 0.0, 0.0, 1.0) * alpha;
}

// Returns the fraction of light that surfaces above `height` block at `uv`. The taps spiral outward toward the light,
// at increasing mipmap levels. Every term that depends only on `i` is a constant once the loop is unrolled.
float computeOcclusion(vec2 uv, float height) {
  const int kTapCount = 12;
  vec2 center = uv * uHeightMapUvTransform.xy + uHeightMapUvTransform.zw;
  vec2 offsetScale = uHeightMapUvTransform.xy / getAspectScale();
  float unitLevel = log2(float(textureSize(uHeightMap, 0).x) * offsetScale.x);
  // The texels of each 2 x 2 block rotate the spiral by different quarter turns, and occlusion_blur.frag averages them.
  vec2 parity = mod(floor(gl_FragCoord.xy), 2.0) * 2.0 - 1.0;
  mat2 rotation = 0.36 * sqrt(0.5) * mat2(parity, -parity.y, parity.x);
  float sum = 0.0;
  for (int i = 0; i < kTapCount; ++i) {
    float fraction = (float(i) + 1.0) / float(kTapCount);
    float radius = 0.004 + 0.1 * fraction * fraction;
    float angle = 2.4 * float(i);
    vec2 offset = radius * (vec2(-0.55, -0.7) + rotation * vec2(cos(angle), sin(angle)));
    vec4 occluder = textureLod(uHeightMap, center + offset * offsetScale, unitLevel + log2(radius * 0.42));
    float heightDifference = occluder.r * kHeightRange + (kMinHeight - height) * occluder.a;
    sum += occluder.a *
           smoothstep(0.0, 0.025 + radius * 0.8, heightDifference / max(occluder.a, 0.01) - 0.005 - radius * 0.45);
  }
  return sum / float(kTapCount);
}

#endif
