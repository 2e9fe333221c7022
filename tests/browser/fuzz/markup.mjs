// The fuzzed page. Its globals are `target`, the element under test, and `e`, which has Swish's members: `target`
// itself, or its handle from `swish()`. `reference` is a plain copy of the image that `target` should display.

/** With these values every effect ends within about a second. */
const FAST_OPTIONS = {
  duration: 0.2,
  interval: 0.5,
  persistence: 0.7,
  damping: 10,
  viscosity: 10,
  shards: 20,
  resolution: 48,
};

const STYLE = `<style>
  html { scrollbar-width: none; overflow-anchor: none }
  #stage { position: relative; height: 6000px; --width: 24vw; --height: 24vh }
  #stage > * { position: absolute; top: 0 }
  #target, #reference { display: block; width: var(--width); height: var(--height); object-fit: cover }
  #reference { left: 50vw }
  #reference img { position: absolute; width: 100%; height: 100%; object-fit: cover }
  #stage b { position: absolute; left: 2px; top: 2px; font: bold 14px/1 sans-serif; color: #888 }
  #stage > #neighbors { top: 60vh }
  #stage > #gallery { top: 3000px }
  #neighbors > *, #gallery > * { float: left; width: 24px; height: 18px }
</style>`;

export const TEXT_MARKUP = "<b data-swish>Text</b>";

export const NEIGHBOR_MARKUP =
  '<swish-image src="/reference/black.png" effect="stir" resolution="16" persistence="0.7"></swish-image>';

export const createSlideMarkup = (url, isLazy) =>
  `<img src="${url}" alt="Slide"${isLazy ? ' loading="lazy" hidden' : ""}>`;

function createTargetMarkup({ kind, hasText }, options, slideUrls) {
  if (kind === "swish()") {
    return `<img id="target" src="${slideUrls[0]}" alt="Slide" tabindex="0"><script type="module">
      import { swish } from "/swish/swish-image.js";
      [window.e] = swish(target, ${JSON.stringify(options)});
    </script>`;
  }
  const attributes = Object.entries({
    ...options,
    ...(kind === "src" && { src: slideUrls[0], alt: "Slide" }),
  })
    .filter(([, value]) => value !== null)
    .map(([name, value]) => (value === true ? name : `${name}="${value}"`));
  const slides =
    kind === "src"
      ? []
      : slideUrls.map((url, index) => createSlideMarkup(url, kind === "lazy slides" && index > 0));
  return `<swish-image id="target" ${attributes.join(" ")}>${slides.join("")}${hasText ? TEXT_MARKUP : ""}</swish-image>
    <script type="module">window.e = target</script>`;
}

/** `setup` is the `setup` of a scenario. */
export const createPageMarkup = (setup, slideUrls) => `${STYLE}
  <div id="stage" style="margin-top: ${setup.startsOffscreen ? 3000 : 0}px">
    <div id="firstParent">${createTargetMarkup(setup, { ...FAST_OPTIONS, ...setup.options }, slideUrls)}</div>
    <div id="secondParent"></div>
    <div id="reference"></div>
    <div id="neighbors">${NEIGHBOR_MARKUP.repeat(setup.neighborCount)}</div>
    <div id="gallery"></div>
  </div>
  <script>
    // A named element is a global only while it is connected.
    window.target = document.getElementById("target");
    window.errors = [];
    window.changeCount = 0;
    target.addEventListener("swish-error", ({ detail }) => errors.push(detail));
    target.addEventListener("swish-change", () => changeCount++);

    window.promises = [];
    /** Returns a record of the status of \`promise\`, which must settle by the end of the scenario. */
    function trackPromise(name, promise) {
      const record = { name, status: "pending" };
      promises.push(record);
      promise.then(
        () => Object.assign(record, { status: "fulfilled" }),
        ({ code, message }) => Object.assign(record, { status: "rejected", code, message }),
      );
      return record;
    }
  </script>`;
