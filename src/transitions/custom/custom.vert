attribute vec2 aCorner;
varying vec2 vUv;

void main() {
  vUv = (aCorner - uUvToClip.zw) / uUvToClip.xy;
  gl_Position = vec4(aCorner, 0.0, 1.0);
}
