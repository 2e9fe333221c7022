import type { TakeSnapshot } from "../protocol/commands.ts";
import type { ViewEvent } from "../protocol/events.ts";
import { resizeCanvas } from "./canvases.ts";

/** Replies to a `take-snapshot` command with the pixels of `canvas`, and releases it. */
export async function sendSnapshot(
  canvas: OffscreenCanvas | undefined,
  { requestId, isPng }: TakeSnapshot,
  emit: (event: ViewEvent, transfer?: Transferable[]) => void,
): Promise<void> {
  const image = isPng
    ? await canvas?.convertToBlob().catch(() => undefined)
    : canvas?.transferToImageBitmap();
  emit({ type: "reply", requestId, image }, image instanceof ImageBitmap ? [image] : []);
  if (canvas) resizeCanvas(canvas, [0, 0]);
}
