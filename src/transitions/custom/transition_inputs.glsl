// The inputs that gl-transitions specifies. Its uv has y up, and its textures clamp to the edge.
uniform float progress;
uniform float ratio;
uniform sampler2D uFrom;
uniform vec4 uFromUvTransform;
uniform sampler2D uTo;
uniform vec4 uToUvTransform;
uniform float uHasTexture;

vec2 convertTransitionUv(vec2 uv) { return clampToPixelCenters(vec2(uv.x, 1.0 - uv.y)); }

// The bias disables mipmaps, which would draw lines wherever the shader's uv is discontinuous.
vec4 getFromColor(vec2 uv) { return sampleImage(uFrom, uFromUvTransform, convertTransitionUv(uv), -16.0); }
vec4 getToColor(vec2 uv) { return sampleImage(uTo, uToUvTransform, convertTransitionUv(uv), -16.0); }

// Samples a texture that the shader declares, such as a luma map. Without one, it samples the outgoing image.
vec4 sampleTransitionTexture(sampler2D map, vec2 uv, float bias) {
  return uHasTexture > 0.0 ? texture2D(map, vec2(uv.x, 1.0 - uv.y), bias) : getFromColor(uv);
}
vec4 sampleTransitionTexture(sampler2D map, vec2 uv) { return sampleTransitionTexture(map, uv, 0.0); }
#undef texture
#define texture2D sampleTransitionTexture
