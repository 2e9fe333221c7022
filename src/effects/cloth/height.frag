out vec4 color;

void main() {
  float alpha = sampleImage(uSourceImage, uSourceImageUvTransform, vUv).a;
  color = encodeHeight(vProjected.z, alpha * computeCoverage(sampleWeaveMap()).x);
}
