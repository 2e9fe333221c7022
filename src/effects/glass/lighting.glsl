// The environment that the glass reflects.

const vec2 kLightDirection = vec2(-0.6, -0.8);

// A smoothstep that also allows `edge0` to exceed `edge1`.
float computeRamp(float edge0, float edge1, float x) { return smoothstep(0.0, 1.0, (x - edge0) / (edge1 - edge0)); }

float computeBand(float position, float center, float halfWidth, float softness) {
  return 1.0 - smoothstep(halfWidth - softness, halfWidth + softness, abs(position - center));
}

// The ceiling is dim and has no edges. `lightCosine` is the component of a direction along `kLightDirection`.
float sampleCeiling(float lightCosine) { return 0.1 * smoothstep(-0.25, 0.9, lightCosine); }

// A two-pane window at the upper left. Its sharp edges sweep over a rotating shard, which makes it look polished.
// The result is 0 unless `lightCosine` is between 0.13 and 0.42.
float sampleWindow(float lightCosine) {
  return computeBand(lightCosine, 0.3, 0.11, 0.006) * computeRamp(0.46, 0.14, lightCosine) * 0.46 +
         computeBand(lightCosine, 0.15, 0.012, 0.005) * 0.3;
}

// Strip lights at the upper left and opposite it. The result is 0 unless `abs(lightCosine)` exceeds 0.59.
float sampleLamps(float lightCosine) {
  return computeBand(lightCosine, 0.76, 0.08, 0.006) * smoothstep(0.62, 0.86, lightCosine) +
         0.5 * computeBand(lightCosine, 0.64, 0.012, 0.005) +
         0.55 * computeBand(lightCosine, -0.66, 0.06, 0.006) * computeRamp(-0.56, -0.74, lightCosine);
}
