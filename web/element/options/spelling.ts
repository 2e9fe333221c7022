// Finds the option that a misspelled name stands for. A page's own names must not match, so the rules are strict.

/** A shorter name is one edit away from too many words: `state` from `stats`, or `size` from `sizes`. */
const MIN_LENGTH_FOR_ANY_EDIT = 6;

const removeSeparators = (name: string): string => name.replace(/(?<=.)[-_]/g, "").toLowerCase();

/** Whether `text` differs from `name` only in letter case, hyphens and underscores. */
export const isRespelling = (text: string, name: string): boolean =>
  removeSeparators(text) === removeSeparators(name);

/** Whether `text` is `name` with two adjacent letters swapped, or one added, omitted or replaced. The first must match. */
export function isTypo(text: string, name: string): boolean {
  const [actual, expected] = [removeSeparators(text), removeSeparators(name)];
  let index = 0;
  while (index < expected.length && actual[index] === expected[index]) index++;
  if (!index || /[^a-z]/.test(actual)) return false;
  const matchesAfter = (actualCount: number, expectedCount: number): boolean =>
    actual.slice(index + actualCount) === expected.slice(index + expectedCount);
  const isSwap = actual[index] === expected[index + 1] && actual[index + 1] === expected[index];
  return (
    (isSwap && matchesAfter(2, 2)) ||
    (expected.length >= MIN_LENGTH_FOR_ANY_EDIT &&
      (matchesAfter(1, 0) || matchesAfter(0, 1) || matchesAfter(1, 1)))
  );
}
