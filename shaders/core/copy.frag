uniform sampler2D uImage;
uniform vec4 uImageUvTransform;
in vec2 vUv;
out vec4 color;

void main() { color = sampleImage(uImage, uImageUvTransform, vUv); }
