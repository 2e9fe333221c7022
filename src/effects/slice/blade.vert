// x is 0 or 1 along the blade, and y is -1 or 1 across it.
layout(location = 0) in vec2 aCorner;
uniform vec2 uBladeStart;
uniform vec2 uBladeEnd;
uniform vec2 uExtent;
uniform float uInViewport;
out vec2 vPoint;

void main() {
  const float margin = 14.0;
  vec2 delta = uBladeEnd - uBladeStart;
  vec2 along = delta / max(length(delta), 1e-6);
  vPoint = vec2(mix(-margin, length(delta) + margin, aCorner.x), margin * aCorner.y);
  vec2 point = (uBladeStart + along * vPoint.x + vec2(-along.y, along.x) * vPoint.y) / uExtent;
  gl_Position = uInViewport > 0.0 ? viewportToClip(point) : uvToClip(point);
}
