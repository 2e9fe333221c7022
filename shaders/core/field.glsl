// Samples a field with a cubic B-spline, which hides cell boundaries at any magnification. Linear filtering
// combines two taps in each fetch.

// Combines four tap weights along one axis into two: weights in xy, texture coordinates in zw.
vec4 combineTaps(vec4 weights, float cell, float cellCount) {
  vec2 sums = weights.xz + weights.yw;
  return vec4(sums, (cell + vec2(-0.5, 1.5) + weights.yw / sums) / cellCount);
}

vec4 computeSplineTaps(float position, float cellCount) {
  float gridPosition = position * cellCount - 0.5;
  float t = fract(gridPosition);
  float s = 1.0 - t;
  vec4 weights = vec4(s * s * s, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + s * s * (3.0 * s - 6.0), t * t * t);
  return combineTaps(weights / 6.0, floor(gridPosition), cellCount);
}

vec4 computeGradientTaps(float position, float cellCount) {
  float gridPosition = position * cellCount - 0.5;
  float t = fract(gridPosition);
  float s = 1.0 - t;
  return combineTaps(0.5 * vec4(-s * s, t * (3.0 * t - 4.0), s * (4.0 - 3.0 * s), t * t),
                     floor(gridPosition), cellCount);
}

vec2 fetchTaps(sampler2D field, vec4 x, vec4 y) {
  vec2 upper = x.x * textureLod(field, vec2(x.z, y.z), 0.0).xy + x.y * textureLod(field, vec2(x.w, y.z), 0.0).xy;
  vec2 lower = x.x * textureLod(field, vec2(x.z, y.w), 0.0).xy + x.y * textureLod(field, vec2(x.w, y.w), 0.0).xy;
  return y.x * upper + y.y * lower;
}

vec2 sampleField(sampler2D field, vec2 uv) {
  vec2 gridSize = vec2(textureSize(field, 0));
  return fetchTaps(field, computeSplineTaps(uv.x, gridSize.x), computeSplineTaps(uv.y, gridSize.y));
}

// Returns the gradient of the field's first component, per cell.
vec2 sampleFieldGradient(sampler2D field, vec2 uv) {
  vec2 gridSize = vec2(textureSize(field, 0));
  return vec2(fetchTaps(field, computeGradientTaps(uv.x, gridSize.x), computeSplineTaps(uv.y, gridSize.y)).x,
              fetchTaps(field, computeSplineTaps(uv.x, gridSize.x), computeGradientTaps(uv.y, gridSize.y)).x);
}
