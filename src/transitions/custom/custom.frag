varying vec2 vUv;

void main() {
  // `discard` would leave the derivatives of the transition's fetches undefined along the image's edge.
  float isInside = float(vUv == clamp(vUv, 0.0, 1.0));
  vec4 result = clamp(transition(clamp(vec2(vUv.x, 1.0 - vUv.y), 0.0, 1.0)), 0.0, 1.0) * isInside;
  gl_FragColor = vec4(result.rgb, max(max(result.r, result.g), max(result.b, result.a)));
}
