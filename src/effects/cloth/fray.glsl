// The cloth's coverage: an antialiased border, and threads of random lengths along cuts.
uniform sampler2D uSourceImage;
uniform vec4 uSourceImageUvTransform;
uniform sampler2D uWeaveMap;
uniform vec4 uWeaveMapUvTransform;
uniform vec2 uClothSize;
// From 0 when the cloth is flat and intact to 1 when it is deformed.
uniform float uEffectWeight;
in vec3 vProjected;
in vec2 vUv;
in float vCutDistance;
in float vOpacity;
in float vEdgeWeight;

bool isThread() { return vCutDistance > 500.0; }

// See weave_map.frag. Its mipmaps fade the threads out where the screen cannot resolve them.
vec4 sampleWeaveMap() { return texture(uWeaveMap, vUv * uWeaveMapUvTransform.xy + uWeaveMapUvTransform.zw); }

// Returns the coverage of one set of parallel threads. `threadPosition` is in threads, and each thread ends at a random
// `depth` in the frayed band.
float computeThreadCoverage(float threadPosition, float depth, float blur, float seed) {
  float threadIndex = floor(threadPosition);
  float randomValue = computeHash(vec2(threadIndex, seed));
  float profile = 1.0 - smoothstep(0.3 - blur, 0.3 + blur, abs(threadPosition - threadIndex - 0.5));
  return profile * smoothstep(0.0, 0.12, depth - 0.6 * randomValue);
}

// Returns the cloth's coverage in x, and in y the fraction of it that is undyed fiber. `weave` is `sampleWeaveMap()`.
vec2 computeCoverage(vec4 weave) {
  vec2 pixelSize = fwidth(vUv) + 1e-7;
  float edgeBlur = fwidth(vCutDistance);
  if (vEdgeWeight == 0.0) return vec2(1.0, 0.0);

  vec2 inside = clamp(min(vUv, 1.0 - vUv) / pixelSize + 1.0 - uEffectWeight, 0.0, 1.0);
  float coverage = vOpacity * computeBleedOpacity(vProjected.xy);
  if (isThread()) return vec2(coverage, 1.0);
  coverage *= inside.x * inside.y;
  if (vCutDistance >= 1.0) return vec2(coverage, 0.0);
  if (vCutDistance <= 0.0) return vec2(0.0);

  float depth = vCutDistance + (1.0 - vCutDistance) * (weave.g - 0.6) * min(vCutDistance * 4.0, 1.0);
  vec2 threadCount = uClothSize * getThreadDensity();
  vec2 threadPosition = vUv * threadCount + (weave.ba - 0.5) * 3.2 * (1.0 - vCutDistance);
  vec2 blur = min(pixelSize * threadCount * 0.5, 0.5);
  float looseCoverage = max(computeThreadCoverage(threadPosition.x, depth, blur.x, 3.0),
                            computeThreadCoverage(threadPosition.y, depth, blur.y, 11.0));
  float wovenCoverage = smoothstep(0.0, 0.08 + edgeBlur, depth - 0.55 + 0.5 * edgeBlur);
  wovenCoverage = max(wovenCoverage, smoothstep(0.9, 1.0, vCutDistance));
  return vec2(coverage * max(looseCoverage, wovenCoverage), 1.0 - smoothstep(0.35, 0.85, depth));
}
