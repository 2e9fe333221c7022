// Declarations for the hooks of composite.frag. Each hook is `void name(inout Fragment fragment)`:
//   displaceUv        adds to `displacement` and `field`
//   compositeColor    replaces `color`, which is the source image at the displaced `uv`
//   shadeColor        applies lighting to `color`, weighted by `mask`
//   postprocessColor  replaces the final `color`
struct Fragment {
  vec2 uv;
  // The source image is sampled at uv - displacement.
  vec2 displacement;
  // The value that view="field" displays.
  vec2 field;
  float mask;
  vec4 color;
};

uniform sampler2D uSourceImage;
uniform vec4 uSourceImageUvTransform;
uniform float uLight;

vec4 sampleSourceImage(vec2 uv) { return sampleImage(uSourceImage, uSourceImageUvTransform, uv); }
Fragment computeDisplacement(vec2 uv);
vec4 computeShadedColor(vec2 uv);

// Adds `light`, tinted by `color` so that shadows keep their saturation. Transparent pixels are unchanged.
vec4 applyFieldLight(vec4 color, float light) {
  vec3 added = light * (color.rgb * 0.7 + color.a * 0.55);
  return vec4(clamp(color.rgb + added, 0.0, color.a), color.a);
}
