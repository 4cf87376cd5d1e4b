// Pasting into a grid whose cells are entered one by one.
import { commit, dirty } from "./typing.js";

/** @param {string | null} text */
const folded = (text) => (text ?? "").trim().toLowerCase();

/**
 * Type a block into the fields from `first` on, or under their headings if it has them. All of it, or else none.
 * @param {HTMLInputElement} first
 * @param {string[][]} block
 * @param {boolean} areChances
 */
export function spread(first, block, areChances) {
  const table = first.closest("table");
  const rows = [...(table?.tBodies[0].rows ?? [])].map((row) => [...row.querySelectorAll("input")]);
  const heads = [...(table?.querySelectorAll("thead .is-number") ?? [])].map((head) => folded(head.textContent));
  const top = rows.findIndex((row) => row.includes(first));
  const named = block[0].map((text) => heads.indexOf(folded(text)));
  const isHeaded = block.length > 1 && !named.includes(-1);
  const isTurned = block.length === 1 && heads.length === 1;
  const lines = isTurned ? block[0].map((text) => [text]) : block.slice(isHeaded ? 1 : 0);
  /** @param {number} across */
  const columnOf = (across) => (isHeaded ? named[across] : rows[top].indexOf(first) + across);
  const cells = lines
    .flatMap((line, down) => line.map((text, across) => ({ text, input: rows[top + down]?.[columnOf(across)] })))
    .filter(({ text }) => text.trim());
  if (!cells.every(({ text, input }) => input && /^\P{L}*\d/u.test(text))) return false;
  // Beside a bare 40, a bare 1 is a percentage too.
  const isBare = (/** @type {string} */ text) => /^[\d.,\s]+$/.test(text);
  const inPercent = areChances && cells.some(({ text }) => isBare(text) && Number(text.replace(",", ".")) > 1);
  for (const { text, input } of cells) {
    input.value = inPercent && isBare(text) ? `${text.trim()}%` : text;
    dirty.add(input);
    commit(input);
  }
  return true;
}
