// Draws the image behind the pane.
uniform sampler2D uSourceImage;
uniform vec4 uSourceImageUvTransform;
uniform float uOpacity;
in vec2 vUv;
out vec4 color;

void main() { color = sampleImage(uSourceImage, uSourceImageUvTransform, vUv) * uOpacity; }
