// The inputs that `ShaderEffect` gives the page's GLSL. Its colors are not premultiplied.
uniform vec2 resolution;
uniform vec2 pointer;
uniform float hover;
uniform float time;
uniform sampler2D uNext;
uniform vec4 uNextUvTransform;
