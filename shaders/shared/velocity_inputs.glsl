// The inputs of all of the page's shaders, in image sizes per second. It is also valid GLSL ES 1.00.
uniform vec2 pointerVelocity;
uniform vec2 scrollVelocity;
uniform vec2 boxVelocity;
