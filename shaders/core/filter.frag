// Follows a filter's source, which defines `vec4 applyFilter(vec2 uv)`.
void main() { color = mix(sampleInputImage(vUv), applyFilter(vUv), sampleEffectMask(vUv)); }
