#ifndef VALUE_NOISE_GLSL
#define VALUE_NOISE_GLSL

// Both functions return values from 0 to 1. `computeValueNoise` is smooth, with a feature size of 1.
float computeHash(vec2 point) {
  vec2 mixed = fract(point * vec2(0.3183, 0.3679) + 0.13) * 23.0;
  return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}

float computeValueNoise(vec2 point) {
  vec2 cell = floor(point);
  vec2 t = smoothstep(0.0, 1.0, point - cell);
  return mix(mix(computeHash(cell), computeHash(cell + vec2(1.0, 0.0)), t.x),
             mix(computeHash(cell + vec2(0.0, 1.0)), computeHash(cell + 1.0), t.x), t.y);
}

#endif
