import { type MethodName, methodSignatures } from "../../generated/table.ts";
import type { SwishPoint } from "../base/api.ts";
import { createError, createValueError } from "../base/errors.ts";
import { parseInRange, toNumber } from "../base/validation.ts";
import type { SourceMachine } from "../lifecycle/source-machine.ts";
import type { Action } from "../view/gesture-queue.ts";

const MAX_STROKE_POINT_COUNT = 10_000;

function parseCoordinates(method: string, values: unknown[]): number[] {
  return values.map((value) => {
    const coordinate = toNumber(value);
    if (Number.isFinite(coordinate)) return coordinate;
    throw createValueError(`A coordinate of ${method}()`, value, "a finite number");
  });
}

/** Returns the x and y coordinates of `points`, interleaved. */
function flattenPath(points: readonly SwishPoint[]): number[] {
  if (!Array.isArray(points))
    throw createValueError(
      "The points argument of stroke()",
      points,
      "an array of points, such as [[0, 0], [1, 1]]",
    );
  if (points.length > MAX_STROKE_POINT_COUNT)
    throw createError(
      "limit",
      `stroke() received ${points.length} points, over the limit of ${MAX_STROKE_POINT_COUNT}. Split the path.`,
    );
  return [...points].flatMap((point) => (Array.isArray(point) ? [point[0], point[1]] : [point?.x, point?.y]));
}

/** The gestures that a script calls. Each throws for an invalid argument, and is deferred until `ready`. */
export class GestureMethods {
  readonly #source: SourceMachine;
  readonly #sendAction: (action: Action) => void;

  constructor(source: SourceMachine, sendAction: (action: Action) => void) {
    this.#source = source;
    this.#sendAction = sendAction;
  }

  /** Calls a method that a manifest declares. */
  callMethod(name: MethodName, args: unknown[]): void {
    const { coordinateCount, options } = methodSignatures[name];
    const optionValues = Object(args[coordinateCount]);
    const values = [
      ...parseCoordinates(
        name,
        Array.from({ length: coordinateCount }, (_, index) => args[index]),
      ),
      ...options.map(({ name: key, min, max, default: defaultValue }) => {
        const { [key]: value = defaultValue } = optionValues;
        return parseInRange(key, value, min, max);
      }),
    ];
    this.#performWhenReady({ type: "perform-action", name, values });
  }

  stroke(points: readonly SwishPoint[]): void {
    this.#performWhenReady({ type: "play-stroke", points: parseCoordinates("stroke", flattenPath(points)) });
  }

  /** Drops `action` if the source is replaced or fails first. */
  #performWhenReady(action: Action): void {
    const { phase, ready, signal } = this.#source;
    const perform = (): unknown => signal.aborted || this.#sendAction(action);
    if (phase === "ready") perform();
    else ready.then(perform, () => {});
  }
}
