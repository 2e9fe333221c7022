// Shades the cloth. Every term is relative to that of a flat cloth, which therefore equals the source image.
uniform float uLight;
uniform float uSheen;
uniform float uShadow;
in vec3 vNormal;
out vec4 color;

const vec3 kLinenColor = vec3(0.9, 0.87, 0.81);

float computeDiffuse(vec3 normal) { return 0.36 + max(dot(normal, kLightDirection) + 0.15, 0.0); }

float computeSpecular(vec3 normal) {
  return pow(max(dot(normal, normalize(kLightDirection + vec3(0.0, 0.0, 0.6))), 0.0), 26.0);
}

void main() {
  vec4 source = sampleImage(uSourceImage, uSourceImageUvTransform, vUv);
  vec4 weave = sampleWeaveMap();
  float occlusion = sampleOcclusion(vUv).r;
  vec2 coverage = computeCoverage(weave);

  bool isBackFace = isBackFacing() && !isThread();
  vec3 normal = vNormal * (inversesqrt(dot(vNormal, vNormal)) * (isBackFace ? -1.0 : 1.0));
  float dyeFraction = (isBackFace ? 0.3 : 1.0) * (1.0 - 0.55 * coverage.y);
  vec3 albedo = mix(kLinenColor, unpremultiplyColor(source).rgb, dyeFraction);

  // The thread texture is visible where the normal turns away from the viewer.
  float grain = (2.0 * weave.r - 1.0) * (isBackFace ? 1.0 : min(length(normal.xy) * 2.0, 1.0));

  const vec3 kFlatNormal = vec3(0.0, 0.0, 1.0);
  float brightness = computeDiffuse(normal) / computeDiffuse(kFlatNormal) * (1.0 + 0.09 * grain);
  brightness = max(mix(1.0, brightness, uLight), 0.0) * (1.0 - min(occlusion * uShadow * 1.5, 0.9));
  float slope = 1.0 - abs(normal.z);
  float rimLight = slope * slope * 0.1;
  float specular = max(computeSpecular(normal) - computeSpecular(kFlatNormal), 0.0) * 0.16;
  float sheen = (rimLight + specular) * (1.0 + 0.5 * grain) * (1.0 - occlusion) * uLight * uSheen;
  // Brightness above the flat cloth's uses a screen blend, so that light colors do not clip.
  vec3 rgb = albedo * min(brightness, 1.0);
  rgb += (1.0 - rgb) * min((max(brightness - 1.0, 0.0) * 1.7 + 1.2 * sheen) * albedo + 0.6 * sheen, 1.0);
  color = vec4(rgb, 1.0) * (source.a * coverage.x);
}
