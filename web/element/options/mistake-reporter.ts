import { createError } from "../base/errors.ts";
import type { EventEmitter } from "../base/event-emitter.ts";
import { onAbort } from "../base/tasks.ts";
import {
  describeAttributeMistake,
  describePropertyMistake,
  describeReplacement,
  describeValueMistakes,
} from "./mistakes.ts";
import type { OptionParser } from "./parse.ts";
import type { Replacement } from "./requirements.ts";

interface OptionSource {
  readonly element: HTMLElement;
  getAttribute(name: string): string | null;
}

/** Reports each likely mistake in one element's options once. */
export class MistakeReporter {
  readonly #source: OptionSource;
  readonly #parser: OptionParser;
  readonly #events: EventEmitter;
  /** Undefined for a target of `swish()`, whose attributes and properties are all the page's own. */
  readonly #tag?: HTMLElement;
  readonly #checkedAttributes = new Set<string>();
  readonly #checkedProperties = new Set<string>();
  #valueMessages: string[] = [];

  constructor(source: OptionSource, parser: OptionParser, events: EventEmitter, signal: AbortSignal) {
    this.#source = source;
    this.#parser = parser;
    this.#events = events;
    if (source.element.localName !== "swish-image") return;
    this.#tag = source.element;
    // An unknown attribute causes no `attributeChangedCallback`.
    const observer = new MutationObserver(() => this.#checkNames());
    observer.observe(this.#tag, { attributes: true });
    onAbort(signal, () => observer.disconnect());
  }

  update(replacements: Replacement[]): void {
    const messages = [
      ...describeValueMistakes((name) => this.#source.getAttribute(name), this.#parser),
      ...replacements.map(describeReplacement),
    ];
    for (const message of messages) if (!this.#valueMessages.includes(message)) this.#report(message);
    this.#valueMessages = messages;
    this.#checkNames();
  }

  #checkNames(): void {
    const tag = this.#tag;
    if (!tag) return;
    for (const name of takeNewNames(tag.getAttributeNames(), this.#checkedAttributes))
      this.#report(describeAttributeMistake(name, tag.getAttribute(name) ?? "", this.#parser));
    for (const name of takeNewNames(Object.keys(tag), this.#checkedProperties))
      this.#report(describePropertyMistake(name, Reflect.get(tag, name), this.#parser));
  }

  #report(message?: string): void {
    if (message) this.#events.report(createError("bad-value", message));
  }
}

/** Returns the `names` that are not in `knownNames`, and adds them to it. */
const takeNewNames = (names: string[], knownNames: Set<string>): string[] =>
  names.filter((name) => !knownNames.has(name) && knownNames.add(name));
