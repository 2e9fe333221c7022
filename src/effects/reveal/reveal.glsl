uniform sampler2D uRevealDepth;
uniform float uRevealRefraction;
uniform float uRevealWobblePhase;
uniform sampler2D uRevealedImage;
uniform vec4 uRevealedImageUvTransform;

// Returns the slope of the depth in xy, and the depth in z.
vec4 computeRevealDepth(vec2 uv) {
  // Low-frequency noise displaces the outline, so that it does not look like overlapping circles.
  vec2 p = uv * getAspectScale();
  vec2 wobble = 0.011 * sin(p.yx * vec2(17.0, 14.0) + 2.0 * sin(p * 7.0 + uRevealWobblePhase) + uRevealWobblePhase * vec2(1.3, -1.1));
  wobble += 0.0035 * sin(p.yx * vec2(41.0, 47.0) + 2.0 * sin(p * 23.0) - uRevealWobblePhase * 1.7);
  uv += wobble / getAspectScale();
  vec2 slope = sampleFieldGradient(uRevealDepth, uv) * vec2(textureSize(uRevealDepth, 0)) / getAspectScale();
  return vec4(slope, sampleField(uRevealDepth, uv).x, 0.0);
}

void compositeColor(inout Fragment fragment) {
  vec4 surface = sampleRevealDepth(fragment.uv);
  vec2 slope = surface.xy;
  float depth = surface.z * fragment.mask - 0.5;
  float steepness = max(length(slope), 1.5);
  vec2 inward = slope / steepness;
  // The distance inside the outline, as a fraction of the image's size.
  float signedDistance = depth / steepness;
  float coverage = clamp(depth / max(fwidth(depth), 1e-6) + 0.5, 0.0, 1.0);

  // A meniscus along the outline refracts the revealed image and, more weakly, the current one.
  float innerRim = exp(-max(signedDistance, 0.0) / 0.009) * (1.0 - smoothstep(0.2, 0.5, depth));
  float outerRim = exp(min(signedDistance, 0.0) / 0.011) * smoothstep(-0.45, -0.15, depth);
  vec2 refraction = inward * uRevealRefraction / getAspectScale();
  vec4 revealedColor = sampleImage(uRevealedImage, uRevealedImageUvTransform, fragment.uv + refraction * innerRim * 0.022);
  float facing = dot(inward, vec2(0.6, 0.8));
  revealedColor = applyFieldLight(revealedColor, uLight * innerRim * innerRim * (0.42 * facing * abs(facing) + 0.06));
  vec4 currentColor = sampleSourceImage(fragment.uv + refraction * outerRim * 0.007);
  currentColor.rgb *= 1.0 - min(uLight, 2.0) * 0.13 * outerRim * length(inward);
  fragment.color = mix(currentColor, revealedColor, coverage);
}
