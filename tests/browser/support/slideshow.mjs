// Markup and waits for tests of the slideshow `e`.
import { getEvents, waitInPage } from "./chromium.mjs";

/** Returns an <img> for each of `names`, with the source `/NAME.png` and the name as its alt text. */
export const createSlides = (...names) =>
  names.map((name) => `<img src="/${name}.png" alt="${name}">`).join("");

export const getChangeIndices = async (page) => (await getEvents(page, "change")).map(({ index }) => index);

export const waitForSlideAtRest = (page, index) =>
  waitInPage(
    page,
    `e.index === ${index} && probe.getVisibleIndex(e) === ${index} && e.state === "resting" && !probe.isLive(e)`,
  );
