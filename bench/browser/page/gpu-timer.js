// Measures GPU time by drawing frames back to back and waiting once, because WebGL's timer queries are unreliable.
// It is an init script: it must replace the worker, the clock and `requestAnimationFrame` before a subject loads.
(() => {
  const FRAME_MS = 1000 / 60;
  const DRAW_METHODS = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"];
  const readRealTime = performance.now.bind(performance);
  const requestRealFrame = requestAnimationFrame.bind(window);
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const frameCallbacks = [];
  /** The virtual time, which is undefined until `start`. */
  let timeMs;
  let lastContext;
  let drawCount = 0;
  /** While it is an array, every draw call is timed separately and appended to it. */
  let profile;

  function waitForGpu() {
    const gl = lastContext;
    if (!gl) return;
    const framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  }

  /** Identifies a draw call by the size of its target, and by the last uniforms that its fragment shader declares. */
  function describeDraw(gl) {
    const source = gl
      .getAttachedShaders(gl.getParameter(gl.CURRENT_PROGRAM))
      .filter((shader) => gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.FRAGMENT_SHADER)
      .map((shader) => gl.getShaderSource(shader))[0];
    const uniformNames = [...source.matchAll(/uniform \w+ (\w+)/g)].map(([, name]) => name);
    return `${gl.getParameter(gl.VIEWPORT).slice(2).join(" x ")}: ${uniformNames.slice(-3).join(", ")}`;
  }

  function timeCall(call) {
    const REPEAT_COUNT = 8;
    const timeRepeats = (count) => {
      const startMs = readRealTime();
      for (let i = 0; i < count; i++) call();
      waitForGpu();
      return readRealTime() - startMs;
    };
    waitForGpu();
    // The difference excludes the latency of the wait.
    const singleMs = timeRepeats(1);
    return (timeRepeats(REPEAT_COUNT + 1) - singleMs) / REPEAT_COUNT;
  }

  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const name of [...DRAW_METHODS, "generateMipmap"].filter((method) => method in prototype)) {
      const original = prototype[name];
      prototype[name] = function (...values) {
        const call = () => original.apply(this, values);
        lastContext = this;
        drawCount++;
        if (!profile) return call();
        profile.push({ name: DRAW_METHODS.includes(name) ? describeDraw(this) : name, ms: timeCall(call) });
      };
    }
  }
  window.Worker = undefined;
  Math.random = () => 0.4;
  performance.now = () => timeMs ?? readRealTime();
  window.requestAnimationFrame = (callback) =>
    timeMs === undefined ? requestRealFrame(callback) : frameCallbacks.push(callback);

  let wasPressed = false;
  function dispatchPointer({ x, y, isPressed = false }) {
    const bounds = (document.querySelector("main") ?? document.body).getBoundingClientRect();
    const init = { clientX: x * bounds.width, clientY: y * bounds.height, buttons: Number(isPressed) };
    const phase = isPressed === wasPressed ? "move" : isPressed ? "down" : "up";
    wasPressed = isPressed;
    for (const type of [`pointer${phase}`, `mouse${phase}`]) {
      const event = new PointerEvent(type, {
        ...init,
        pointerId: 1,
        pointerType: "mouse",
        isPrimary: true,
        bubbles: true,
      });
      Object.defineProperty(event, "timeStamp", { value: timeMs });
      document.elementFromPoint(init.clientX, init.clientY).dispatchEvent(event);
    }
  }

  async function drawFrame(pointer) {
    if (pointer) dispatchPointer(pointer);
    // Commands reach the engine through a few microtasks.
    for (let i = 0; i < 5; i++) await undefined;
    timeMs += FRAME_MS;
    for (const callback of frameCallbacks.splice(0)) callback(timeMs);
    // As a presentation does, this starts the GPU while the CPU simulates the next frame.
    lastContext?.flush();
  }

  window.gpuTimer = {
    /** Stops the clock. Afterwards, only `timeFrames` and `profileFrame` advance it. */
    async start() {
      timeMs = readRealTime();
      await new Promise((resolve) => requestRealFrame(() => requestRealFrame(resolve)));
    },

    /** Draws one frame for each of `pointers`. Returns the mean ms of those that drew anything. */
    async timeFrames(pointers) {
      await sleep(30);
      waitForGpu();
      const startMs = readRealTime();
      let frameCount = 0;
      for (const pointer of pointers) {
        const previousDrawCount = drawCount;
        await drawFrame(pointer);
        if (drawCount > previousDrawCount) frameCount++;
      }
      waitForGpu();
      return (readRealTime() - startMs) / frameCount;
    },

    /** Draws one frame, and returns the `name` and `ms` of each of its draw calls. */
    async profileFrame(pointer) {
      const entries = [];
      profile = entries;
      await drawFrame(pointer);
      profile = undefined;
      return entries;
    },
  };
})();
