// Averages the four tap rotations of `computeOcclusion`, with the weights 1, 2, 1 along each axis.
uniform sampler2D uOcclusionMap;
out vec4 color;

void main() {
  vec2 texelSize = 1.0 / vec2(textureSize(uOcclusionMap, 0));
  vec4 corners = (gl_FragCoord.xyxy + vec4(-0.5, -0.5, 0.5, 0.5)) * texelSize.xyxy;
  color = 0.25 * (textureLod(uOcclusionMap, corners.xy, 0.0) + textureLod(uOcclusionMap, corners.zy, 0.0) +
                  textureLod(uOcclusionMap, corners.xw, 0.0) + textureLod(uOcclusionMap, corners.zw, 0.0));
}
