// Draws the cloth's occlusion into the red channel of the occlusion map.
uniform float uEffectWeight;
in vec3 vProjected;
out vec4 color;

void main() { color = vec4(computeOcclusion(vProjected.xy, vProjected.z) * uEffectWeight, 0.0, 0.0, 0.0); }
