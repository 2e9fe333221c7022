uniform sampler2D uStirField;
// Converts a field value to a uv offset.
uniform vec2 uStirToUv;

// Returns smooth noise from -1 to 1, displaced by the field's `vector`.
float computeStirNoise(vec2 uv, vec2 vector) {
  vec2 p = uv * getAspectScale() * 19.0 - vector * 9.0;
  p = sin(p.yx + 1.3 * sin(p * 0.7));
  return 0.5 * (p.x + p.y);
}

// Both variants return the displacement in xy, and the field in zw.
#ifdef STIR_LINEAR
vec4 sampleStirDisplacement(vec2 uv) {
  vec2 vector = textureLod(uStirField, uv, 0.0).xy;
  return vec4(vector * uStirToUv, vector);
}
#else
vec4 computeStirDisplacement(vec2 uv) {
  vec2 vector = sampleField(uStirField, uv);
  // Fine folds follow the contours of the field's magnitude, so they move inward as it decays.
  float amount = length(vector);
  float folds = sin(sqrt(amount) * 17.0 + 2.2 * computeStirNoise(uv, vector));
  float foldHeight = 0.24 * (1.0 - 1.3 * amount) * inversesqrt(amount + 0.01);
  vec2 foldDirection = vector + 0.5 * vec2(-vector.y, vector.x);
  return vec4((vector * 1.7 + foldDirection * folds * foldHeight) * uStirToUv, vector);
}
#endif

#if defined(STIR_SILK)
// The sheen blurs the image's own highlights along the flow, so a uniform color stays uniform. A pixel gains `rgb`
// for each unit by which its green is below `a`, the highlights' mean. That comparison keeps edges sharp.
vec4 computeStirSheen(vec2 uv) {
  const int kTapCount = 9;
  vec2 center = uv - computeDisplacement(uv).displacement;
  vec2 vector = sampleStirDisplacement(uv).zw * 0.01;
  vec2 along = vector / getAspectScale();
  // The taps also scatter across the flow, so that an edge along it does not alias.
  vec2 across = vec2(-vector.y, vector.x) / getAspectScale();
  vec3 taps[kTapCount];
  float minGreen = 1.0;
  for (int i = 0; i < kTapCount; ++i) {
    float offset = float(i - kTapCount / 2);
    taps[i] = sampleSourceImage(center + along * offset + across * 0.7 * sin(2.4 * offset)).rgb;
    minGreen = min(minGreen, taps[i].g);
  }
  vec4 weightedSum = vec4(0.0, 0.0, 0.0, 1e-4);
  for (int i = 0; i < kTapCount; ++i) weightedSum += vec4(taps[i], 1.0) * (taps[i].g - minGreen);
  float highlightGreen = weightedSum.g / weightedSum.a;
  return vec4(0.09 * weightedSum.rgb / max(highlightGreen - minGreen, 0.05), highlightGreen);
}
#elif defined(STIR_METAL)
float computeMetalHeight(vec2 uv, vec2 vector) { return length(sampleField(uStirField, uv)) * (1.0 + 0.55 * computeStirNoise(uv, vector)); }

// Returns the slope of the metal's surface in xy, and its height in z.
vec4 computeStirMetal(vec2 uv) {
  vec2 vector = sampleStirDisplacement(uv).zw;
  float height = computeMetalHeight(uv, vector);
  vec2 epsilon = 0.004 / getAspectScale();
  vec2 slope = vec2(computeMetalHeight(uv + vec2(epsilon.x, 0.0), vector), computeMetalHeight(uv + vec2(0.0, epsilon.y), vector)) - height;
  return vec4(slope, height, 0.0);
}
#endif

void displaceUv(inout Fragment fragment) {
  vec4 stir = sampleStirDisplacement(fragment.uv);
  fragment.displacement += stir.xy;
  fragment.field += stir.zw;
}

void shadeColor(inout Fragment fragment) {
  float amount = uLight * fragment.mask;
#if defined(STIR_BANDS) || defined(STIR_GLOSS)
  vec2 vector = sampleStirDisplacement(fragment.uv).zw;
  float m = 0.1 * (abs(vector.x) + abs(vector.y));
  float w = m * sin(-251.327412 * m);
#ifdef STIR_BANDS
  float light = 1.5 * w;
#else
  float g = clamp(8.0 * w, -1.0, 1.0);
  float complement = abs(g) - 1.0;
  float e = abs(g) <= 0.5 ? 2.0 * g * g : 1.0 - 2.0 * complement * complement;
  float light = g > 0.0 ? e : -0.2 * e;
#endif
  float alpha = fragment.color.a;
  fragment.color.rgb = clamp(fragment.color.rgb + light * amount * alpha, 0.0, alpha);
#elif defined(STIR_SILK)
  vec4 sheen = sampleStirSheen(fragment.uv);
  float darkness = max(sheen.a - fragment.color.g, 0.0);
  fragment.color.rgb = min(fragment.color.rgb + sheen.rgb * darkness * amount, fragment.color.a);
#elif defined(STIR_METAL)
  // Liquid metal that reflects the image and a procedural environment of light bands.
  vec4 surface = sampleStirMetal(fragment.uv);
  vec2 slope = surface.xy;
  float height = surface.z - 0.07;
  vec3 normal = normalize(vec3(slope * 30.0, sqrt(max(height, 1e-4))));
  float elevation = dot(normal.xy, vec2(0.45, 0.9));
  float environment = 0.5 + 0.5 * sin(elevation * 5.4 + 0.5);
  environment = smoothstep(0.1, 0.2, environment) * (0.4 + 0.7 * environment * environment) * (0.85 + 0.3 * elevation) + pow(max(1.0 - normal.z, 0.0), 6.0) * 0.3;
  vec3 reflection = sampleSourceImage(fragment.uv - fragment.displacement + normal.xy * 0.1).rgb;
  vec3 metal = mix(reflection, reflection.ggg, 0.75) * (0.3 + 0.3 * environment) + environment * vec3(0.7, 0.75, 0.82);
  amount = min(amount, 1.0);
  fragment.color.rgb *= 1.0 - 0.4 * amount * smoothstep(-4.0, 1.0, height / (length(slope) + 1e-6));
  float coverage = clamp(height / max(fwidth(height), 1e-5), 0.0, 1.0) * amount;
  fragment.color.rgb = mix(fragment.color.rgb, min(metal, 1.0) * fragment.color.a, coverage);
#endif
}
