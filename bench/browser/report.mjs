export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const formatNumber = (value, digitCount = 0) =>
  Number.isFinite(value) ? value.toFixed(digitCount) : "none";

/** Formats `ratio`, and compares it with `maxRatio` if there is one. */
export function formatRatio(ratio, maxRatio) {
  if (!maxRatio || !Number.isFinite(ratio)) return formatNumber(ratio, 2);
  return `${formatNumber(ratio, 2)} ${ratio <= maxRatio ? "≤" : "**>**"} ${maxRatio}`;
}

/** Returns a function that prints a row of a Markdown table immediately, so an interrupted run keeps its results. */
export function createTablePrinter(title, columnNames) {
  const printCells = (cells) => console.log(`| ${cells.join(" | ")} |`);
  let hasPrintedHeader = false;
  return (cells, error) => {
    if (!hasPrintedHeader) {
      console.log(`\n## ${title}\n`);
      printCells(columnNames);
      printCells(columnNames.map(() => "---"));
    }
    hasPrintedHeader = true;
    printCells(error ? [...cells.slice(0, -1), `${cells.at(-1)} **${error.slice(0, 90)}**`] : cells);
  };
}
