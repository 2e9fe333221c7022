import { actionNames, eventFields, passes, textureNames } from "../generated/table.ts";
import { PointerPhase } from "../generated/wasm.ts";
import type {
  Configure,
  HandlePointer,
  PerformAction,
  PlayStroke,
  ScrubTransition,
  SetLayers,
} from "../protocol/commands.ts";
import type { SceneEvent, ViewEvent } from "../protocol/events.ts";
import { getScratchBuffer, type Wasm } from "./wasm.ts";

/** Wraps one wasm scene: converts commands to wasm calls, and its output to events. `time` values are in seconds. */
export class Scene {
  readonly handle: number;
  private readonly wasm: Wasm;

  constructor(wasm: Wasm) {
    this.wasm = wasm;
    this.handle = wasm._create_view(Math.random() * 2 ** 31);
  }

  get isMoving(): boolean {
    return !!this.wasm._is_moving(this.handle);
  }

  get isDamaged(): boolean {
    return !!this.wasm._is_damaged(this.handle);
  }

  get isModified(): boolean {
    return !!this.wasm._is_modified(this.handle);
  }

  configure(command: Configure): void {
    const { size, pixelSize, frame, bleed, parameters, autoplay, reducedMotion, canNavigate } = command;
    const passIndices = command.passes.map((name) => Object.keys(passes).indexOf(name));
    getScratchBuffer(this.wasm).set([
      ...size,
      ...frame,
      (bleed * size[0]) / pixelSize[0],
      ...parameters,
      ...passIndices,
    ]);
    this.wasm._configure_scene(this.handle, passIndices.length, autoplay, reducedMotion, canNavigate);
  }

  setLayers({ next, previous, text, textures }: SetLayers): void {
    getScratchBuffer(this.wasm).set(textureNames.map((name) => textures[name] ?? 0));
    this.wasm._set_layers(this.handle, next, previous, text);
  }

  scrubTransition({ from, to, progress, drag }: ScrubTransition): void {
    getScratchBuffer(this.wasm).set(drag ?? []);
    this.wasm._scrub_transition(this.handle, from, to, progress, !!drag);
  }

  handlePointer(
    { pointerId, phase, samples }: HandlePointer,
    toEngineSeconds: (pageTimeMs: number) => number,
  ): void {
    for (let i = 0; i < samples.length; i += 3) {
      const [x = 0, y = 0, time = 0] = samples.slice(i, i + 3);
      this.wasm._handle_pointer(this.handle, pointerId, PointerPhase[phase], x, y, toEngineSeconds(time));
    }
  }

  performAction({ name, values }: PerformAction, time: number): void {
    getScratchBuffer(this.wasm).set(values);
    this.wasm._perform_action(this.handle, actionNames.indexOf(name), values.length, time);
  }

  playStroke({ points }: PlayStroke): void {
    getScratchBuffer(this.wasm).set(points);
    this.wasm._play_stroke(this.handle, points.length / 2);
  }

  takeEvent(): ViewEvent | undefined {
    const { wasm, handle } = this;
    const messagePointer = wasm._take_limit_message(handle);
    if (messagePointer) return { type: "error", code: "limit", message: wasm.UTF8ToString(messagePointer) };
    const nameIndex = wasm._take_event(handle);
    if (nameIndex < 0) return;
    const [name, fields] = Object.entries(eventFields)[nameIndex] as [string, readonly string[]];
    const values = getScratchBuffer(wasm);
    const detail = Object.fromEntries(fields.map((field, index) => [field, values[index]]));
    return { type: "scene-event", name, detail } as SceneEvent;
  }
}
