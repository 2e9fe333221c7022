// Rounds corners on the gallery canvas. A CSS clip path would cost the compositor two more passes over all of it.
import type { Size } from "../protocol/commands.ts";

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec4 aVertex;
uniform vec2 uSize;
out vec2 vPosition;
void main() {
  vPosition = aVertex.zw;
  gl_Position = vec4(aVertex.xy / uSize * vec2(2, -2) + vec2(-1, 1), 0, 1);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec2 vPosition;
out vec4 color;
void main() {
  float radius = length(vPosition);
  vec2 gradient = vPosition * mat2(dFdx(vPosition), dFdy(vPosition));
  float pixelDistance = (radius - 1.0) * radius / max(length(gradient), 1e-9);
  color = vec4(clamp(pixelDistance + 0.5, 0.0, 1.0));
}`;

export class CornerEraser {
  #uploadedVertices?: readonly number[];
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;
  readonly #sizeLocation: WebGLUniformLocation | null;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #buffer: WebGLBuffer;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ] as const) {
      const shader = gl.createShader(type) as WebGLShader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
    }
    gl.linkProgram(this.#program);
    this.#sizeLocation = gl.getUniformLocation(this.#program, "uSize");
    this.#vertexArray = gl.createVertexArray();
    this.#buffer = gl.createBuffer();
  }

  /** Draws the `cornerVertices` of a `set-gallery`, whose `pixelSize` is `size`. It restores the renderer's GL state. */
  eraseCorners(vertices: readonly number[], size: Size): void {
    const gl = this.#gl;
    const previousProgram = gl.getParameter(gl.CURRENT_PROGRAM);
    const previousVertexArray = gl.getParameter(gl.VERTEX_ARRAY_BINDING);
    const wasBlending = gl.isEnabled(gl.BLEND);
    gl.useProgram(this.#program);
    gl.bindVertexArray(this.#vertexArray);
    if (vertices !== this.#uploadedVertices) this.#uploadVertices(vertices);
    gl.uniform2f(this.#sizeLocation, ...size);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ZERO, gl.ONE_MINUS_SRC_ALPHA);
    gl.drawArrays(gl.TRIANGLES, 0, vertices.length / 4);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    if (!wasBlending) gl.disable(gl.BLEND);
    gl.bindVertexArray(previousVertexArray);
    gl.useProgram(previousProgram);
  }

  #uploadVertices(vertices: readonly number[]): void {
    const gl = this.#gl;
    const previousBuffer = gl.getParameter(gl.ARRAY_BUFFER_BINDING);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
    gl.bindBuffer(gl.ARRAY_BUFFER, previousBuffer);
    this.#uploadedVertices = vertices;
  }
}
