uniform sampler2D uWaterHeight;
uniform float uWaterHeightScale;

void displaceVertex(inout Vertex vertex) { vertex.height += textureLod(uWaterHeight, vertex.uv, 0.0).x * uWaterHeightScale; }
