import { isVideo } from "../base/media.ts";

const CONTROL_SELECTOR =
  "a[href],button,input,select,textarea,label,summary,video[controls],[contenteditable],[draggable=true],[role=button]";
const VIDEO_CONTROLS_HEIGHT = 72;

const hasOwnText = (element: Element): boolean =>
  [...element.childNodes].some((node) => node instanceof Text && node.data.trim());

/** Whether `event` is for `image`. Links, controls and text over it keep their presses; a link around it does not. */
export function isPressOnImage(event: MouseEvent, target: Element, image?: Element): boolean {
  const path = event.composedPath() as Element[];
  const pressed = path[0] as Element;
  if (event.button || (pressed !== image && pressed !== target && hasOwnText(pressed))) return false;
  if (pressed === image && isVideo(image) && image.controls)
    return event.offsetY < image.clientHeight - VIDEO_CONTROLS_HEIGHT;
  const descendants = path.slice(0, path.indexOf(target));
  return !descendants.some((node) => node.matches?.(CONTROL_SELECTOR) && !node.contains(image ?? null));
}

/** Whether the target of `event`, or an ancestor, is explicitly draggable. */
export const isInDraggable = (event: Event): boolean =>
  (event.composedPath() as Element[]).some((node) => node.matches?.("[draggable=true]"));
