// The functions that `customVertex` can call, and the one that it defines.
uniform sampler2D uSourceImage;
uniform vec4 uSourceImageUvTransform;
uniform sampler2D uEncodedField;
uniform vec4 uEncodedFieldUvTransform;

// Clamps `uv` to the centers of the image's outermost pixels.
vec2 toTexturePoint(vec4 uvTransform, vec2 uv) {
  return clamp(uv, uHalfPixelSize, 1.0 - uHalfPixelSize) * uvTransform.xy + uvTransform.zw;
}

vec4 sampleAtVertex(sampler2D image, vec4 uvTransform, vec2 uv) {
  vec2 point = toTexturePoint(uvTransform, uv);
  return point == clamp(point, 0.0, 1.0) ? unpremultiplyColor(textureLod(image, point, 0.0)) : vec4(0.0);
}

vec4 getPicture(vec2 uv) { return sampleAtVertex(uSourceImage, uSourceImageUvTransform, uv); }
vec4 getNext(vec2 uv) { return sampleAtVertex(uNext, uNextUvTransform, uv); }

// Decodes the result of RenderContext::render_field.
vec2 getField(vec2 uv) {
  vec2 pixel = toTexturePoint(uEncodedFieldUvTransform, uv) * vec2(textureSize(uEncodedField, 0));
  vec4 bytes = round(255.0 * texelFetch(uEncodedField, ivec2(pixel), 0));
  return (256.0 * bytes.xy + bytes.zw) / 16384.0 - 2.0;
}

vec3 displaceVertex(vec3 position, vec2 uv);
