// The public members, which the element and the handles of swish() share.

import { shaderInputNames } from "../generated/glsl.ts";
import type { SwishEffectMethods, SwishOptions } from "../generated/options.ts";
import { methodNames } from "../generated/table.ts";
import type { SwishMembers, SwishPoint, SwishState, SwishUniforms } from "./base/api.ts";
import { toPropertyName } from "./base/dom.ts";
import { createNoImageError } from "./base/errors.ts";
import type { Controller } from "./controller.ts";
import { definitions } from "./options/parse.ts";
import { serializeValue } from "./options/serialize.ts";
import type { ShaderName, ShaderValue } from "./options/settings.ts";
import type { Runtime } from "./runtime/contract.ts";
import { parseIndex } from "./slides/slideshow.ts";

/**
 * Returns a subclass of `Base` with the members. `getController` may create an owner's controller on first use.
 * Setting an option and reading `ready` or `state` initialize nothing, because pages do that to all their elements.
 */
export function addMembers<Owner extends object>(
  Base: new () => Owner,
  getController: (owner: Owner) => Controller,
  setOption: (owner: Owner, name: string, text: string | null) => void,
): new () => Owner & SwishMembers {
  class Members
    extends (Base as new () => object)
    implements Omit<SwishMembers, keyof SwishOptions | keyof SwishEffectMethods | ShaderName>
  {
    static {
      for (const definition of definitions) {
        const { name } = definition;
        const property = toPropertyName(name) as keyof SwishOptions;
        Object.defineProperty(Members.prototype, property, {
          get(this: Members): unknown {
            const { settings, slideshow } = this.#controller;
            const { options } = settings;
            return name === "progress" && options.trigger === "scroll"
              ? slideshow.progress
              : options[property];
          },
          set(value: unknown): void {
            setOption(this, name, serializeValue(definition, value));
          },
        });
      }
      for (const name of Object.keys(shaderInputNames) as ShaderName[]) {
        Object.defineProperty(Members.prototype, name, {
          get(this: Members): ShaderValue | null {
            return this.#controller.settings.shaders[name]?.value ?? null;
          },
          set(this: Members, value: ShaderValue | null): void {
            this.#runAndReport(({ settings }) => settings.setShader(name, value));
            this.#controller.invalidate();
          },
        });
      }
      for (const name of methodNames) {
        Reflect.set(Members.prototype, name, function (this: Members, ...args: unknown[]): void {
          this.#runGesture((gestures) => gestures.callMethod(name, args));
        });
      }
    }

    get #controller(): Controller {
      return getController(this as object as Owner).sync();
    }

    get ready(): Promise<void> {
      return getController(this as object as Owner).syncIfStarted().source.ready;
    }

    get state(): SwishState {
      const { source, runtime } = getController(this as object as Owner).syncIfStarted();
      return source.phase === "ready" ? (runtime as Runtime).state : source.phase;
    }

    get revealed(): number {
      return this.#controller.runtime?.revealed ?? 0;
    }

    get index(): number {
      const { slideshow } = this.#controller;
      return slideshow.pendingIndex ?? slideshow.index;
    }

    set index(index: number) {
      this.#runAndReport(({ slideshow }) => slideshow.goTo(parseIndex(index), 0));
    }

    get uniforms(): SwishUniforms {
      return this.#controller.settings.uniforms.values;
    }

    set uniforms(values: SwishUniforms) {
      this.#runAndReport(({ settings }) => settings.uniforms.assign(values));
    }

    stroke(points: readonly SwishPoint[]): void {
      this.#runGesture((gestures) => gestures.stroke(points));
    }

    next(): void {
      this.#controller.slideshow.goToAdjacent(1);
    }

    previous(): void {
      this.#controller.slideshow.goToAdjacent(-1);
    }

    goTo(value: number): void {
      this.#runAndReport(({ slideshow }) => {
        const index = parseIndex(value);
        slideshow.goTo(index, index < slideshow.index ? -1 : 1);
      });
    }

    reset(): void {
      this.#controller.runtime?.reset();
    }

    async snapshot(options?: { width?: number }): Promise<Blob> {
      return (await this.#requireRuntime()).capture.snapshot(options);
    }

    async advance(seconds: number, options?: { width?: number }): Promise<ImageBitmap> {
      return (await this.#requireRuntime()).capture.advance(seconds, options);
    }

    drawOn(canvas: HTMLCanvasElement): void {
      this.#controller.runtime?.capture.drawOn(canvas);
    }

    /** An exception, as for an invalid argument, becomes a `swish-error`. */
    #runAndReport(run: (controller: Controller) => void): void {
      const controller = this.#controller;
      try {
        run(controller);
      } catch (error) {
        controller.events.reportNow(error);
      }
    }

    /** Calls `run` synchronously if the runtime exists. */
    async #runGesture(run: (gestures: Runtime["gestures"]) => void): Promise<void> {
      const controller = this.#controller;
      const runtime = controller.runtime ?? (await controller.loadRuntime());
      if (runtime) this.#runAndReport(() => run(runtime.gestures));
    }

    async #requireRuntime(): Promise<Runtime> {
      const controller = this.#controller;
      const runtime = controller.runtime ?? (await controller.loadRuntime());
      if (runtime) return runtime;
      if (controller.host.isConnected) await controller.source.ready;
      throw createNoImageError();
    }
  }
  return Members as unknown as new () => Owner & SwishMembers;
}
