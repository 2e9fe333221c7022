import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { chooseAnchor, findSharedImages, resolvePaintOrder } from "../../web/element/gallery/grouping.ts";
import {
  computeCanvasBounds,
  computeCanvasSize,
  computeCornerVertices,
  computeRegion,
} from "../../web/element/gallery/regions.ts";

const OPTIONS = { seed: 22, numRuns: 300 };
const getCardBounds = (index) => [110 * index, 0, 110 * index + 100, 100];
const createRadii = (radius) => Array(4).fill({ x: radius, y: radius });
const createAnchor = (anchor) => ({ position: "absolute", zIndex: 0, anchor });

function createImage(card, bounds = getCardBounds(card)) {
  return { image: { card, bounds, radii: [] }, paintAreas: [{ bounds, isUnordered: true }] };
}

/** Returns three cards between the anchors `back` and `front`. `describeCard` adds to the box around each image. */
function createGallery(describeCard = () => ({}), rootBox = {}) {
  const cards = [0, 1, 2].map((index) => {
    const { overlays = [], ...box } = describeCard(getCardBounds(index), index) ?? {};
    return { ...box, children: [{ position: "relative", children: [createImage(index)] }, ...overlays] };
  });
  return { children: [{ ...rootBox, children: [createAnchor("back"), ...cards, createAnchor("front")] }] };
}

function findImages(root, anchor) {
  const boxes = resolvePaintOrder(root);
  return findSharedImages(
    boxes,
    boxes.findIndex(({ box }) => box.anchor === anchor),
  );
}

const ALL = [0, 1, 2];
const createBadge = (bounds, box) => ({ position: "absolute", paintAreas: [{ bounds }], ...box });
const onMiddleCard = (describe) => (bounds, index) => (index === 1 ? describe(bounds) : {});
const createShadow = (bounds, extent) => ({
  bounds: bounds.map((edge, side) => edge + (side < 2 ? -extent : extent)),
  hole: { bounds, radii: [] },
});

/** Each case is `[describeCard, cards at the back anchor, cards at the front anchor]`. */
const CASES = {
  "bare cards": [undefined, ALL, ALL],
  "a background in the flow": [(bounds) => ({ paintAreas: [{ bounds }] }), ALL, ALL],
  "a positioned background": [(bounds) => ({ position: "relative", paintAreas: [{ bounds }] }), [], ALL],
  "a badge": [(bounds) => ({ overlays: [createBadge(bounds)] }), ALL, []],
  "a badge with a z-index": [(bounds) => ({ overlays: [createBadge(bounds, { zIndex: 1 })] }), ALL, ALL],
  "a badge whose z-index is confined to its card": [
    (bounds) => ({ zIndex: 0, overlays: [createBadge(bounds, { zIndex: 1 })] }),
    ALL,
    [],
  ],
  "a badge that blends": [
    onMiddleCard((bounds) => ({ overlays: [{ zIndex: 1, paintAreas: [{ bounds, isUnordered: true }] }] })),
    [0, 2],
    [0, 2],
  ],
  "a shadow within the gap": [(bounds) => ({ zIndex: 0, paintAreas: [createShadow(bounds, 10)] }), ALL, ALL],
  "a shadow on the neighbors": [
    onMiddleCard((bounds) => ({ zIndex: 0, paintAreas: [createShadow(bounds, 20)] })),
    [0, 1],
    [1, 2],
  ],
  "an unbounded animation that its card clips": [
    onMiddleCard((bounds) => ({
      position: "relative",
      clip: { bounds, radii: [] },
      overlays: [createBadge([-Infinity, -Infinity, Infinity, Infinity])],
    })),
    ALL,
    [0, 2],
  ],
  "an effect": [onMiddleCard(() => ({ hasEffect: true, zIndex: 0 })), [0, 2], [0, 2]],
  "a z-index": [onMiddleCard(() => ({ zIndex: 2 })), [0, 2], [0, 2]],
  "a clip that cuts the image": [
    onMiddleCard((bounds) => ({ clip: { bounds: bounds.with(3, 90), radii: [] } })),
    [0, 2],
    [0, 2],
  ],
  "a scroller around one image": [
    onMiddleCard((bounds) => ({ clip: { bounds, radii: [], isScrollable: true } })),
    [0, 2],
    [0, 2],
  ],
};
for (const [name, [describeCard, ...expectedCards]] of Object.entries(CASES)) {
  test(`shared images: ${name}`, () => {
    const root = createGallery(describeCard);
    const cards = ["back", "front"].map((anchor) => findImages(root, anchor).map(({ card }) => card));
    assert.deepEqual(cards, expectedCards);
  });
}

test("a scroller around the cards must be the containing block of the canvas", () => {
  const clip = { bounds: [0, 0, 150, 100], radii: [], isScrollable: true };
  assert.equal(findImages(createGallery(undefined, { clip }), "front").length, 0);
  assert.equal(findImages(createGallery(undefined, { clip, position: "relative" }), "front").length, 3);
});

test("an anchor serves only the images that its clips also clip", () => {
  const root = createGallery(
    onMiddleCard((bounds) => ({
      position: "relative",
      clip: { bounds, radii: [] },
      overlays: [createAnchor("card")],
    })),
  );
  assert.deepEqual(
    findImages(root, "card").map(({ card }) => card),
    [1],
  );
});

test("rounded clips become the shapes of an image", () => {
  const root = createGallery((bounds) => ({ clip: { bounds, radii: createRadii(8) } }));
  assert.deepEqual(findImages(root, "front")[2].shapes, [
    { bounds: getCardBounds(2), radii: createRadii(8) },
  ]);
});

test("the anchor that serves the most images is chosen, and the topmost on a tie", () => {
  const choose = (describeCard) =>
    chooseAnchor(resolvePaintOrder(createGallery(describeCard)), [() => true]).anchor;
  assert.equal(choose(), "front");
  assert.equal(choose(onMiddleCard((bounds) => ({ overlays: [createBadge(bounds)] }))), "back");
  assert.equal(
    choose(() => ({ hasEffect: true })),
    undefined,
  );
});

test("moving the shared images to the anchor changes the topmost box of no pixel", () => {
  const bounds = fc
    .tuple(fc.nat(7), fc.integer({ min: 1, max: 3 }))
    .map(([x, width]) => [x, 0, x + width, 1]);
  const { tree } = fc.letrec((getArbitrary) => ({
    tree: fc.record(
      {
        position: fc.constantFrom("relative", "absolute"),
        zIndex: fc.constantFrom(0, 0, -1, 1),
        bounds,
        kind: fc.constantFrom("image", "anchor", "paint", "paint"),
        children: fc.oneof(
          { maxDepth: 2 },
          fc.constant([]),
          fc.array(getArbitrary("tree"), { maxLength: 3 }),
        ),
      },
      { requiredKeys: ["bounds", "kind", "children"] },
    ),
  }));
  let sharedCount = 0;
  const checkTrees = (trees) => {
    const createBox = ({ kind, bounds: boxBounds, children, ...box }) => {
      if (kind === "anchor") return createAnchor("inner");
      if (kind === "image") return { ...box, children: [createImage(boxBounds, boxBounds)] };
      return { ...box, paintAreas: [{ bounds: boxBounds }], children: children.map(createBox) };
    };
    const boxes = resolvePaintOrder({ children: [...trees.map(createBox), createAnchor("front")] });
    const paintPixels = (list) =>
      Array.from({ length: 10 }, (_, x) =>
        list.findLast(({ box }) => box.paintAreas?.some((area) => area.bounds[0] <= x && x < area.bounds[2])),
      );
    for (const [anchorIndex, anchor] of boxes.entries()) {
      const cards = anchor.box.anchor ? findSharedImages(boxes, anchorIndex).map(({ card }) => card) : [];
      const moved = boxes.filter(({ box }) => cards.includes(box.image?.card));
      const reordered = boxes.flatMap((entry) =>
        entry === anchor ? moved : moved.includes(entry) ? [] : entry,
      );
      if (moved.length) assert.deepEqual(paintPixels(reordered), paintPixels(boxes));
      sharedCount += moved.length;
    }
  };
  fc.assert(fc.property(fc.array(tree, { maxLength: 6 }), checkTrees), OPTIONS);
  assert.ok(sharedCount > 50);
});

test("the regions of adjacent images tile the canvas", () => {
  const fraction = (min, max) => fc.integer({ min: min * 64, max: max * 64 }).map((value) => value / 64);
  const checkRow = (start, widths, deviceScale) => {
    const screen = { deviceScale, snapUnit: 1 / deviceScale };
    let left = start;
    const images = widths.map((width) => {
      left += width;
      return [left - width, start, left, start + 50];
    });
    const canvasBounds = computeCanvasBounds(images, screen, 4096);
    let expectedX = 0;
    for (const image of images) {
      const [x, y, width, height] = computeRegion(image, canvasBounds, screen);
      assert.deepEqual([x + 0, y + 0, height], [expectedX, 0, computeCanvasSize(canvasBounds, screen)[1]]);
      expectedX += width;
    }
    assert.equal(expectedX, computeCanvasSize(canvasBounds, screen)[0]);
  };
  const widths = fc.array(fraction(20, 200), { minLength: 1, maxLength: 5 });
  fc.assert(fc.property(fraction(-100, 100), widths, fc.constantFrom(1, 1.25, 1.5, 2, 3), checkRow), OPTIONS);
});

test("a canvas that is too large or mostly empty, and a region outside it or between pixels, are rejected", () => {
  const screen = { deviceScale: 1.5, snapUnit: 1 };
  assert.equal(computeCanvasBounds([0, 1].map(getCardBounds), screen, 256), undefined);
  assert.equal(computeCanvasBounds([0, 9].map(getCardBounds), screen, 4096), undefined);
  assert.equal(computeRegion(getCardBounds(1), [0, 0, 200, 100], screen), undefined);
  assert.equal(computeRegion([1, 0, 101, 100], [0, 0, 200, 100], screen), undefined);
});

test("only the corners of a shape that reach into the region are erased", () => {
  const card = { bounds: [0, 0, 100, 150], radii: createRadii(10) };
  const vertices = computeCornerVertices(card, [0, 0, 200, 200], card.bounds, {
    deviceScale: 2,
    snapUnit: 0.5,
  });
  assert.equal(vertices.length, 2 * 6 * 4);
  assert.deepEqual(
    [vertices.slice(0, 4), vertices.slice(-4)],
    [
      [0, 0, -1, -1],
      [200, 20, 1, 0],
    ],
  );
});
