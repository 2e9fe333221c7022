// Draws each strip's occlusion into its own channel of the occlusion map.
in vec3 vProjected;
in vec3 vNormalComponents;
in float vStrip;
out vec4 color;

void main() {
  // The back face is steep enough to shadow itself, so it needs a height bias.
  float occlusion = computeOcclusion(vProjected.xy, vProjected.z + (vNormalComponents.y < 0.0 ? 0.025 : 0.0));
  color = vec4(occlusion * step(abs(vStrip - vec3(0.0, 1.0, 2.0)), vec3(0.5)), 0.0);
}
