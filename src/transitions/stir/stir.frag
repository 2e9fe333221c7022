// A wave spreads from uOrigin, fastest along uWind. It displaces the outgoing image ahead of it, and the
// incoming image behind it.
uniform vec2 uOrigin;
uniform vec2 uWind;
uniform float uSeed;
uniform float uStrength;

float computeArrivalTime(vec2 uv) {
  vec2 offset = (uv - uOrigin) * getAspectScale();
  return sqrt(dot(offset, offset) + 0.01) - 0.45 * dot(offset, uWind);
}

// Returns the displacement in xy. z is at most 0 before the wave reaches `uv`, and at least 1 after it has passed.
vec4 computeWave(vec2 uv) {
  const float width = 0.7;
  vec2 p = uv * getAspectScale();
  float maxArrival = max(max(computeArrivalTime(vec2(0.0)), computeArrivalTime(vec2(1.0))), max(computeArrivalTime(vec2(0.0, 1.0)), computeArrivalTime(vec2(1.0, 0.0))));
  float eased = uProgress + 0.9 * uProgress * (1.0 - uProgress) * (1.0 - 2.0 * uProgress);

  // Noise that is stretched along uWind, and drifts with the progress.
  vec2 drift = vec2(p.x * 1.6 - uWind.x * eased * 2.0, p.y * 4.2) + uSeed;
  float streaks = computeSineNoise(drift + 0.35 * computeSineNoise(p * 2.0 + eased * 1.5 + uSeed));
  float arrival = mix(computeArrivalTime(uv) / maxArrival, 0.5 + 0.5 * streaks, 0.22);

  vec2 outward = (uv - uOrigin) * getAspectScale();
  vec2 heading = uWind + 0.55 * outward / (length(outward) + 0.25) + vec2(0.0, 0.45 * computeSineNoise(drift.yx * 0.8));
  vec2 displacement = heading * (0.24 + 0.1 * streaks) * uStrength / getAspectScale();
  return vec4(displacement, (eased * (1.0 + width) - arrival) / width, 0.0);
}

void main() {
  vec4 wave = sampleWave(vUv);
  vec2 displacement = wave.xy;
  float phase = clamp(wave.z, 0.0, 1.0);
  vec4 fromColor = sampleFromImage(vUv - displacement * phase * phase * 2.0);
  vec4 toColor = sampleToImage(vUv + displacement * (1.0 - phase) * (1.0 - phase) * 2.0);
  // The threshold favors the brighter image, so the boundary follows shapes in the images.
  float luminanceDifference = computeLuminance(toColor.rgb - fromColor.rgb);
  color = mix(fromColor, toColor, smoothstep(0.48, 0.52, phase + 0.04 * luminanceDifference));
}
