// A thin white line, which tapers and glows when uGlint is above 0.
uniform vec2 uBladeStart;
uniform vec2 uBladeEnd;
uniform float uGlint;
uniform float uOpacity;
// CSS pixels along and across the line.
in vec2 vPoint;
out vec4 color;

void main() {
  float bladeLength = distance(uBladeStart, uBladeEnd);
  float along = clamp(vPoint.x / max(bladeLength, 1e-6), 0.0, 1.0);
  float lineDistance = length(vec2(vPoint.x - along * bladeLength, vPoint.y));
  float taper = mix(1.0, 0.25 + 1.25 * along, min(uGlint, 1.0));
  float core = clamp((0.8 * taper - lineDistance) * uPixelRatio + 0.5, 0.0, 1.0);
  float halo = max(1.0 - lineDistance / 14.0, 0.0);
  halo *= halo;
  float glow = min(halo * halo * 0.42 * taper * uGlint, 1.0);
  // A bluish glow keeps the white line visible on a white image.
  color = mix(vec4(0.7, 0.86, 1.0, 1.0) * glow, vec4(1.0), core) * uOpacity;
}
