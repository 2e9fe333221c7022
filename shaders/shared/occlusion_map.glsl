#ifndef OCCLUSION_MAP_GLSL
#define OCCLUSION_MAP_GLSL

// The result of `render_occlusion_map`.
uniform sampler2D uOcclusionMap;
uniform vec4 uOcclusionMapUvTransform;

// Returns the occlusion of the mesh at its rest position `uv`.
vec3 sampleOcclusion(vec2 uv) {
  return textureLod(uOcclusionMap, uv * uOcclusionMapUvTransform.xy + uOcclusionMapUvTransform.zw, 0.0).rgb;
}

// Returns `wallColor` under the shadow at `uv`.
vec4 applyWallShadow(vec4 wallColor, vec2 uv) {
  float shadow = textureLod(uOcclusionMap, uv * uOcclusionMapUvTransform.xy + uOcclusionMapUvTransform.zw, 0.0).a;
  return wallColor * (1.0 - shadow) + vec4(0.0, 0.0, 0.0, shadow);
}

#endif
