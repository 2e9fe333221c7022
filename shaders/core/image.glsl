// Prepended to every fragment shader, after common.glsl.

// Clamps `uv` to the centers of the outermost pixels, where `sampleImage` has full coverage.
vec2 clampToPixelCenters(vec2 uv) { return clamp(uv, uHalfPixelSize, 1.0 - uHalfPixelSize); }

// Samples an image with an antialiased edge. The result is transparent outside the texture.
vec4 sampleImage(sampler2D image, vec4 uvTransform, vec2 uv, float mipmapBias) {
  // Mirrored addressing gives a displaced border image detail, where clamping would produce streaks.
  if (uHasBleed == 0.0) uv = clampToPixelCenters(1.0 - abs(1.0 - mod(uv, 2.0)));
  vec2 point = uv * uvTransform.xy + uvTransform.zw;
  vec2 coverage = clamp(min(point, 1.0 - point) / (uvTransform.xy * uHalfPixelSize) * 0.5 + 0.5, 0.0, 1.0);
  return texture(image, point, mipmapBias) * coverage.x * coverage.y;
}

// The negative mipmap bias keeps the image sharp until minification would cause aliasing.
vec4 sampleImage(sampler2D image, vec4 uvTransform, vec2 uv) {
  return sampleImage(image, uvTransform, uv, -0.75);
}
