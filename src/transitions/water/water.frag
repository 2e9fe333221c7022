// The rings of a drop, in closed form, so every progress costs the same. As in deep water, long wavelengths
// lead and short ones follow. Each border reflects them, by the method of images.
uniform vec2 uOrigin;
uniform float uStrength;
uniform float uLight;

// Returns the slope at `offset` from a drop whose first ring has the radius `front`. Lengths are fractions of
// the distance to the farthest corner.
vec2 computeRingSlope(vec2 offset, float front) {
  float radius = length(offset);
  float frontDistance = front - radius;
  float angle = frontDistance * (34.0 + 62.0 * frontDistance) / (0.45 + 0.55 * front);
  float envelope = smoothstep(-0.03, 0.05, frontDistance) * exp(-5.2 * max(frontDistance, 0.0));
  return offset / (radius + 0.02) * sin(angle) * envelope * inversesqrt(0.6 + 1.6 * radius);
}

// Returns the slope in xy, and the distance inside the boundary of the incoming image in z.
vec4 computeRings(vec2 uv) {
  float maxDistance = getMaxCornerDistance(uOrigin);
  vec2 scale = getAspectScale() / maxDistance;
  // Noise makes the rings slightly irregular.
  vec2 p = uv * getAspectScale();
  uv += 0.012 * uProgress * vec2(computeSineNoise(p * 5.0 + uProgress), computeSineNoise(p.yx * 5.0 - uProgress + 4.0)) / getAspectScale();
  float front = 1.2 * uProgress * (1.2 - 0.2 * uProgress) - 0.03;

  vec2 offset = (uv - uOrigin) * scale;
  vec2 reflections = vec2(0.0);
  for (float side = 0.0; side < 3.0; side += 2.0) {
    reflections += computeRingSlope((uv - vec2(side - uOrigin.x, uOrigin.y)) * scale, front);
    reflections += computeRingSlope((uv - vec2(uOrigin.x, side - uOrigin.y)) * scale, front);
  }
  float fade = smoothstep(0.0, 0.06, uProgress) * (1.0 - smoothstep(0.72, 1.0, uProgress));
  vec2 slope = (computeRingSlope(offset, front) + 0.32 * reflections) * fade;
  // The incoming image begins under the first crest, whose refraction hides the boundary.
  return vec4(slope, front - length(offset) - 0.06, 0.0);
}

void main() {
  vec4 rings = sampleRings(vUv);
  vec2 slope = rings.xy;
  float coverage = smoothstep(-0.012, 0.012, rings.z);
  vec2 refractedUv = vUv - slope * 0.05 * uStrength / getAspectScale();
  float magnification = 0.1 * min(uStrength, 2.0) * (1.0 - uProgress) * (1.0 - uProgress);
  color = mix(sampleFromImage(refractedUv), sampleToImage(mix(refractedUv, uOrigin, magnification)), coverage);

  vec2 specularOffset = slope - vec2(0.4, 0.55);
  float glint = pow(max(1.0 - dot(specularOffset, specularOffset) * 2.1, 0.0), 5.0);
  float light = (dot(slope, vec2(0.11, 0.15)) + 0.5 * glint) * uLight;
  color.rgb = clamp(color.rgb + light * (color.rgb * 0.7 + color.a * 0.4), 0.0, color.a);
}
