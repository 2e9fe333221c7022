// Reads the element's public members, and compares its pixels with those of the page's own image.
import { TEXT_MARKUP } from "./markup.mjs";

export const readMembers = ({ page }) =>
  page.evaluate(() => {
    const { state, index, progress, revealed, effect, transition, mask } = e;
    return { state, index, progress, revealed, effect, transition, mask, errors, promises, changeCount };
  });

/**
 * Displays `layers`, a list of `[slide index, opacity]`, in plain images beside the target, and takes a screenshot.
 * Returns `getDifferingFraction(threshold, [left, right])`: the fraction of the pixels between those horizontal
 * UV coordinates in which a channel of the target differs from that of the plain images by more than `threshold`.
 */
export async function compareWithSlides(session, layers) {
  const images = layers.map(
    ([index, opacity]) =>
      `<img src="${session.slideUrls[index].replace("slides", "reference")}" style="opacity:${opacity}">`,
  );
  const [offset, width, height] = await session.page.evaluate(
    async (markup) => {
      if (window.referenceMarkup !== markup) reference.innerHTML = window.referenceMarkup = markup;
      await Promise.all([...reference.querySelectorAll("img")].map((image) => image.decode()));
      return [reference.offsetLeft, reference.offsetWidth, reference.offsetHeight];
    },
    images.join("") + (session.setup.hasText ? TEXT_MARKUP : ""),
  );
  const { at } = await session.takeScreenshot();
  return (threshold, [left, right] = [0, 1]) => {
    // Chromium antialiases the outermost pixels of a scaled <img> differently from one paint to the next.
    const [firstX, endX] = [Math.round(left * width) + 1, Math.round(right * width) - 1];
    let differingCount = 0;
    for (let y = 1; y < height - 1; y++) {
      for (let x = firstX; x < endX; x++) {
        const expected = at(offset + x, y);
        if (at(x, y).some((channel, i) => Math.abs(channel - expected[i]) > threshold)) differingCount++;
      }
    }
    return differingCount / ((endX - firstX) * (height - 2));
  };
}
