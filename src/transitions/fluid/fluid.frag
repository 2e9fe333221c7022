// The ink is a growing disc in the fluid's material coordinates. Advection stretches its outline into
// filaments that are much finer than the cells.
uniform sampler2D uFlowOffset;
uniform vec2 uOrigin;
uniform float uStrength;

// Returns the offset in xy, and in z the radius at which the ink reaches `uv`.
vec3 traceInk(vec2 uv) {
  vec2 offset = sampleField(uFlowOffset, uv) / vec2(textureSize(uFlowOffset, 0));
  vec2 source = uv - offset;
  vec2 p = source * getAspectScale();
  float noise = computeSineNoise(p * 6.0) + 0.3 * computeSineNoise(p * 17.0 + 3.0);
  float arrival = length((source - uOrigin) * getAspectScale()) / getMaxCornerDistance(uOrigin);
  return vec3(offset, arrival * (1.0 + 0.16 * noise));
}

// Returns the offset in xy, the distance inside the ink in z, and the gradient of that distance in w.
vec4 computeInk(vec2 uv) {
  vec3 ink = traceInk(uv);
#ifdef DRAWS_MAP
  // A derivative is shared by neighboring texels, which magnification would show as blocks.
  vec2 neighborUv = uv + 2.0 * uHalfPixelSize;
  float change = abs(traceInk(vec2(neighborUv.x, uv.y)).z - ink.z) + abs(traceInk(vec2(uv.x, neighborUv.y)).z - ink.z);
#else
  float change = fwidth(ink.z);
#endif
  float inkRadius = 0.2 * (1.0 - exp(-7.0 * uProgress)) + uProgress * (0.2 + 0.87 * uProgress * uProgress * uProgress) - 0.015;
  return vec4(ink.xy, inkRadius - ink.z, change * getMeanSide() * uPixelRatio);
}

void main() {
  vec4 ink = sampleInk(vUv);
  vec2 offset = ink.xy;
  float inkDepth = ink.z;

  // The flow displaces the outgoing image increasingly, and the incoming image decreasingly.
  float remaining = 1.0 - uProgress;
  vec4 fromColor = sampleFromImage(vUv - offset * uStrength * 0.4 * smoothstep(-0.55, 0.05, inkDepth));
  vec4 toColor = sampleToImage(vUv - offset * uStrength * 0.6 * remaining * remaining * (1.0 - smoothstep(-0.05, 0.75, inkDepth)));

  float edge = max(ink.w / (getMeanSide() * uPixelRatio), 1e-5);
  float coverage = smoothstep(-edge, edge, inkDepth);
  // Translucent bands precede the ink. They are most opaque where the flow has stretched them.
  float stretched = smoothstep(1.2, 3.5, ink.w * getMaxCornerDistance(uOrigin));
  float fadeIn = smoothstep(0.0, 0.2, uProgress);
  float innerBand = smoothstep(-edge, edge, inkDepth + 0.05 * fadeIn) * (1.0 - smoothstep(-0.06, 0.01, inkDepth));
  float outerBand = smoothstep(-edge, edge, inkDepth + 0.13 * fadeIn) * (1.0 - smoothstep(-0.14, -0.05, inkDepth));
  coverage += (1.0 - coverage) * stretched * min(0.75 * innerBand + 0.55 * outerBand, 1.0) * fadeIn;
  float shadow = smoothstep(-0.08, 0.0, inkDepth) * fadeIn;
  fromColor.rgb *= 1.0 - 0.25 * shadow * shadow;
  color = mix(fromColor, toColor, coverage);
}
