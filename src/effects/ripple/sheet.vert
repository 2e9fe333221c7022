// Displaces a flat grid into the rippling sheet. SheetPose::get_height is the same wave, for picking.
layout(location = 0) in vec2 aCorner;
uniform mat4 uProjection;
uniform mat4 uViewWorld;
uniform float uAmplitude;
uniform float uFrequency;
uniform float uPhase;
uniform float uApexRounding;
uniform vec2 uHalfSize;
// Rotates the grid so that its triangles are ordered far to near, which avoids a depth buffer.
uniform vec4 uGridRotation;
out vec2 vUv;
#ifdef GRAY
out float vWaveAngle;
#else
// The change in diffuse light, relative to a level sheet.
out float vDiffuse;
out float vSpecular;
#endif

void main() {
  vec2 unit = mat2(uGridRotation) * aCorner * 1.02;
  vec2 p = unit * uHalfSize;
  vUv = unit * 0.5 + 0.5;
  float radius = sqrt(dot(p, p) + uApexRounding);
  float x = uFrequency * radius + uPhase;
  float height = uAmplitude * sin(x);
  Vertex vertex = Vertex(vUv, 0.0);
  displaceVertexHooks(vertex);
  height += vertex.height * 2.0 * sqrt(uHalfSize.x * uHalfSize.y);
  vec4 viewPosition = uViewWorld * vec4(p.x, height, p.y, 1.0);
  vec4 clip = uProjection * viewPosition;
  // The projection fills the viewport, and the canvas may be larger.
  gl_Position = vec4(clip.xy * uViewportToClip.xy * vec2(0.5, -0.5), clip.zw);

#ifdef GRAY
  vWaveAngle = x;
#else
  vec2 slope = uAmplitude * uFrequency * cos(x) * p / radius;
  // The light is fixed to the sheet, so a level part has exactly the image's colors.
  float facing = dot(slope, vec2(0.55, 0.83)) * inversesqrt(1.0 + dot(slope, slope));
  float diffuse = max(facing, 0.0);
  vDiffuse = 0.4 * facing;
  vSpecular = 2.2 * diffuse * diffuse * diffuse;
#endif
}
