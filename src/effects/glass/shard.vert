// A shard is a prism: its far face is its near face translated by `thickness`, and the side faces lie between them.
//
// An instance is part of a ribbon along one arc of the near face's medial axis. On each side of the arc, its columns are
// perpendicular to the nearest edge. Whatever varies slowly is computed here.
uniform float uCrackRadius;
uniform float uCrackVisibility;
uniform float uGlint;
uniform float uShadow;

layout(location = 0) in vec3 aColumnRowAndSide;
// These are the members of ShardBatch::Instance.
layout(location = 1) in vec3 aStartNode;
layout(location = 2) in vec2 aStartThirdNormal;
layout(location = 3) in vec3 aEndNode;
layout(location = 4) in vec2 aEndThirdNormal;
layout(location = 5) in vec4 aEdgeNormals;
layout(location = 6) in vec2 aFirstSegmentAndCount;
layout(location = 7) in mat3 aSourceTransform;
layout(location = 10) in vec3 aNormal;
layout(location = 11) in vec4 aThicknessAndTilt;
layout(location = 12) in vec4 aOpacityDetachmentGlassAndHeight;

struct Shard {
  vec2 thickness, tilt;
  float detachment, isGlass, shadowHeight;
};

// A point of a ribbon, before the jitter displaces it. x of each pair is for the nearest edge, and y for the edge across
// the arc. The columns of `normals` are their inward normals.
struct RibbonPoint {
  vec2 position, distances;
  mat2 normals;
};

const vec2 kShadowDirection = vec2(0.45, 0.9);

vec3 mapToSource(vec2 position) { return aSourceTransform * vec3(position, 1.0); }

vec2 getSourceUv(vec2 position) { return clamp(projectUv(mapToSource(position)), -1.0, 2.0); }

// Returns the displacement that makes a crack irregular. It depends only on the position in the image, so adjacent
// shards still fit. `uvDx` and `uvDy` are the derivatives of `uv` per pixel.
vec2 computeEdgeJitter(vec2 uv, vec2 uvDx, vec2 uvDy) {
  vec2 inset = min(uv, 1.0 - uv);
  vec2 impactOffset = getImpactOffset(uv);
  vec2 jitter = vec2(computeValueNoise(impactOffset * 4.6 + 3.0), computeValueNoise(impactOffset * 4.6 - 11.0)) - 0.5 +
                0.07 * (computeValueNoise(impactOffset * 31.0) - 0.5);
  jitter *= 0.012 * smoothstep(0.0, 0.1, min(inset.x, inset.y)) / getAspectScale();
  float jacobian = uvDx.x * uvDy.y - uvDx.y * uvDy.x;
  vec2 pixelJitter = vec2(jitter.x * uvDy.y - jitter.y * uvDy.x, jitter.y * uvDx.x - jitter.x * uvDx.y);
  float limit = 0.006 * getMeanSide();
  return clamp(pixelJitter * sign(jacobian) / max(abs(jacobian), 1e-12), -limit, limit);
}

void outputFace(Shard shard, RibbonPoint point, float glassWeight) {
  // Each shard refracts the image by its own tilt, and more strongly along its edges.
  vRefraction = glassWeight * 0.01 * shard.tilt / getAspectScale();
  vBevelRefraction = glassWeight * 0.006 * point.normals[0] / getAspectScale();
  vEdgeDistance = point.distances.x / getMeanSide();
  vGlassWeight = glassWeight;

  // A detached shard is translucent, and its back face shows the image faint and tinted green.
  float isBackFace = step(aNormal.z, 0.0);
  float grazing = 1.0 - abs(aNormal.z);
  vBrightness = 1.0 + glassWeight * 0.13 * shard.tilt.y - grazing * 0.25;
  vTint = glassWeight * max(isBackFace, 0.5 * grazing);
  vFaceOpacity = 1.0 - glassWeight * shard.detachment * (0.14 + 0.3 * max(isBackFace, grazing));

  vec3 normal = normalize(aNormal * (1.0 - 2.0 * isBackFace) + vec3(shard.tilt * 0.085, 0.0));
  vec3 direction = reflect(normalize(vec3((vUv - 0.5) * getAspectScale(), -1.0)), normal);
  vReflectionCosine = dot(direction.xy, kLightDirection);
  vWindowWeight = (0.75 + 0.4 * shard.detachment) * uGlint * glassWeight;
  vLampWeight = vWindowWeight * smoothstep(-0.5, 0.2, direction.z);
  vAmbientReflection =
      vWindowWeight * sampleCeiling(vReflectionCosine) + 0.2 * grazing * grazing * grazing * uGlint * glassWeight;
}

// The silhouette is the near face, swept to the far face.
void outputSilhouette(Shard shard, RibbonPoint point) {
  vec2 sweep = shard.thickness * shard.detachment * point.normals;
  vec2 distances = point.distances - min(sweep, 0.0);
  // If only one of the two edges moves outward, their miter is long. A line through the far corner trims it.
  vec2 weights = abs(sweep.yx);
  float trimDistance = dot(point.distances, weights) / max(length(point.normals * weights), 1e-3) +
                       2.0 * (sweep.x < 0.0 ? distances.x : distances.y);
  vSilhouetteDistances = vec3(distances, sweep.x * sweep.y < -1e-3 ? trimDistance : distances.x);
  // Shards in the pane overlap, so that no gap shows between them.
  vOverlap = (1.0 - shard.detachment) * 0.7 / uPixelRatio;
}

void outputRim(Shard shard, RibbonPoint point, vec2 noisePoint, float crackVisibility) {
  // A crack twists along its length, so its side face varies in width and brightness.
  float twist = computeValueNoise(noisePoint * 9.0 + shard.tilt * 40.0);
  float glintNoise = computeValueNoise(noisePoint * 19.0 - shard.tilt * 17.0);
  vRidgePhases = noisePoint * mat2(230.0, 90.0, -70.0, 170.0) + 7.0 * vec2(glintNoise, twist);
  vec2 twistOffset = shard.tilt * (0.3 + 3.6 * twist * twist) * sqrt(getMeanSide()) * 0.1 * shard.isGlass;
  vec2 sideWidths = mix(twistOffset, shard.thickness, 0.4 + 0.6 * shard.detachment) * point.normals;
  vFarDistances = point.distances - sideWidths;
  vRimDistance = min(min(vFarDistances.x, vFarDistances.y) - 0.5 / uPixelRatio, point.distances.x - kLineWidth);

  // Seen through the glass, a side face reflects the environment like a mirror.
  vec2 lightCosines = -kLightDirection * point.normals;
  float lightCosine = lightCosines.x;
  vInnerBrightness = 0.36 + 0.25 * (sideWidths.x > 0.0 ? lightCosine : lightCosines.y) + 0.75 * glintNoise;
  vInnerOpacity = crackVisibility * shard.isGlass * mix(0.8, 0.55, shard.detachment);

  // A bright line on edges that face the light and a dark one on the others keep edges visible on any background.
  vDarkLine = crackVisibility * computeRamp(0.2, -0.5, lightCosine) * mix(0.3, 0.5, shard.isGlass);
  vBrightLine =
      crackVisibility * computeRamp(-0.4, 0.5, lightCosine) * mix(0.5, 0.2 + 1.1 * glintNoise, shard.isGlass) * uGlint;

  // An edge glints as it rotates, and the glint extends onto the face.
  float flash = pow(max(0.5 + 0.5 * sin(4.0 * lightCosine + 7.0 * aNormal.z + 9.0 * twist), 0.0), 4.0) * uGlint *
                shard.isGlass;
  vFaceFlash = 0.6 * flash * glintNoise * shard.detachment;
  vec3 glassColor = mix(vec3(0.07, 0.28, 0.28), kPaleGreen, clamp(0.25 * lightCosine + 0.8 * twist, 0.0, 1.0));
  vOuterColor = mix(mix(vec3(0.72 + 0.2 * lightCosine), glassColor, shard.isGlass), vec3(1.0), min(flash, 1.0));
}

// Returns the distance to the shadow of a node's third edge, in blur radii.
float getThirdShadowDistance(vec3 node, vec2 normal, vec2 position, float blurRadius) {
  return (dot(position - node.xy, normal) + node.z) / blurRadius - dot(kShadowDirection, normal);
}

void outputShadow(Shard shard, RibbonPoint point, float arcFraction) {
  float blurRadius = max(shard.shadowHeight, 0.01);
  float startDistance = getThirdShadowDistance(aStartNode, aStartThirdNormal, point.position, blurRadius);
  float endDistance = getThirdShadowDistance(aEndNode, aEndThirdNormal, point.position, blurRadius);
  // A leaf has no third edge. The shadow of an acute corner would extend beyond it, and so fades out there.
  if (aStartNode.z < 0.0) {
    float leafDistance = dot(point.position - aStartNode.xy, aStartThirdNormal) / blurRadius - 1.0;
    startDistance = mix(leafDistance, endDistance, smoothstep(0.3, 0.5, dot(aStartThirdNormal, aEdgeNormals.xy)));
  }
  vShadowDistances = vec3(point.distances / blurRadius - kShadowDirection * point.normals,
                          mix(startDistance, endDistance, arcFraction));
  vShadowOpacity = uShadow * shard.detachment * mix(0.8, 0.5, shard.isGlass);
}

// Returns the distance from the edge to the vertex's row. Row 0 is outside the silhouette and the shadow. Row 1 is near
// the edge, so that the jitter is accurate there. Row 2 is on the arc.
float getRowDistance(Shard shard, vec2 normal) {
  float sideWidth = dot(shard.thickness, normal);
  if (aColumnRowAndSide.y == 1.0) return 2.0 * kLineWidth + max(sideWidth, 0.0);
  float silhouette = min(sideWidth, 0.0) * shard.detachment - (1.2 - 0.7 * shard.detachment) / uPixelRatio;
  return min(silhouette, (dot(kShadowDirection, normal) - 0.92) * shard.shadowHeight);
}

void main() {
  vec4 scalars = aOpacityDetachmentGlassAndHeight;
  Shard shard = Shard(aThicknessAndTilt.xy, aThicknessAndTilt.zw, scalars.y, scalars.z, scalars.w);
  vOpacity = scalars.x;

  // Ribbons that meet must compute identical positions, and `mix` need not be exact at 1.
  float segment = aFirstSegmentAndCount.x + aColumnRowAndSide.x;
  float arcFraction = min(segment / aFirstSegmentAndCount.y, 1.0);
  vec3 center = segment < aFirstSegmentAndCount.y ? mix(aStartNode, aEndNode, arcFraction) : aEndNode;
  mat2 normals = mat2(aColumnRowAndSide.z == 0.0 ? aEdgeNormals : aEdgeNormals.zwxy);
  float offset = aColumnRowAndSide.y == 2.0 ? 0.0 : min(getRowDistance(shard, normals[0]) - center.z, 0.0);
  RibbonPoint point =
      RibbonPoint(center.xy + normals[0] * offset, center.z + offset * normals[0] * normals, normals);

  // A vertex outside the face has the jitter of the edge, because the source uv may be degenerate beyond it.
  float edgeOffset = -max(center.z, 0.0);
  vec2 anchor = center.xy + normals[0] * max(offset, edgeOffset);
  vec2 uv = getSourceUv(anchor);
  vec2 uvDx = getSourceUv(anchor + vec2(1.0, 0.0)) - uv;
  vec2 uvDy = getSourceUv(anchor + vec2(0.0, 1.0)) - uv;
  float faceOnWeight = smoothstep(0.1, 0.5, abs(aNormal.z));
  vec2 position = point.position + computeEdgeJitter(uv, uvDx, uvDy) * shard.isGlass * faceOnWeight;
  vUv = position / uImageSize;
  vOutsideDistance = max(abs(vUv.x - 0.5), abs(vUv.y - 0.5)) - 0.5;
  gl_Position = uvToClip(vUv);

  vSourceUv = mapToSource(position);
  vCasterUv = mapToSource(position - kShadowDirection * shard.shadowHeight);
  // The bias is that of `sampleImage`.
  vec2 texelsPerUv = vec2(textureSize(uSourceImage, 0)) * uSourceImageUvTransform.xy / uPixelRatio;
  vMipLevel = log2(max(max(length(uvDx * texelsPerUv), length(uvDy * texelsPerUv)), 1.0)) - 0.75;

  float crackVisibility =
      uCrackVisibility * smoothstep(0.0, 0.05, uCrackRadius * (1.0 + 0.2 * shard.tilt.x) - length(getImpactOffset(uv)));
  outputFace(shard, point, crackVisibility * shard.isGlass);
  outputSilhouette(shard, point);
  // The source uv of an edge-on shard is degenerate, so its noise uses the screen position.
  vec2 edgePosition = center.xy + normals[0] * edgeOffset;
  outputRim(shard, point, faceOnWeight > 0.4 ? getImpactOffset(getSourceUv(edgePosition)) : edgePosition / getMeanSide(),
            crackVisibility);
  outputShadow(shard, point, arcFraction);
}
