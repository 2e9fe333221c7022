// The events of effects arrive with their details through the element, swish(), React and the iframe.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { describe, test } from "node:test";
import { bundleClassicScript } from "../../tools/bundle.mjs";
import { PARENT_SCRIPT } from "./fixtures/frame-parent.mjs";
import { dragMouse, useChromium, waitInPage } from "./support/chromium.mjs";
import { DIST_DIRECTORY } from "./support/site.mjs";

const fixture = useChromium();
const EVENT_NAMES = ["fracture", "tear", "collision", "restore", "reveal"];
const OPTIONS = { src: "/checks.png", effect: "glass", floor: true, shards: 20, heal: 0, toughness: 0.2 };
const { src, ...effectOptions } = OPTIONS;

/** Defines `recordedEvents`, and `controls`, which sets properties and calls methods of the global `target`. */
const SUPPORT_SCRIPT = `<script>
  window.recordedEvents = [];
  window.recordEvent = ({ type, detail }) => recordedEvents.push({ type, detail });
  window.addListeners = () => ${JSON.stringify(EVENT_NAMES)}.forEach((name) => target.addEventListener("swish-" + name, recordEvent));
  window.controls = {
    get: (name) => target[name],
    set: (name, value) => { target[name] = value; },
    call: (name, ...args) => target[name](...args),
  };
</script>`;

const bundleReactApp = () =>
  bundleClassicScript(undefined, {
    entryPoints: undefined,
    alias: { "swish-image/react": resolve(DIST_DIRECTORY, "npm/react.js") },
    stdin: {
      resolveDir: ".",
      contents: `import { createElement } from "react";
        import { createRoot } from "react-dom/client";
        import { SwishImage } from "swish-image/react";
        createRoot(document.querySelector("div")).render(createElement(SwishImage, {
          ...${JSON.stringify(OPTIONS)}, className: "box", ref: (element) => { window.target = element; },
          onFracture: recordEvent, onTear: recordEvent, onCollision: recordEvent, onRestore: recordEvent, onReveal: recordEvent,
        }));`,
    },
  });

/** Each function returns the markup of a page. */
const INTERFACES = {
  "the element": () => `<swish-image id="target" class="box"></swish-image><script type="module">
    import "/swish/swish-image.js";
    Object.assign(target, ${JSON.stringify(OPTIONS)});
    addListeners();
  </script>`,
  "swish()": () => `<img class="box" src="${src}" alt=""><script type="module">
    import { swish } from "/swish/swish-image.js";
    [window.target] = swish("img", ${JSON.stringify(effectOptions)});
    addListeners();
  </script>`,
  async React() {
    fixture.site.routes.set("/react-app.js", { body: await bundleReactApp() });
    return '<div></div><script src="/react-app.js"></script>';
  },
  "the iframe": () => `${PARENT_SCRIPT}<script>
    addEventListener("message", ({ data: { event, detail } }) => {
      if (event) recordEvent({ type: event, detail });
      if (event === "swish-ready") window.target = frames[0];
    });
    window.controls = {
      get: async (get) => (await sendRequest({ get })).result,
      set: (set, value) => sendRequest({ set, value }),
      call: (call, ...args) => sendRequest({ call, args }),
    };
  </script><iframe class="box" src="${fixture.otherSite.url}/swish/embed.html?${new URLSearchParams(OPTIONS)}"></iframe>`,
};

/** Returns the detail of the first event of a type. */
async function waitForDetail(page, name) {
  const event = `recordedEvents.find(({ type }) => type === "swish-${name}")`;
  await waitInPage(page, event);
  return page.evaluate(`${event}.detail`);
}

function assertRanges(detail, ranges) {
  assert.deepEqual(Object.keys(detail), Object.keys(ranges));
  for (const [key, [min, max]] of Object.entries(ranges))
    assert.ok(detail[key] >= min && detail[key] <= max, `${key} of ${JSON.stringify(detail)}`);
}

describe("every event arrives with its detail", () => {
  for (const [name, createMarkup] of Object.entries(INTERFACES)) {
    test(`through ${name}`, async () => {
      const page = await fixture.openPage(SUPPORT_SCRIPT + (await createMarkup()), {
        loadScript: false,
        waitForReady: false,
      });
      await waitInPage(page, "window.target");
      await page.evaluate('controls.get("ready")');

      await page.evaluate('controls.call("strike", 0.25, 0.5)');
      assertRanges(await waitForDetail(page, "fracture"), {
        x: [0.24, 0.26],
        y: [0.49, 0.51],
        force: [0.01, 1],
      });
      assertRanges(await waitForDetail(page, "collision"), { x: [-1, 2], y: [0.5, 1.1], force: [0.001, 1] });
      assertRanges(await waitForDetail(page, "reveal"), { revealed: [1e-6, 1] });
      await page.evaluate('controls.set("heal", 10)');
      assert.equal(await waitForDetail(page, "restore"), null);

      await page.evaluate('controls.set("effect", "cloth")');
      await dragMouse(page, [100, 100], [620, 460], { release: false });
      assertRanges(await waitForDetail(page, "tear"), { x: [0, 1], y: [0, 1] });
    });
  }
});
