// The declarations that `make_transition_material` prepends to a transition's fragment shader.
uniform sampler2D uFrom;
uniform vec4 uFromUvTransform;
uniform sampler2D uTo;
uniform vec4 uToUvTransform;
uniform float uProgress;
in vec2 vUv;
out vec4 color;
#define OUTPUT_COLOR color

vec4 sampleFromImage(vec2 uv) { return sampleImage(uFrom, uFromUvTransform, uv); }
vec4 sampleToImage(vec2 uv) { return sampleImage(uTo, uToUvTransform, uv); }

// Returns the distance from `uv` to the farthest image corner, in units of the image's mean side.
float getMaxCornerDistance(vec2 uv) { return length(max(uv, 1.0 - uv) * getAspectScale()); }
