// The paper is torn into three strips: 0 in the middle, and 1 and 2 on either side of it. Lengths are in image sizes.
uniform sampler2D uPaperMap;
uniform vec4 uPaperMapUvTransform;

const vec3 kPaperColor = vec3(0.97, 0.955, 0.925);
// The paper map clamps distances to this.
const float kMaxTearDistance = 0.05;
// The half width of an antialiased edge, per `length(fwidth(point))`.
const float kEdgeBlur = 0.6;

struct Paper {
  // The signed distance to each of the two tear lines, positive inside the middle strip.
  vec2 tearDistances;
  // Paper tears obliquely, which exposes a band of its white core.
  float coreWidth;
  float backFaceBrightness;
};

// The value of each channel of the paper map is `kPaperOffset + kPaperRange * texel`.
const vec4 kPaperOffset = vec4(-kMaxTearDistance, -kMaxTearDistance, 0.0, 0.9);
const vec4 kPaperRange = vec4(2.0 * kMaxTearDistance, 2.0 * kMaxTearDistance, kMaxTearDistance, 0.3);

vec4 encodePaper(Paper paper) {
  return (vec4(paper.tearDistances, paper.coreWidth, paper.backFaceBrightness) - kPaperOffset) / kPaperRange;
}

Paper samplePaper(vec2 uv) {
  vec4 texel = textureLod(uPaperMap, uv * uPaperMapUvTransform.xy + uPaperMapUvTransform.zw, 0.0);
  vec4 values = kPaperOffset + kPaperRange * texel;
  return Paper(values.xy, values.z, values.w);
}

// `depth` is the distance from the edge, and `width` is that of the core at a `tearWeight` of 1.
vec4 blendPaperCore(vec4 sourceColor, vec2 uv, float depth, float width, float tearWeight, float blur) {
  width *= tearWeight;
  if (depth >= width + blur) return sourceColor;
  float coreCoverage = (1.0 - smoothstep(width - blur, width + blur, depth)) * min(tearWeight * 8.0, 1.0);
  float grain = computeValueNoise((uv - 0.5) * getAspectScale() * 330.0);
  vec3 core = kPaperColor * (0.93 + 0.09 * grain - 0.07 * depth / max(width, 1e-4));
  return mix(sourceColor, vec4(core, 1.0) * sourceColor.a, coreCoverage);
}
