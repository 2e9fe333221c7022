// The Play, Freeze and Full screen buttons.
import type { App } from "./app.ts";
import { getElement, isTextInput, setPressed } from "./dom.ts";

function connectFreeze({ stage: { element } }: App): void {
  const button = getElement("freeze");
  button.onclick = () => {
    element.paused = !element.paused;
  };
  new MutationObserver(() => setPressed(button, element.paused)).observe(element, {
    attributeFilter: ["paused"],
  });

  // The F key freezes mid-gesture, when the pointer cannot reach the button. It goes to the image or to the
  // focused text input, whichever had input last.
  let lastInputTarget: "image" | "field" = "field";
  const createTargetSetter = (target: typeof lastInputTarget) => (): void => {
    lastInputTarget = target;
  };
  getElement("stage").addEventListener("pointermove", createTargetSetter("image"), { capture: true });
  addEventListener("focusin", createTargetSetter("field"));
  addEventListener("keydown", (event) => {
    const isFreezeKey = event.key?.toLowerCase() === "f" && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!isFreezeKey && event.key !== "Shift") lastInputTarget = "field";
    if (!isFreezeKey || !getElement("stage").matches(":hover, :focus-within")) return;
    if (isTextInput(event.target) && lastInputTarget === "field") return;
    event.preventDefault();
    if (!event.repeat) button.click();
  });
}

/** An iPhone has no Fullscreen API for elements, so there the viewer only fills the window. */
function connectFullScreen(): void {
  const [viewer, button] = [getElement("viewer"), getElement("full-screen")];
  const setFullScreen = (isFullScreen: boolean): void => {
    viewer.classList.toggle("full-screen", isFullScreen);
    setPressed(button, isFullScreen);
    for (const coveredElement of document.querySelectorAll<HTMLElement>(".site-header, .image-list, .panel"))
      coveredElement.inert = isFullScreen;
  };
  button.onclick = () => {
    const isFullScreen = !viewer.classList.contains("full-screen");
    setFullScreen(isFullScreen);
    if (isFullScreen) viewer.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  };
  document.addEventListener("fullscreenchange", () => setFullScreen(!!document.fullscreenElement));
  addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && !document.fullscreenElement && setFullScreen(false),
  );
}

export function connectToolbar(app: App): void {
  getElement("play").onclick = () =>
    getElement("slides-panel").hidden ? app.preview.playDefault() : app.preview.playTransition();
  connectFreeze(app);
  connectFullScreen();
}
