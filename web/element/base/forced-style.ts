// Style overrides that also apply where the page has declared a property as `!important`.
import { overrideStyle, setAttribute, toPropertyName } from "./dom.ts";
import { onAbort } from "./tasks.ts";

/** Cancels the CSS transitions that a change of the property `name` has started, so that the change is immediate. */
function cancelTransitions(element: Element, name: string): void {
  for (const animation of element.getAnimations())
    if ((animation as CSSTransition).transitionProperty === name) animation.cancel();
}

/** Sets an important inline declaration until `signal` aborts, and then restores the `style` attribute. */
export function setInlineStyle(element: Element, name: string, value: string, signal: AbortSignal): void {
  const { style } = element as HTMLElement;
  const originalAttribute = element.getAttribute("style");
  const originalText = style.cssText;
  const originalDeclaration = [style.getPropertyValue(name), style.getPropertyPriority(name)] as const;
  style.setProperty(name, value, "important");
  const writtenText = style.cssText;
  const writtenValue = style.getPropertyValue(name);
  cancelTransitions(element, name);
  onAbort(signal, () => {
    // Inline styles that the page has changed in the meantime are preserved.
    if (style.cssText === writtenText) style.cssText = originalText;
    else if (style.getPropertyValue(name) === writtenValue) style.setProperty(name, ...originalDeclaration);
    if (style.cssText === originalText && element.getAttribute("style") !== originalAttribute)
      setAttribute(element, "style", originalAttribute);
    // The original text may have consisted of other overrides, which have ended first.
    if (originalText && !style.length) element.removeAttribute("style");
    cancelTransitions(element, name);
  });
}

/**
 * Applies `declarations`, which maps CSS property names to computed values, until `signal` aborts. Only a property
 * that an animation cannot override is set inline, because that is a DOM mutation.
 */
export function forceStyle(
  element: Element,
  declarations: Record<string, string>,
  signal: AbortSignal,
): void {
  const computedStyle = getComputedStyle(element);
  const changes = Object.entries(declarations)
    .map(([name, value]) => ({ name, value, originalValue: computedStyle.getPropertyValue(name) }))
    .filter(({ value, originalValue }) => value !== originalValue);
  if (!changes.length) return;
  overrideStyle(
    element,
    Object.fromEntries(changes.map(({ name, value }) => [toPropertyName(name), value])),
    signal,
  );
  // This must be synchronous: an observer would otherwise see the inline style disappear during each measurement.
  const blockedChanges = changes.filter(
    ({ name, originalValue }) => computedStyle.getPropertyValue(name) === originalValue,
  );
  for (const { name, value } of blockedChanges) setInlineStyle(element, name, value, signal);
}
