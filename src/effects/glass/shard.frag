// Shades one shard, with its sides and its shadow. Most fragments are on the face or in the shadow, and skip the rest.

// The size of the source texture in device pixels.
uniform vec2 uSourcePixelCount;
uniform float uFrost;
uniform float uDispersion;
out vec4 color;

float computeCoverage(float signedDistance) { return clamp(signedDistance * uPixelRatio + 0.5, 0.0, 1.0); }

vec4 blendOver(vec4 below, vec3 rgb, float amount) { return mix(below, vec4(rgb, 1.0), clamp(amount, 0.0, 1.0)); }

vec2 mapToTexture(vec2 uv) { return clampToPixelCenters(uv) * uSourceImageUvTransform.xy + uSourceImageUvTransform.zw; }

// `sampleImage` needs derivatives, which a branch does not have.
vec4 sampleSource(vec2 uv) { return textureLod(uSourceImage, mapToTexture(uv), vMipLevel); }

// The image is transparent outside its texture.
float computeSourceCoverage(vec2 uv) {
  vec2 inset = (0.5 - abs(mapToTexture(uv) - 0.5)) * uSourcePixelCount;
  return clamp(min(inset.x, inset.y) + 0.5, 0.0, 1.0);
}

// Returns the image's unpremultiplied color and its alpha. Red is refracted slightly more than green, and blue less.
vec4 sampleRefracted(vec2 uv) {
  vec2 refraction = vRefraction + vBevelRefraction * exp(-250.0 * max(vEdgeDistance, 0.0));
  uv += refraction;
  vec4 red = sampleSource(uv + refraction * uDispersion);
  vec4 green = sampleSource(uv);
  vec4 blue = sampleSource(uv - refraction * uDispersion);
  vec4 source = unpremultiplyColor(vec4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a))));
  return vec4(source.rgb, source.a * computeSourceCoverage(uv));
}

vec4 shadeFace(vec3 sourceColor, vec2 uv) {
  sourceColor *= vBrightness;
  vec4 surface = vec4(mix(min(sourceColor, 1.0), sourceColor * (0.9 * kPaleGreen) + 0.1 * kPaleGreen, vTint), 1.0);
  float reflection = vAmbientReflection;
  if (abs(vReflectionCosine - 0.275) < 0.145) {
    reflection += vWindowWeight * sampleWindow(vReflectionCosine);
  } else if (abs(vReflectionCosine) > 0.59) {
    reflection += vLampWeight * sampleLamps(vReflectionCosine);
  }
  surface = blendOver(surface * vFaceOpacity, vec3(0.93, 0.98, 1.0), min(reflection, 0.85));

  vec2 impactOffset = getImpactOffset(uv);
  if (dot(impactOffset, impactOffset) < kFrostRadius * kFrostRadius)
    surface = blendOver(surface, vec3(0.95, 0.99, 1.0), computeFrost(impactOffset) * vGlassWeight * uFrost);
  return surface;
}

// Adds the inner side face and the edge line to `surface`.
vec4 shadeRim(vec4 surface, float ridgeNoise) {
  float brightness = vInnerBrightness + 0.3 * ridgeNoise;
  vec3 innerColor =
      mix(mix(kDeepGreen, kPaleGreen, smoothstep(0.1, 0.7, brightness)), vec3(1.0), smoothstep(0.6, 1.0, brightness));
  surface =
      blendOver(surface, innerColor, (1.0 - computeCoverage(min(vFarDistances.x, vFarDistances.y))) * vInnerOpacity);
  float line = computeRamp(kLineWidth, 0.25, vEdgeDistance * getMeanSide());
  return blendOver(blendOver(surface, kDeepGreen * 0.5, line * vDarkLine), vec3(1.0), line * vBrightLine);
}

// Returns the color of the shard where the image is opaque.
vec4 shadeShard(vec3 sourceColor, vec2 uv) {
  vec4 surface = shadeFace(sourceColor, uv);
  float flash = vFaceFlash * computeRamp(0.01, -0.004, vEdgeDistance);
  if (vRimDistance >= 0.0) return blendOver(surface, vec3(1.0), flash);

  float ridgeNoise = 0.42 * sin(vRidgePhases.x) * sin(vRidgePhases.y);
  surface = blendOver(shadeRim(surface, ridgeNoise), vec3(1.0), flash);
  float silhouetteDistance = min(min(vSilhouetteDistances.x, vSilhouetteDistances.y), vSilhouetteDistances.z);
  float face = computeCoverage(min(vEdgeDistance * getMeanSide(), silhouetteDistance) + vOverlap);
  vec3 outerColor = min(vOuterColor + 0.12 * ridgeNoise * vGlassWeight, 1.0);
  return surface * face + vec4(outerColor, 1.0) * 0.88 * max(computeCoverage(silhouetteDistance) - face, 0.0);
}

void main() {
  color = vec4(0.0);
  bool isCasterHidden = false;
  // The limit includes antialiasing and `vOverlap`.
  if (vSilhouetteDistances.x * uPixelRatio > -1.2) {
    vec2 uv = projectUv(vSourceUv);
    vec4 source = sampleRefracted(uv);
    color = shadeShard(source.rgb, uv) * source.a;
    // An opaque part of the image hides too much of the shadow for its shape to matter.
    isCasterHidden = source.a > 0.99 && color.a > 0.5;
  }

  if (vShadowOpacity > 0.0) {
    vec3 factors = smoothstep(-1.0, 1.0, vShadowDistances);
    float shadow = factors.x * factors.y * factors.z * vShadowOpacity;
    if (!isCasterHidden && shadow > 0.002) {
      vec2 casterUv = projectUv(vCasterUv);
      shadow *= sampleSource(casterUv).a * computeSourceCoverage(casterUv);
    }
    color.a += (1.0 - color.a) * shadow * (1.0 - 0.7 * color.a);
  }

  color *= vOpacity;
  if (vOutsideDistance > 0.0) color *= computeBleedOpacity(vUv);
}
