// Bends one `FlapBand`. Points are in image sizes from the image's center.

// x runs from -1 to 1 along the fold. y is 0 in the band's first row, and 1 in its second.
layout(location = 0) in vec2 aGrid;
// Each row's distance from the fold, and its range along the fold.
layout(location = 1) in vec3 aFirstRow;
layout(location = 2) in vec3 aSecondRow;
layout(location = 3) in vec2 aDirection;
layout(location = 4) in vec3 aFoldOpacityAndStrip;
uniform float uNoiseSeed;
// The projected position in uv, and the height.
out vec3 vProjected;
// The front face's normal, along the directions to the light and to the eye, and along z.
out vec3 vNormalComponents;
// The rest position in uv.
out vec2 vUv;
out float vTearWeight;
out float vOpacity;
// The strip's index, which is constant in each triangle. A `flat` varying has lost contexts on Apple GPUs.
out float vStrip;

// Returns the offset past the fold and the height of the point `arcLength` from the fold and `across` along it.
vec2 computeCurl(float arcLength, float across, float seed) {
  float radius = 0.075 + 0.035 * sin(across * 3.0 + seed);
  float foldAngle = min(arcLength / radius, 2.2);
  // After the tight bend at the fold, the paper follows a wide arc and buckles slightly.
  const float kArcRadius = 0.55;
  float remainingLength = arcLength - foldAngle * radius;
  float arcAngle = min(foldAngle + remainingLength / kArcRadius, 3.3);
  float straightLength = remainingLength - (arcAngle - foldAngle) * kArcRadius;
  float buckle = sin(across * 15.0 + remainingLength * 5.0 + seed) * 0.026 * (1.0 - exp(-remainingLength * 5.0));
  return radius * vec2(-sin(foldAngle), 1.0 - cos(foldAngle)) +
         kArcRadius * vec2(sin(foldAngle) - sin(arcAngle), cos(foldAngle) - cos(arcAngle)) +
         vec2(straightLength, buckle);
}

void main() {
  float foldPosition = aFoldOpacityAndStrip.x;
  vOpacity = aFoldOpacityAndStrip.y;
  vStrip = aFoldOpacityAndStrip.z;
  vec3 row = aGrid.y == 0.0 ? aFirstRow : aSecondRow;
  vec2 side = vec2(-aDirection.y, aDirection.x);
  // The columns outside the row's range collapse, and the others stay where they are in every frame.
  float across = clamp(aGrid.x * 0.51 * dot(abs(side), getAspectScale()), row.y, row.z);
  float arcLength = row.x;
  vUv = 0.5 + (aDirection * (foldPosition - arcLength) + side * across) / getAspectScale();
  vTearWeight = smoothstep(0.0, 0.05, arcLength);

  const float kStep = 0.002;
  float seed = uNoiseSeed + vStrip * 2.0;
  vec2 position = computeCurl(arcLength, across, seed);
  vec2 alongDelta = computeCurl(arcLength + kStep, across, seed) - position;
  vec2 acrossDelta = computeCurl(arcLength, across + kStep, seed) - position;
  vec3 normal = normalize(cross(vec3(side * kStep + aDirection * acrossDelta.x, acrossDelta.y),
                                vec3(aDirection * alongDelta.x, alongDelta.y)));
  float eyeDistance = 1.1 * (getAspectScale().x + getAspectScale().y);
  vec2 projected = (aDirection * (foldPosition + position.x) + side * across) / (1.0 - position.y / eyeDistance);
  vProjected = vec3(0.5 + projected / getAspectScale(), position.y);
  vNormalComponents =
      vec3(dot(normal, kLightDirection), dot(normal, normalize(vec3(-projected, eyeDistance))), normal.z);
#ifdef REST_POSITION
  // The fold moves out by three texels, so that filtering there reads no texel outside the flap.
  gl_Position = uvToClip(vUv + float(arcLength == 0.0) * aDirection * 6.0 * uHalfPixelSize);
#else
  gl_Position = uvToClip(vProjected.xy);
#endif
}
