import sharp from "sharp";

export const [RED, GREEN, BLUE, YELLOW] = [
  [220, 40, 40],
  [40, 180, 60],
  [40, 70, 220],
  [235, 210, 40],
];
export const WHITE = [255, 255, 255];

export const averageColors = (a, b) => a.map((channel, i) => (channel + b[i]) / 2);

/** Returns a `sharp` image whose pixel at normalized coordinates (x, y) is `getColor(x, y)`. */
export function createImage(width, height, getColor) {
  const data = Buffer.alloc(width * height * 4, 255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      data.set(getColor((x + 0.5) / width, (y + 0.5) / height), (y * width + x) * 4);
  }
  return sharp(data, { raw: { width, height, channels: 4 } });
}

export const getQuadrantColor = (x, y) => [RED, GREEN, BLUE, YELLOW][(x > 0.5) + 2 * (y > 0.5)];
export const createQuadrants = (width = 400, height = 300) => createImage(width, height, getQuadrantColor);
export const createSolidImage = (color, width = 400, height = 300) => createImage(width, height, () => color);

/** The image has fine detail everywhere, so that any displacement is measurable. */
export const createCheckerboard = (width = 400, height = 300) =>
  createImage(width, height, (x, y) =>
    (Math.floor(x * 40) + Math.floor(y * 30)) % 2 ? getQuadrantColor(x, y) : [245, 245, 245],
  );

export const createGradient = (width, height) =>
  createImage(width, height, (x, y) => [255 * x, 128 + 100 * Math.sin(x * 9 + y * 7), 255 * y]);

export const createStripes = (size) =>
  createImage(size, size, (_, y) => (Math.floor(y * size) % 2 ? [0, 0, 0] : [255, 255, 255]));

/** The image is an opaque white disc on transparent black. */
export const createDisc = (width = 400, height = 300) =>
  createImage(width, height, (x, y) =>
    Math.hypot((x - 0.5) * width, (y - 0.5) * height) < height / 3 ? [255, 255, 255, 255] : [0, 0, 0, 0],
  );

/** Returns `[path, PNG bytes]` for each image that every test server serves. */
export async function encodeStandardImages() {
  const images = {
    quadrants: createQuadrants(),
    checks: createCheckerboard(),
    disc: createDisc(),
    red: createSolidImage(RED),
    green: createSolidImage(GREEN),
    blue: createSolidImage(BLUE),
  };
  return Promise.all(
    Object.entries(images).map(async ([name, image]) => [`/${name}.png`, await image.png().toBuffer()]),
  );
}
