// The harbour as a pencil drawing: the "before" of a reveal.

import {
  clamp,
  createLayer,
  mix,
  noise,
  parseHex,
  readPixels,
  renderPixels,
  smoothstep,
} from "./graphics.js";
import { paint as paintHarbour } from "./harbour.js";

const PAPER = parseHex("#f4eee2");
const GRAPHITE = parseHex("#33303a");

function readBlurredGray(canvas, blur) {
  const ctx = createLayer(canvas.width, canvas.height);
  ctx.drawImage(canvas, 0, 0);
  ctx.filter = `grayscale(1) blur(${blur}px)`;
  ctx.drawImage(canvas, 0, 0);
  return readPixels(ctx);
}

export function paint() {
  const harbour = paintHarbour();
  const [fine, coarse] = [readBlurredGray(harbour, 0.7), readBlurredGray(harbour, 3.5)];
  return renderPixels(harbour.width, harbour.height, (x, y) => {
    const offset = (y * harbour.width + x) * 4;
    // A line goes wherever the image is darker than its surroundings, and hatching wherever it is dark.
    const line = smoothstep(0.01, 0.2, (coarse[offset] - fine[offset]) / (coarse[offset] + 24));
    const hatch =
      smoothstep(-0.3, 0.7, noise((x + y) / 5, (x - y) / 110)) * smoothstep(150, 20, coarse[offset]);
    return mix(PAPER, GRAPHITE, clamp(line * 0.85 + hatch * 0.26));
  });
}
