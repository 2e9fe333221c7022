layout(location = 0) in vec2 aPosition;
layout(location = 1) in vec2 aUv;
layout(location = 2) in vec4 aEdge;
out vec2 vUv;
out vec4 vEdge;

void main() {
  vUv = aUv;
  vEdge = aEdge;
  gl_Position = uvToClip(aPosition);
}
