uniform sampler2D uFluidOffset;
// Converts an offset in cells to uv.
uniform vec2 uFluidOffsetToUv;

vec4 computeFluidDisplacement(vec2 uv) { return vec4(sampleField(uFluidOffset, uv) * uFluidOffsetToUv, 0.0, 0.0); }

void displaceUv(inout Fragment fragment) {
  vec2 offset = sampleFluidDisplacement(fragment.uv).xy;
  fragment.displacement += offset;
  fragment.field += offset * 2.0;
}
