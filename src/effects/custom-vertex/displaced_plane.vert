// Projects the plane. Its outermost ring of segments is a margin around the image, which holds the antialiased edge
// and whatever the previous stages have drawn in the bleed.
layout(location = 0) in vec2 aCorner;
uniform float uSegmentCount;
// In uv.
uniform vec2 uBleed;
out vec2 vUv;

vec3 computePlanePosition(vec2 uv) { return displaceVertex(vec3(uv - 0.5, 0.0), uv); }

void main() {
  const float CAMERA_Z = 2.0;
  const float EDGE_MARGIN = 0.02;
  vec2 cell = round((aCorner * 0.5 + 0.5) * uSegmentCount) - 1.0;
  vec2 innerCell = clamp(cell, 0.0, uSegmentCount - 2.0);
  // An undisplaced vertex lies on a pixel corner, where rasterization does not round it.
  vec2 pixelCount = round(uImageSize * uPixelRatio);
  vec2 uv = round(innerCell / (uSegmentCount - 2.0) * pixelCount) / pixelCount;
  vec2 margin = (cell - innerCell) * ceil((uBleed + EDGE_MARGIN) * pixelCount) / pixelCount;
  vUv = uv + margin;

  vec3 position = computePlanePosition(uv);
  // The margin is extrapolated, because the page's function may be undefined outside the image.
  if (cell != innerCell) {
    float reach = max(1.0, max(abs(margin.x), abs(margin.y)));
    position += reach * (position - computePlanePosition(uv - margin / reach));
  }
  float w = 1.0 - position.z / CAMERA_Z;
  gl_Position = vec4(uvToClip(vec2(0.5)).xy * w + position.xy * uUvToClip.xy, 0.0, w);
}
