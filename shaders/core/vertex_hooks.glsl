// The argument of the `void displaceVertex(inout Vertex vertex)` hooks in a surface's vertex shader. Each
// hook adds to `height`.
struct Vertex {
  vec2 uv;
  // A fraction of the image's mean side.
  float height;
};
