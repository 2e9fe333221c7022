#ifndef SINE_NOISE_GLSL
#define SINE_NOISE_GLSL

// Returns smooth noise from about -1 to 1, with a feature size of about 2.
float computeSineNoise(vec2 p) {
  p += 0.7 * sin(p.yx * vec2(1.3, 1.7) + 1.0);
  return 0.62 * sin(p.x * 1.1 + 0.5) * cos(p.y * 1.3) + 0.38 * sin(p.x * 2.3 - p.y * 1.9 + sin(p.y * 2.9 + p.x));
}

#endif
