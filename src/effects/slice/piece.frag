uniform sampler2D uSourceImage;
uniform vec4 uSourceImageUvTransform;
uniform float uOpacity;
// In device pixels.
uniform float uThickness;
in vec2 vUv;
// Signed distances in device pixels to the three nearest edges of the piece, and the light on the first.
in vec4 vEdge;
out vec4 color;

void main() {
  color = sampleImage(uSourceImage, uSourceImageUvTransform, clampToPixelCenters(vUv));
  // An edge that faces away from the light shows a dark side face; one that faces it, a thin highlight.
  color.rgb *= 1.0 + max(1.15 * min(vEdge.w, 0.0), -0.8) * clamp(uThickness - vEdge.x, 0.0, 1.0);
  color.rgb = mix(color.rgb, vec3(color.a), clamp(vEdge.w * 0.5, 0.0, 1.0) * clamp(0.5 + 0.4 * uThickness - vEdge.x, 0.0, 1.0));
  // Coverage is an exponent of the transparency, so two pieces that share a pixel blend with no seam.
  vec3 edgeCoverage = clamp(vEdge.xyz * 0.6 + 0.5, 0.0, 1.0);
  float alpha = clamp(color.a * uOpacity, 0.002, 0.98);
  color *= uOpacity * (1.0 - pow(1.0 - alpha, edgeCoverage.x * edgeCoverage.y * edgeCoverage.z)) / alpha;
}
