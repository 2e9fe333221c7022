uniform sampler2D uSourceImage;
uniform vec4 uSourceImageUvTransform;
// In uv.
uniform vec2 uBleed;
in vec2 vUv;
out vec4 outColor;

// Unlike `sampleImage`, it antialiases the edge over one pixel of the screen, whatever the plane's scale.
void main() {
  vec2 scale = uSourceImageUvTransform.xy;
  vec2 point = vUv * scale + uSourceImageUvTransform.zw;
  vec2 edgeDistance = min(min(vUv, 1.0 - vUv) + uBleed, min(point, 1.0 - point) / scale);
  vec2 pixelWidth = sqrt(dFdx(vUv) * dFdx(vUv) + dFdy(vUv) * dFdy(vUv));
  vec2 coverage = clamp(edgeDistance / max(pixelWidth, 1e-9) + 0.5, 0.0, 1.0);
  outColor = texture(uSourceImage, point, -0.5) * coverage.x * coverage.y;
}
