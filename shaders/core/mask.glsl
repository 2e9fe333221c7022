// The source that `RenderContext::add_effect_mask` adds.
uniform sampler2D uMask;
uniform vec4 uMaskUvTransform;

// Returns the effect strength that the mask allows at `uv`, from 0 to 1.
float sampleEffectMask(vec2 uv) {
#ifdef MASK
  return computeLuminance(sampleImage(uMask, uMaskUvTransform, clamp(uv, 0.001, 0.999)).rgb);
#else
  return 1.0;
#endif
}
