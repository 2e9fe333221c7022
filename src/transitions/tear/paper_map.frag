// Draws what is fixed to the paper; see `Paper` in paper.glsl. Points are in image sizes from the image's center.

// See `TearLines`.
uniform vec2 uTearDirection;
uniform float uTearOffset;
uniform float uHalfWidth;
uniform float uTaper;
uniform float uMaxDeviation;
uniform float uNoiseSeed;
in vec2 vUv;
out vec4 color;

vec2 computeTearDistances(vec2 point) {
  const float kGain = 0.42;
  float along = dot(point, uTearDirection);
  float across = dot(point, vec2(-uTearDirection.y, uTearDirection.x)) - uTearOffset;
  vec2 inside = uHalfWidth - uTaper * along + vec2(across, -across);
  // The octaves are a geometric series whose sum is less than `uMaxDeviation`.
  float amplitude = 2.0 * uMaxDeviation * (1.0 - kGain);
  float frequency = 2.6;
  for (int octave = 0; octave < 5; ++octave) {
    vec2 noisePosition = vec2(along, across * 0.4) * frequency + uNoiseSeed;
    inside += amplitude * (vec2(computeValueNoise(noisePosition), computeValueNoise(noisePosition + 57.0)) - 0.5);
    amplitude *= kGain;
    frequency *= 2.7;
  }
  return inside;
}

float computeCoreWidth(vec2 point) {
  float slant = computeValueNoise(point * 6.0 + uNoiseSeed);
  return 0.004 + 0.034 * slant * slant + 0.005 * computeValueNoise(point * 70.0) +
         0.003 * computeValueNoise(point * 260.0);
}

float computeBackFaceBrightness(vec2 point) {
  vec2 warped = point * 9.0 + computeValueNoise(point * 5.0) * 1.6;
  float wrinkles = computeValueNoise(warped) - computeValueNoise(warped + 0.22) +
                   0.5 * (computeValueNoise(warped * 3.1) - computeValueNoise(warped * 3.1 + 0.3));
  return 1.03 + 0.09 * wrinkles + 0.035 * computeValueNoise(point * 300.0);
}

void main() {
  vec2 point = (vUv - 0.5) * getAspectScale();
  color = encodePaper(Paper(computeTearDistances(point), computeCoreWidth(point), computeBackFaceBrightness(point)));
}
