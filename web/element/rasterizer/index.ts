// The entry of swish-text.js. Rasterizes `data-swish` children onto a canvas, with the browser's layout.
import { paintSubtree } from "./elements.ts";
import { measureWithoutTransforms } from "./layout.ts";
import { combinePaints, runPaint } from "./paint.ts";

export { watchText } from "./watch.ts";

/**
 * Paints `nodes` in CSS pixels, with the origin at the top left corner of `box`. Reads the layout synchronously, and
 * draws to `context` only after all resources have loaded. If any content is unsupported or unreadable, rejects with a
 * `SwishError` and draws nothing.
 */
export async function drawText(
  nodes: Element[],
  box: Element,
  context: CanvasRenderingContext2D,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const { a, b } = context.getTransform();
  const [boxRectangle, pendingPaint] = measureWithoutTransforms(nodes, box, (transforms) => {
    const job = { box, transforms, scale: Math.hypot(a, b), signal };
    return [
      box.getBoundingClientRect(),
      combinePaints(nodes.map((node) => paintSubtree(node, job))),
    ] as const;
  });
  const paint = await pendingPaint;
  signal.throwIfAborted();
  await runPaint(context, () => {
    context.translate(-boxRectangle.x, -boxRectangle.y);
    return paint(context);
  });
}

export { BUILD } from "../../generated/build.ts";
