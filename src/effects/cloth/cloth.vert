// Lengths are in image sizes, from the cloth's upper left corner, with z toward the viewer.
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aRestPosition;
layout(location = 3) in vec2 aCutDistanceAndOpacity;
uniform vec2 uClothSize;
uniform float uEyeDistance;
// The projected position in uv, and z.
out vec3 vProjected;
out vec3 vNormal;
// The rest position in uv.
out vec2 vUv;
// The distance to the nearest cut, in widths of its frayed band.
out float vCutDistance;
out float vOpacity;
// 0 throughout a triangle whose coverage is 1 everywhere.
out float vEdgeWeight;

void main() {
  float perspectiveScale = 1.0 / max(1.0 - aPosition.z / uEyeDistance, 0.1);
  vProjected = vec3(0.5 + (aPosition.xy / uClothSize - 0.5) * perspectiveScale, aPosition.z);
  vNormal = aNormal;
  vUv = aRestPosition / uClothSize;
  vCutDistance = aCutDistanceAndOpacity.x;
  vOpacity = aCutDistanceAndOpacity.y;
  vec2 borderDirection = step(0.9999, vUv) - step(vUv, vec2(0.0001));
  bool isInBleed = vProjected.xy != clamp(vProjected.xy, 0.0, 1.0);
  vEdgeWeight = float(borderDirection != vec2(0.0) || isInBleed || vCutDistance < 1.0 || vOpacity < 1.0);
#ifdef REST_POSITION
  // The border moves out by two texels, so that filtering there reads no texel outside the cloth.
  gl_Position = uvToClip(vUv + borderDirection * 4.0 * uHalfPixelSize);
#else
  gl_Position = uvToClip(vProjected.xy);
#endif
}
