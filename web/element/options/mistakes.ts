// Describes likely mistakes that the parser cannot see. They change no option, so this is not in the first script.
import { shaderInputNames } from "../../generated/glsl.ts";
import { textureNames } from "../../generated/table.ts";
import { toPropertyName } from "../base/dom.ts";
import { quoteValue } from "../base/errors.ts";
import type { AttributeDefinition, OptionParser } from "./parse.ts";
import type { Replacement } from "./requirements.ts";
import { isRespelling, isTypo } from "./spelling.ts";

const URL_ATTRIBUTES = ["src", "srcset", ...textureNames];
const SCRIPT_PROPERTIES = ["uniforms", ...Object.keys(shaderInputNames)];
const QUOTE_ADVICE = 'Replace its typographic quotes with straight ones (").';

/** Returns the attribute that the unknown name `actual`, with the value `text`, is a misspelling of. */
function suggestName(actual: string, text: string, parser: OptionParser): string | undefined {
  // A similar name with a value that the attribute would reject, such as `internal="yes"`, is the page's own.
  const acceptsText = ({ name, default: defaultValue }: AttributeDefinition): boolean =>
    text
      ? !parser.parseOptions((candidate) => (candidate === name ? text : null)).problems.length
      : defaultValue === false;
  return parser.definitions.find(
    (definition) =>
      isRespelling(actual, definition.name) || (isTypo(actual, definition.name) && acceptsText(definition)),
  )?.name;
}

/** Returns a message if `name` is probably a mistyped attribute of `<swish-image>`. */
export function describeAttributeMistake(
  name: string,
  text: string,
  parser: OptionParser,
): string | undefined {
  // HTML parses `effect=“water slice”` as two attributes, of which the second ends with the quote.
  if (/[‘-‟«»]$/.test(name))
    return `The attribute value that ends with ${name} is split at its spaces. ${QUOTE_ADVICE}`;
  if (parser.definitions.some((definition) => definition.name === name)) return;
  const property = SCRIPT_PROPERTIES.find((candidate) => isRespelling(name, candidate));
  if (property) return `${quoteValue(name)} is not an attribute. Set the property ${property} from a script.`;
  const expected = suggestName(name, text, parser);
  return expected && `${quoteValue(name)} is not an attribute. Write ${expected}.`;
}

/** Returns a message if `name`, which is not a member of the element, is probably a mistyped property. */
export function describePropertyMistake(
  name: string,
  value: unknown,
  parser: OptionParser,
): string | undefined {
  const expected = /string|number|boolean/.test(typeof value)
    ? suggestName(name, `${value}`, parser)
    : undefined;
  return expected && `${quoteValue(name)} is not a property. Write ${toPropertyName(expected)}.`;
}

export const describeReplacement = ([dropped, replacer]: Replacement): string =>
  `${dropped} is disabled, because it cannot run together with ${replacer}. Remove one of them.`;

/** Whether `interval` is in range both as seconds and as milliseconds. */
export const isAmbiguousInterval = (interval: number, { min = 0, max = 0 }: AttributeDefinition): boolean =>
  interval >= 1000 * min && interval <= max;

/** Returns a message for each value that is valid, but probably means something else than its author intended. */
export function describeValueMistakes(
  getText: (name: string) => string | null | undefined,
  parser: OptionParser,
): string[] {
  const messages = URL_ATTRIBUTES.filter((name) => /^[‘-‟«»]/.test(getText(name) ?? "")).map(
    (name) => `${name} is ${quoteValue(getText(name))}. ${QUOTE_ADVICE}`,
  );
  const interval = Number(getText("interval"));
  const definition = parser.definitions.find(({ name }) => name === "interval") as AttributeDefinition;
  if (isAmbiguousInterval(interval, definition))
    messages.push(
      `interval is "${interval}", which means ${interval} seconds. For milliseconds, write "${interval}ms"; to confirm seconds, "${interval}s".`,
    );
  return messages;
}
