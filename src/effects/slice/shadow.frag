// The soft shadow around a piece. Transparent pixels cast none.
uniform sampler2D uSourceImage;
uniform vec4 uSourceImageUvTransform;
in vec2 vUv;
// x is the proximity to the piece, from 0 to 1, and y is the darkness.
in vec4 vEdge;
out vec4 color;

void main() {
  color = vec4(0.0, 0.0, 0.0, 0.7 * vEdge.x * vEdge.x * vEdge.y * sampleImage(uSourceImage, uSourceImageUvTransform, vUv).a);
}
