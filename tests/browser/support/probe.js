// Runs before a page's other scripts. Records the element's events and its API calls in the page and the worker.
(() => {
  /** Runs in the page and in the worker, since the engine may be in either. Returns the commands for `probe`. */
  function instrumentEngine() {
    const counts = {
      frameRequestCount: 0,
      timerCount: 0,
      uploadCount: 0,
      linkCount: 0,
      awaitedLinkCount: 0,
      glObjectCount: 0,
    };
    const contexts = [];
    const textureSizes = new Map();
    let memory;
    const loseContextExtensions = [];
    const spyOn = (owner, name, onCall) => {
      const original = owner?.[name];
      if (!original) return;
      owner[name] = function (...args) {
        const result = original.apply(this, args);
        onCall.call(this, result, ...args);
        return result;
      };
    };
    spyOn(globalThis, "requestAnimationFrame", () => counts.frameRequestCount++);
    for (const name of ["setTimeout", "setInterval"]) spyOn(globalThis, name, () => counts.timerCount++);
    spyOn(globalThis.WebAssembly, "instantiate", (result) =>
      result.then(({ exports }) => {
        memory ??= Object.values(exports ?? {}).find((value) => value instanceof WebAssembly.Memory);
      }),
    );
    for (const canvasClass of [globalThis.HTMLCanvasElement, globalThis.OffscreenCanvas]) {
      spyOn(canvasClass?.prototype, "getContext", (context, type) => {
        if (context && type === "webgl2" && !contexts.includes(context)) contexts.push(context);
      });
    }

    const gl = globalThis.WebGL2RenderingContext?.prototype;
    for (const objectType of ["Texture", "Buffer", "Framebuffer", "VertexArray", "Program"]) {
      spyOn(gl, `create${objectType}`, (object) => object && counts.glObjectCount++);
      spyOn(gl, `delete${objectType}`, (_, object) => {
        if (object) counts.glObjectCount--;
        textureSizes.delete(object);
      });
    }
    spyOn(gl, "viewport", (_, _x, _y, ...size) => Object.assign(counts, { viewportSize: size }));
    spyOn(gl, "linkProgram", () => counts.linkCount++);
    spyOn(gl, "getProgramParameter", function (_, _program, name) {
      if (name === this.LINK_STATUS) counts.awaitedLinkCount++;
    });
    // Only the engine's image textures are uploaded with premultiplied alpha.
    spyOn(gl, "texImage2D", function (_, ...args) {
      if (!this.getParameter(this.UNPACK_PREMULTIPLY_ALPHA_WEBGL)) return;
      const source = args.at(-1);
      const size =
        args.length > 6
          ? args.slice(3, 5)
          : [source.displayWidth ?? source.width, source.displayHeight ?? source.height];
      textureSizes.set(this.getParameter(this.TEXTURE_BINDING_2D), size);
      counts.uploadCount++;
    });

    const getLiveContexts = () => contexts.filter((context) => !context.isContextLost());
    return {
      counts,
      getStats: () => ({
        ...counts,
        contextCount: getLiveContexts().length,
        textureSizes: [...textureSizes.values()],
        heapBytes: memory?.buffer.byteLength,
      }),
      loseContext() {
        for (const context of getLiveContexts()) {
          loseContextExtensions.push(context.getExtension("WEBGL_lose_context"));
          loseContextExtensions.at(-1).loseContext();
        }
      },
      restoreContext() {
        for (const extension of loseContextExtensions.splice(0)) extension.restoreContext();
      },
    };
  }

  // A test can set `window.engineInitScript` before this script runs, to patch the engine's global scope.
  const prelude = `() => {
    (${window.engineInitScript ?? "() => {}"})();
    const instrumentation = (${instrumentEngine})();
    addEventListener("message", (event) => {
      if (!event.data?.probe) return;
      event.stopImmediatePropagation();
      event.ports[0].postMessage(instrumentation[event.data.probe]());
    });
  }`;

  let worker;
  // A page that tests how the worker itself is loaded sets `window.unwrappedWorker`.
  if (!window.unwrappedWorker) {
    window.wrapWorkers(prelude, (engineWorker) => {
      const terminate = engineWorker.terminate.bind(engineWorker);
      engineWorker.terminate = () => {
        worker = undefined;
        terminate();
      };
      worker = engineWorker;
    });
  }
  window.engineInitScript?.();
  const { setTimeout: nativeSetTimeout } = window;
  const pageInstrumentation = instrumentEngine();
  const callInstrumentation = (name) =>
    new Promise((resolve) => {
      if (!worker) return resolve(pageInstrumentation[name]());
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data, port1.close());
      worker.postMessage({ probe: name }, [port2]);
    });

  // A <swish-canvas> may be inside a closed shadow root. The references are weak, because tests count leaked nodes.
  const overlayRoots = [];
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    if (this.localName === "swish-canvas") overlayRoots.push(new WeakRef(root));
    return root;
  };

  // A <swish-gallery> may be inside a closed shadow root too.
  let galleryWrapper;
  const { createElement } = Document.prototype;
  Document.prototype.createElement = function (...args) {
    const element = createElement.apply(this, args);
    if (args[0] === "swish-gallery") galleryWrapper = new WeakRef(element);
    return element;
  };

  const probe = {
    events: [],
    getEvents: (name) => probe.events.filter((event) => event.name === name),
    /** This count and `timerCount` cover the page only, not the worker. */
    get frameRequestCount() {
      return pageInstrumentation.counts.frameRequestCount;
    },
    get timerCount() {
      return pageInstrumentation.counts.timerCount;
    },
    get hasWorker() {
      return !!worker;
    },
    /** Resolves to the result of `getStats` in the engine's thread, after all earlier messages to the worker. */
    getEngineStats: () => callInstrumentation("getStats"),
    loseContext: () => callInstrumentation("loseContext"),
    restoreContext: () => callInstrumentation("restoreContext"),
    /** Ends the engine's worker without notifying the page, as the browser does when it is out of memory. */
    terminateWorker: () => worker?.terminate(),

    sleep: (ms) => new Promise((resolve) => nativeSetTimeout(resolve, ms)),
    async waitUntil(condition) {
      for (let attempt = 0; !(await condition()); attempt++) {
        if (attempt > 2000) throw new Error(`timed out waiting for ${condition}`);
        await probe.sleep(10);
      }
    },

    /**
     * Returns whether Swish displays a canvas over `element`, a `<swish-image>` or an element passed to `swish()`.
     * It is for synchronization only: assert pixels on a screenshot.
     */
    isLive: (element) => probe.hasOwnCanvas(element) || probe.isOnSharedCanvas(element),
    /** Returns the canvas that the cards of a gallery share, if it is displayed. */
    getSharedCanvas() {
      const canvas = galleryWrapper?.deref()?.firstChild;
      return canvas?.checkVisibility({ opacityProperty: true }) ? canvas : undefined;
    },
    isOnSharedCanvas(element) {
      const image = element.querySelector("img") ?? element.shadowRoot?.querySelector("img") ?? element;
      const isHidden = getComputedStyle(image).objectPosition.startsWith("-99999px");
      return !!probe.getSharedCanvas() && isHidden && !probe.hasOwnCanvas(element);
    },
    hasOwnCanvas(element) {
      // An element has no area if its only image is floated or absolutely positioned.
      const box =
        element.offsetWidth * element.offsetHeight ? element : (element.firstElementChild ?? element);
      const { left, top, right, bottom } = box.getBoundingClientRect();
      return overlayRoots.some((root) => {
        // A copy of the shared canvas's last frame may follow the element's own canvas.
        const canvas = root.deref()?.querySelector("canvas:last-of-type");
        if (!canvas?.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
        const { x, y, width, height } = canvas.getBoundingClientRect();
        const [centerX, centerY] = [x + width / 2, y + height / 2];
        return left < centerX && centerX < right && top < centerY && centerY < bottom;
      });
    },
    /** Returns the index of the first visible child, or -1. */
    getVisibleIndex: (element) =>
      [...element.children].findIndex(
        (child) => child.getClientRects().length && getComputedStyle(child).visibility === "visible",
      ),
    /** Returns the canvas of an active `<swish-image>` that does not wrap a child image. */
    getCanvas: (element) =>
      element.shadowRoot.querySelector("swish-canvas")?.shadowRoot.querySelector("canvas"),
    /** Returns the color at the center of the output of `drawOn`. */
    getCenterPixel(element) {
      const canvas = Object.assign(document.createElement("canvas"), { width: 9, height: 9 });
      element.drawOn(canvas);
      return [...canvas.getContext("2d").getImageData(4, 4, 1, 1).data];
    },
    /** Moves the pointer over `element` until its canvas is visible. Requires the manual clock. */
    async stirUntilLive(element) {
      await probe.waitUntil(async () => {
        manualClock.movePointer(element, (t) => [0.1 + 0.8 * t, 0.5], 2);
        await manualClock.waitForEngine();
        return probe.isLive(element);
      });
      return true;
    },
  };
  window.probe = probe;
  for (const name of ["ready", "slice", "change", "rest", "error"]) {
    addEventListener(`swish-${name}`, ({ detail }) => probe.events.push({ name, ...detail }), true);
  }
})();
