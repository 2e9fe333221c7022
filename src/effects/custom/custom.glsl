void postprocessColor(inout Fragment fragment) {
  vec4 result = clamp(effect(fragment.uv), 0.0, 1.0);
  fragment.color = mix(fragment.color, vec4(result.rgb * result.a, result.a), fragment.mask);
}
