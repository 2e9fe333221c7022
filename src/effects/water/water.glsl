// Heights in thousandths of the water's size, and the number of cells across that size.
uniform sampler2D uWaterHeight;
uniform float uWaterCellCount;
// The horizon's position in uv, and the apparent scale there.
uniform float uWaterHorizonY;
uniform float uWaterFarScale;
// Converts a slope to a uv offset.
uniform vec2 uWaterSlopeToUv;

// Perspective::map_to_water, with the apparent scale at `uv` in z.
vec3 mapToWater(vec2 uv) {
  float depth = max((uv.y - uWaterHorizonY) / (1.0 - uWaterHorizonY), 0.0);
  float scale = mix(uWaterFarScale, 1.0, depth);
  return vec3(vec2(uWaterFarScale * (uv.x - 0.5), depth) / scale + vec2(0.5, 0.0), scale);
}

// Returns the slope in xy, and the displacement in zw.
vec4 computeWaterSlope(vec2 uv) {
  vec3 point = mapToWater(uv);
  vec2 slope = sampleFieldGradient(uWaterHeight, point.xy) * uWaterCellCount * 1.8e-3;
  // Steep slopes are compressed, so that weak rings stay visible and strong ones do not fold the image.
  slope *= inversesqrt(1.0 + 3.0 * dot(slope, slope));
  // Rings fade out toward the horizon, where they would be too fine to draw.
  if (uWaterFarScale < 1.0) slope *= smoothstep(0.0, 0.3, point.y);
  return vec4(slope, slope * uWaterSlopeToUv * point.z);
}

void displaceUv(inout Fragment fragment) {
  vec4 water = sampleWaterSlope(fragment.uv);
  fragment.displacement += water.zw;
  fragment.field += water.xy;
}

void shadeColor(inout Fragment fragment) {
  // Each wave has a thin specular highlight, which is strongest on the side that faces the light.
  vec2 slope = sampleWaterSlope(fragment.uv).xy;
  float steepness = length(slope);
  float facing = dot(slope, vec2(0.42, 0.91));
  float glint = smoothstep(0.15, 0.55, 0.4 * steepness + 0.6 * facing);
  float light = 0.32 * facing + 0.42 * glint * glint;
  fragment.color = applyFieldLight(fragment.color, light * uLight * fragment.mask);
}
