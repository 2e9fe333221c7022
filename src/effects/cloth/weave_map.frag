// Draws the noise that is fixed to the cloth. Each channel is from 0 to 1:
//   r   the brightness of the threads
//   g   the roughness of a torn edge
//   ba  the deviation of loose threads from the grid
in vec2 vUv;
out vec4 color;

void main() {
  vec2 point = vUv * getAspectScale();
  vec2 threadPosition = point * getThreadDensity();
  color = vec4(
      0.5 * (computeValueNoise(threadPosition * vec2(1.0, 0.09)) + computeValueNoise(threadPosition * vec2(0.09, 1.0))),
      0.6 * computeValueNoise(point * 42.0) + 0.4 * computeValueNoise(point * 130.0),
      computeValueNoise(point * 75.0), computeValueNoise(point * 75.0 + 40.0));
}
