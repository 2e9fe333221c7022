import { shaderInputNames } from "../../generated/glsl.ts";
import type { UserShader } from "../../protocol/commands.ts";
import { matchReducedMotion } from "../base/dom.ts";
import { getPageAncestors } from "../base/flat-tree.ts";
import { CancellableTask } from "../base/tasks.ts";
import type { ShaderName } from "../options/settings.ts";
import type { Geometry } from "../view/geometry.ts";
import type { Layer } from "../view/layer.ts";
import type { ShaderContext } from "../view/view.ts";
import { throttleToFrames } from "./frame-throttle.ts";
import { observeMotion } from "./motion-observer.ts";
import { prepareSource, readsGlobal } from "./prepare.ts";
import { UniformEncoder } from "./uniform-encoder.ts";

const SHADER_NAMES = Object.keys(shaderInputNames) as ShaderName[];

/** Keeps one view's scene consistent with the page's GLSL, its uniforms and the motion that it reads. */
export class ShaderSender {
  #sentUniformsJson = "";
  #measuresScroll = false;
  #measuresBox = false;
  readonly #context: ShaderContext;
  readonly #handleWrite: () => void;
  readonly #encoder: UniformEncoder;
  readonly #preparation = new CancellableTask();
  readonly #motionTask = new CancellableTask();

  constructor(context: ShaderContext) {
    this.#context = context;
    this.#encoder = new UniformEncoder(context);
    this.#handleWrite = throttleToFrames(context.updateView);
  }

  /** Returns the layers of the textures. */
  update(geometry: Geometry): Layer[] {
    const { settings, channel } = this.#context;
    settings.uniforms.onWrite = this.#handleWrite;
    let shaders: UserShader[] | undefined;
    this.#preparation.restartIfChanged([settings.shaders], () => {
      shaders = this.#prepareShaders();
    });
    const declarationLists = SHADER_NAMES.map((name) => settings.shaders[name]?.declarations);
    const { uniforms, layers } = this.#encoder.encode(declarationLists, geometry);
    const uniformsJson = JSON.stringify(uniforms);
    if (shaders) channel.send({ type: "set-shaders", shaders, uniforms });
    else if (uniformsJson !== this.#sentUniformsJson) channel.send({ type: "set-uniforms", uniforms });
    this.#sentUniformsJson = uniformsJson;
    this.#updateMotion(geometry.displayed.box);
    return layers;
  }

  /** Stops all observers and downloads, until the next `update`. */
  suspend(): void {
    this.#context.settings.uniforms.onWrite = undefined;
    this.#encoder.stopLoading();
    this.#motionTask.cancel();
  }

  #prepareShaders(): UserShader[] {
    const { settings } = this.#context;
    const shaders = SHADER_NAMES.map((name) => {
      const inputNames = shaderInputNames[name];
      const source = prepareSource(settings.shaders[name]?.code ?? "", inputNames);
      const readInputs = inputNames.filter((input) => readsGlobal(source, input));
      return { name, source, readInputs };
    });
    const readInputs = shaders.flatMap((shader) => shader.readInputs);
    this.#measuresScroll = readInputs.includes("scrollVelocity");
    this.#measuresBox = readInputs.includes("boxVelocity");
    return shaders.map(({ name, source, readInputs }) => ({
      name,
      source,
      usesTime: readInputs.includes("time"),
      usesPointerVelocity: readInputs.includes("pointerVelocity"),
    }));
  }

  #updateMotion(box: Element): void {
    const { conditions, channel, host } = this.#context;
    const measuresBox = this.#measuresBox;
    if (!(measuresBox || this.#measuresScroll) || !conditions.isRunning || matchReducedMotion().matches) {
      this.#motionTask.cancel();
      return;
    }
    const nodes = getPageAncestors(box, host.container);
    this.#motionTask.restartIfChanged([measuresBox, box, ...nodes], (signal) =>
      observeMotion(
        box,
        nodes,
        measuresBox,
        (displacements) => channel.send({ type: "track-motion", displacements }),
        signal,
      ),
    );
  }
}
