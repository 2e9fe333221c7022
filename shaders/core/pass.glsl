// The declarations that `make_pass_material` prepends to a pass's fragment shader, after mask.glsl.
uniform sampler2D uInput;
uniform vec4 uInputUvTransform;
in vec2 vUv;
out vec4 color;
#define OUTPUT_COLOR color

vec4 sampleInputImage(vec2 uv) { return sampleImage(uInput, uInputUvTransform, uv); }
