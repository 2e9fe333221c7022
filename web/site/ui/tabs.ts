import { getElement } from "./dom.ts";

const KEY_DIRECTIONS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Calls `onSelect` whenever a tab is selected. */
export function connectTabs(onSelect: () => void): void {
  const tabs = [...getElement("tabs").querySelectorAll("button")];
  const selectTab = (selected: HTMLElement): void => {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", String(tab === selected));
      tab.tabIndex = tab === selected ? 0 : -1;
      getElement(tab.getAttribute("aria-controls") as string).hidden = tab !== selected;
    }
    getElement("controls").scrollTop = 0;
    onSelect();
  };
  for (const [i, tab] of tabs.entries()) {
    tab.onclick = () => selectTab(tab);
    tab.onkeydown = ({ key }) => {
      const next = KEY_DIRECTIONS[key] && tabs.at((i + KEY_DIRECTIONS[key]) % tabs.length);
      if (!next) return;
      selectTab(next);
      next.focus();
    };
  }
  selectTab(tabs[0] as HTMLElement);
}

/** Shows the `data-help` text of the hovered or focused control in the help line. */
export function connectHelp(): void {
  const helpLine = getElement("help");
  const defaultText = helpLine.textContent;
  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      helpLine.textContent =
        (target as Element).closest?.<HTMLElement>("[data-help]")?.dataset.help ?? defaultText;
    });
  }
}
