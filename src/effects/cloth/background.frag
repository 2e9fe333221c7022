// Draws the image behind the cloth, with the cloth's shadow on it.
uniform sampler2D uBackground;
uniform vec4 uBackgroundUvTransform;
uniform float uEffectWeight;
in vec2 vUv;
out vec4 color;

void main() {
  vec2 inside = step(abs(vUv - 0.5), vec2(0.5));
  vec4 background = sampleImage(uBackground, uBackgroundUvTransform, vUv) * (inside.x * inside.y);
  color = applyWallShadow(background, vUv) * uEffectWeight;
}
