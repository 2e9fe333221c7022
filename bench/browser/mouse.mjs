// Dispatches trusted mouse events at 60 Hz through the browser's input pipeline.
import { setTimeout as sleep } from "node:timers/promises";

const getFigureEightPosition = (seconds) => {
  const phase = (2 * Math.PI * seconds) / 3;
  return { x: 0.5 + 0.36 * Math.sin(phase), y: 0.5 + 0.3 * Math.sin(2 * phase) };
};

/** Each gesture maps seconds to the mouse position, in fractions of the box, and to the button state. */
export const GESTURES = {
  move: getFigureEightPosition,
  /** With the default `radius`, it disturbs about a tenth of the image. */
  "short stroke": (seconds) => ({
    x: 0.45 + 0.09 * Math.sin(5 * seconds),
    y: 0.55 + 0.03 * Math.sin(3 * seconds),
  }),
  /** Crosses most of the image, several times a second. */
  "wide stroke": (seconds) => ({
    x: 0.5 + 0.4 * Math.sin(9 * seconds),
    y: 0.5 + 0.4 * Math.sin(13.8 * seconds),
  }),
  drag: (seconds) => ({ ...getFigureEightPosition(seconds), isPressed: seconds % 0.8 < 0.4 }),
  /** Leaves the box for the viewport's margin below it. */
  "enter and leave": (seconds) => ({
    ...getFigureEightPosition(seconds),
    ...(seconds % 1.2 >= 0.6 && { y: 1.01 }),
  }),
};

export class Mouse {
  #isPressed = false;
  #tickCount = 0;

  constructor(session, size) {
    Object.assign(this, { session, size });
  }

  moveTo({ x, y, isPressed = false }) {
    const type = isPressed === this.#isPressed ? "mouseMoved" : isPressed ? "mousePressed" : "mouseReleased";
    const button = isPressed || this.#isPressed ? "left" : "none";
    this.#isPressed = isPressed;
    const event = { type, x: x * this.size[0], y: y * this.size[1], button, buttons: Number(isPressed) };
    // Not awaited, because real input does not wait for the page. It rejects if the page closes before it replies.
    this.session
      .send("Input.dispatchMouseEvent", { ...event, clickCount: Number(type !== "mouseMoved") })
      .catch(() => {});
  }

  /** Continues from the gesture time at which the previous call ended. Without `gesture`, it only waits. */
  async playGesture(gesture, seconds) {
    const startTime = performance.now();
    for (let tick = 1; tick <= seconds * 60; tick++) {
      if (gesture) this.moveTo(GESTURES[gesture](this.#tickCount++ / 60));
      await sleep(Math.max(startTime + (tick * 1000) / 60 - performance.now(), 0));
    }
  }
}
