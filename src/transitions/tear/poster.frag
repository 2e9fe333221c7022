// Draws the flat layer: the paper that is still attached, and the next image where the paper has lifted.

// Maps uv to the distance from each strip's fold, which is positive once the point has lifted.
uniform mat3 uUvToLiftedLengths;
// One device pixel, in image sizes.
uniform float uPixelSize;
uniform float uShadow;

void main() {
  Paper paper = samplePaper(vUv);
  vec4 fromColor = sampleFromImage(vUv);
  vec4 toColor = sampleToImage(vUv);
  float blur = kEdgeBlur * sqrt(2.0) * uPixelSize;
  // The middle strip meets a side strip at the nearer tear line.
  vec3 allLengths = uUvToLiftedLengths * vec3(vUv, 1.0);
  vec2 liftedLengths = paper.tearDistances.x < paper.tearDistances.y ? allLengths.xy : allLengths.xz;
  float depth = min(paper.tearDistances.x, paper.tearDistances.y);
  // The flat paper extends slightly past the fold, so that no seam opens there.
  vec2 isLifted = step(2.0 * blur, liftedLengths);
  float uncovered = depth > 0.0 ? isLifted.x : isLifted.y;

  float maxLiftedLength = max(liftedLengths.x, liftedLengths.y);
  if (abs(depth) < 0.99 * kMaxTearDistance && maxLiftedLength > 0.0) {
    uncovered = mix(isLifted.y, isLifted.x, smoothstep(-blur, blur, depth));
    float edgeShadowMask = 1.0 - (depth > 0.0 ? isLifted.y : isLifted.x);
    float edgeShadow = exp(-abs(depth) * 110.0) - exp(-kMaxTearDistance * 110.0);
    toColor.rgb *= 1.0 - edgeShadowMask * uShadow * 0.8 * edgeShadow;
    float tearWeight = smoothstep(0.0, 0.05, maxLiftedLength);
    fromColor = blendPaperCore(fromColor, vUv, abs(depth), paper.coreWidth, tearWeight, blur);
  }
  color = applyWallShadow(mix(fromColor, toColor, uncovered), vUv);
}
