// Displaces, composites and shades the source image with the hooks of the enabled effects.
uniform float uPrism;
in vec2 vUv;
out vec4 outColor;
#define OUTPUT_COLOR outColor

Fragment computeDisplacement(vec2 uv) {
  Fragment fragment = Fragment(uv, vec2(0.0), vec2(0.0), sampleEffectMask(uv), vec4(0.0));
  displaceUvHooks(fragment);
  fragment.displacement *= fragment.mask;
  fragment.field *= fragment.mask;
  // The mask also applies at the sampled position, so that masked pixels are not displaced into their
  // surroundings.
  fragment.displacement *= sampleEffectMask(uv - fragment.displacement);
  return fragment;
}

vec4 computeCompositeColor(Fragment fragment, vec2 offset) {
  fragment.uv -= offset;
  fragment.color = sampleSourceImage(fragment.uv);
  compositeColorHooks(fragment);
  return fragment.color;
}

vec4 computeShadedColor(vec2 uv) {
  Fragment fragment = computeDisplacement(uv);
  vec2 offset = fragment.displacement;
#ifdef PRISM
  vec2 dispersion = offset * uPrism * 0.3 / (1.0 + 8.0 * length(offset));
  vec4 red = computeCompositeColor(fragment, offset + dispersion);
  vec4 green = computeCompositeColor(fragment, offset);
  vec4 blue = computeCompositeColor(fragment, offset - dispersion);
  fragment.color = vec4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
#else
  fragment.color = computeCompositeColor(fragment, offset);
#endif
  shadeColorHooks(fragment);
  return fragment.color;
}

void main() {
#ifdef ENCODED_FIELD
  vec2 encoded = clamp(round(16384.0 * (computeDisplacement(vUv).field + 2.0)), 0.0, 65535.0);
  outColor = vec4(floor(encoded / 256.0), mod(encoded, 256.0)) / 255.0;
#elif defined(FIELD_VIEW)
  outColor = vec4(0.5 + computeDisplacement(vUv).field, 0.0, 1.0);
#else
  Fragment fragment = Fragment(vUv, vec2(0.0), vec2(0.0), sampleEffectMask(vUv), computeShadedColor(vUv));
  postprocessColorHooks(fragment);
  outColor = fragment.color;
#endif
}
