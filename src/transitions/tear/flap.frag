// Draws the lifted paper, or its height map if HEIGHT_MAP is defined.
uniform sampler2D uFrom;
uniform vec4 uFromUvTransform;
uniform float uPixelSize;
uniform float uShadow;
in vec3 vProjected;
in vec3 vNormalComponents;
in vec2 vUv;
in float vTearWeight;
in float vOpacity;
in float vStrip;
out vec4 color;

// Returns the component of `values` for this triangle's strip.
float selectStripValue(vec3 values) { return vStrip < 0.5 ? values.x : vStrip < 1.5 ? values.y : values.z; }

void main() {
  Paper paper = samplePaper(vUv);
  vec4 sourceColor = sampleImage(uFrom, uFromUvTransform, vUv);
  // `smoothstep` needs two distinct edges, and coverage must reach 0 before the paper map clamps.
  float blur = clamp(kEdgeBlur * length(fwidth(vUv) * getAspectScale()), 1e-6, 0.99 * kMaxTearDistance);
  float depth = selectStripValue(vec3(min(paper.tearDistances.x, paper.tearDistances.y), -paper.tearDistances));
  vec2 inside = min(vUv, 1.0 - vUv) * getAspectScale();
  float edgeDistance = min(depth, min(inside.x, inside.y));
  if (edgeDistance <= -blur) discard;
  float coverage = smoothstep(-blur, blur, edgeDistance) * sourceColor.a;
  coverage *= vOpacity * computeBleedOpacity(vProjected.xy);
#ifdef HEIGHT_MAP
  color = encodeHeight(vProjected.z, coverage);
#else
  // Fading out the last pixel of the curl antialiases its silhouette.
  coverage *= min(0.04 * vNormalComponents.y * vNormalComponents.y / uPixelSize, 1.0);
  vec4 opaqueColor = vec4(unpremultiplyColor(sourceColor).rgb, 1.0);
  vec3 albedo = blendPaperCore(opaqueColor, vUv, depth, paper.coreWidth, vTearWeight, blur).rgb;
  float diffuse = vNormalComponents.x;
  if (isBackFacing()) {
    // The back face is wrinkled and shows the image faintly.
    albedo = kPaperColor * mix(vec3(1.0), albedo, 0.13) * paper.backFaceBrightness;
    diffuse = -diffuse;
  }
  float brightness =
      1.0 + 0.3 * (diffuse - kLightDirection.z) - 0.6 * pow(max(1.0 - abs(vNormalComponents.z), 0.0), 1.6);
  brightness *= 1.0 - selectStripValue(sampleOcclusion(vUv)) * uShadow * 1.3;
  color = vec4(min(albedo * brightness, 1.0), 1.0) * coverage;
#endif
}
