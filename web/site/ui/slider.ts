// A slider that allows touch scrolling across it. The native slider jumps to the position where a touch starts.
import { createElement } from "./dom.ts";

/** A touch that has moved this far is classified as a drag or a scroll. */
const DRAG_THRESHOLD_PIXELS = 6;

export interface Slider {
  node: HTMLElement;
  input: HTMLInputElement;
  setValue(value: number): void;
}

/** `onEdit` is called with `isFinal` false while the slider moves, and once with true when it stops. */
export function createSlider(
  attributes: { min: number; max: number; step: number } & Record<string, unknown>,
  onEdit: (value: string, isFinal: boolean) => void,
): Slider {
  const { min } = attributes;
  const input = createElement("input", { ...attributes, type: "range" });
  const node = createElement("span", { class: "slider" }, input);
  let gesture:
    | { name: "none" | "dragging" | "key" | "key-moved" }
    | { name: "pressed"; x: number; y: number } = { name: "none" };
  const endGesture = (): void => {
    if (gesture.name === "dragging" || gesture.name === "key-moved") onEdit(input.value, true);
    gesture = { name: "none" };
  };
  const setValueFromPointer = ({ clientX }: PointerEvent): void => {
    const { left, width } = node.getBoundingClientRect();
    gesture = { name: "dragging" };
    input.value = String(min + ((Number(input.max) - min) * (clientX - left)) / width);
    onEdit(input.value, false);
  };

  input.oninput = () => onEdit(input.value, false);
  // Key repeats form one edit, which is committed on `keyup`.
  input.onchange = () => {
    if (!gesture.name.startsWith("key")) onEdit(input.value, true);
    else gesture = { name: "key-moved" };
  };
  input.onkeydown = () => {
    if (gesture.name === "none") gesture = { name: "key" };
  };
  input.onkeyup = input.onblur = endGesture;

  // On a touch screen, the style sheet disables the input's pointer events, so they target this wrapper.
  node.onpointerdown = (event) => {
    if (event.target !== node) return;
    node.setPointerCapture(event.pointerId);
    gesture = { name: "pressed", x: event.clientX, y: event.clientY };
  };
  node.onpointermove = (event) => {
    if (gesture.name === "dragging") setValueFromPointer(event);
    if (gesture.name !== "pressed") return;
    const [distanceX, distanceY] = [Math.abs(event.clientX - gesture.x), Math.abs(event.clientY - gesture.y)];
    if (Math.max(distanceX, distanceY) < DRAG_THRESHOLD_PIXELS) return;
    if (distanceX > distanceY) setValueFromPointer(event);
    else endGesture();
  };
  node.onpointerup = (event) => {
    if (gesture.name === "pressed") setValueFromPointer(event);
    endGesture();
  };
  node.onpointercancel = endGesture;

  const setValue = (value: number): void => {
    input.value = String(value);
    input.style.setProperty("--fill-position", `${(100 * (value - min)) / (Number(input.max) - min)}%`);
  };
  return { node, input, setValue };
}
