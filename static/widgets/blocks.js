// Blocks of cells, as spreadsheets put them on the clipboard.

/** @typedef {string[][]} Rows */

// A cell that holds a tab, a line break or a quote comes in quotes, with its own quotes doubled.
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n)/gy;

/**
 * @param {string} text
 * @returns {Rows}
 */
export function readBlock(text) {
  /** @type {Rows} */
  const rows = [[]];
  for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n*$/, "\n").matchAll(CELL)) {
    rows[rows.length - 1].push(plain ?? quoted.replaceAll('""', '"').replace(/\s+/g, " "));
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}

/**
 * Says whether the browser allowed it.
 * @param {Rows} rows
 */
export function copyBlock(rows) {
  /** @param {string} cell */
  const written = (cell) => {
    const safe = /^[=@]|^[+-].*[^\d\s.,%e/+-]/i.test(cell) ? `'${cell}` : cell; // never a formula
    return /["\t\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", rows.map((row) => row.map(written).join("\t")).join("\n"));
  };
  // Plain http has no navigator.clipboard.
  addEventListener("copy", fill, true);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  return isCopied;
}

/**
 * `rows` with `block` laid over them from that cell on. They grow downwards, and never sideways.
 * @param {Rows} rows
 * @param {Rows} block
 * @param {{row: number, column: number}} corner
 * @param {number} width
 * @returns {Rows}
 */
export const overlaid = (rows, block, { row, column }, width) =>
  Array.from({ length: Math.max(rows.length, row + block.length) }, (_, down) =>
    Array.from({ length: width }, (_, across) => block[down - row]?.[across - column] ?? rows[down]?.[across] ?? ""),
  );
