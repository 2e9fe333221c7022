// Draws the opacity of the shadow on the wall into the alpha channel of the occlusion map.
uniform float uWallHeight;
uniform float uWallShadowStrength;
in vec2 vUv;
out vec4 color;

void main() {
  float shadow = min(computeOcclusion(vUv, uWallHeight) * uWallShadowStrength, 1.0);
  color = vec4(0.0, 0.0, 0.0, shadow * computeBleedOpacity(vUv));
}
