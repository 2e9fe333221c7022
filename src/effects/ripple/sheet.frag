uniform sampler2D uSourceImage;
uniform vec4 uSourceImageUvTransform;
in vec2 vUv;
#ifdef GRAY
in float vWaveAngle;
#else
in float vDiffuse;
in float vSpecular;
#endif
out vec4 color;

void main() {
#ifdef GRAY
  color = vec4(vec3(0.5 - 0.5 * cos(vWaveAngle)), 1.0);
#else
  color = sampleImage(uSourceImage, uSourceImageUvTransform, clampToPixelCenters(vUv));
  // Shadows increase the saturation, where a multiplication alone would turn colors gray.
  vec3 light = 1.0 + vDiffuse + min(vDiffuse, 0.0) * (color.a - 1.3 * color.rgb);
  color.rgb = clamp(color.rgb * (light + vSpecular) + 0.3 * vSpecular * color.a, 0.0, color.a);
#endif
  // The grid extends past the image, so that the edge is anti-aliased without multisampling.
  vec2 inside = clamp(min(vUv, 1.0 - vUv) / max(fwidth(vUv), 1e-7) + 0.5, 0.0, 1.0);
  color *= inside.x * inside.y;
}
