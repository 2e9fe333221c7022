// The peers that Swish is compared with. Each is initialized in `box` as its README describes, and follows the mouse.
import {
  createElement,
  createLoopingVideo,
  IMAGE_URLS,
  loadImage,
  loadScripts,
  startFrameLoop,
} from "./shared.js";

function appendCanvas(box) {
  const [width, height] = [box.clientWidth, box.clientHeight].map((side) => side * devicePixelRatio);
  return box.appendChild(createElement("canvas", { width, height }));
}

const VERTEX_SOURCE = `out vec2 uv;
  void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; gl_Position = vec4(uv * 2.0 - 1.0, 0, 1); }`;
const FRAGMENT_SOURCE = `precision highp float; uniform sampler2D image; uniform float shift; in vec2 uv; out vec4 color;
  void main() { color = texture(image, vec2(uv.x + shift, 1.0 - uv.y)); }`;

/** Draws the minimal WebGL scene, one texture on one triangle. Returns a function that uploads the texture. */
function startTriangle(box) {
  const gl = appendCanvas(box).getContext("webgl2", { antialias: false, depth: false });
  const program = gl.createProgram();
  for (const [stage, source] of [
    [gl.VERTEX_SHADER, VERTEX_SOURCE],
    [gl.FRAGMENT_SHADER, FRAGMENT_SOURCE],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  const shiftLocation = gl.getUniformLocation(program, "shift");
  let mouseX = 0;
  box.addEventListener("pointermove", ({ clientX }) => {
    mouseX = clientX;
  });
  startFrameLoop(() => {
    gl.uniform1f(shiftLocation, mouseX / 20000);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  });
  return (source) => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
}

export const PEERS = {
  async "unmodified image"(box) {
    box.append(await loadImage());
  },

  /** The compositor animates it without script, so it gives the maximum frame rate that can be measured. */
  async "CSS animation"(box) {
    box
      .appendChild(await loadImage())
      .animate({ translate: ["0", "30%"] }, { duration: 3000, iterations: 99 });
  },

  async "one triangle"(box) {
    const image = await loadImage();
    startTriangle(box)(image);
  },

  async "video on one triangle"(box, { videoHeight }) {
    const video = createLoopingVideo(videoHeight);
    await video.play();
    const uploadTexture = startTriangle(box);
    video.requestVideoFrameCallback(function onFrame() {
      uploadTexture(video);
      video.requestVideoFrameCallback(onFrame);
    });
  },

  async "OGL Flowmap"(box) {
    const { Flowmap, Mesh, Program, Renderer, Texture, Triangle } = await import("/prepared/ogl.js");
    const [width, height] = [box.clientWidth, box.clientHeight];
    const renderer = new Renderer({ width, height, dpr: devicePixelRatio });
    const { gl } = renderer;
    box.append(gl.canvas);
    const flowmap = Object.assign(new Flowmap(gl), { aspect: width / height });
    const program = new Program(gl, {
      vertex:
        "attribute vec2 uv, position; varying vec2 p; void main() { p = uv; gl_Position = vec4(position, 0, 1); }",
      fragment: `precision highp float; uniform sampler2D image, flow; varying vec2 p;
        void main() { gl_FragColor = texture2D(image, p - 0.1 * texture2D(flow, p).xy); }`,
      uniforms: {
        image: { value: new Texture(gl, { image: await loadImage() }) },
        flow: flowmap.uniform,
      },
    });
    const scene = new Mesh(gl, { geometry: new Triangle(gl), program });
    box.addEventListener("mousemove", ({ clientX, clientY }) => {
      const [x, y] = [clientX / width, 1 - clientY / height];
      flowmap.velocity.set((x - flowmap.mouse.x) * 30, (flowmap.mouse.y - y) * 30);
      flowmap.mouse.set(x, y);
    });
    startFrameLoop(() => {
      flowmap.update();
      flowmap.velocity.set(0, 0);
      renderer.render({ scene });
    });
  },

  async "jquery.ripples"(box) {
    await Promise.all([
      loadScripts("jquery/dist/jquery.min.js", "jquery.ripples/dist/jquery.ripples-min.js"),
      loadImage(),
    ]);
    box.style.background = `url(${IMAGE_URLS[0]}) center/cover`;
    $(box).ripples();
  },

  async "webgl-fluid"(box) {
    const { default: startFluid } = await import("/node_modules/webgl-fluid/dist/webgl-fluid.mjs");
    startFluid(appendCanvas(box), { BLOOM: false, SUNRAYS: false, IMMEDIATE: false });
    // webgl-fluid adds its mouse listeners after 500 ms.
    await new Promise((resolve) => setTimeout(resolve, 500));
  },

  async "hover-effect"(box) {
    const [{ default: HoverEffect }] = await Promise.all([
      import("/prepared/hover-effect.js"),
      ...IMAGE_URLS.slice(0, 2).map((src) => loadImage(src)),
    ]);
    const [image1, image2] = IMAGE_URLS;
    const imagesRatio = box.clientHeight / box.clientWidth;
    new HoverEffect({ parent: box, image1, image2, displacementImage: image2, imagesRatio, speed: 1 });
  },
};
