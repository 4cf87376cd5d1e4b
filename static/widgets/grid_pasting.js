// Pasting into a grid whose cells are entered one by one.
import { bareValue } from "./typed_run.js";
import { commit, dirty } from "./typing.js";

/** @typedef {{text: string, input: HTMLInputElement}} Pasted */

const LABEL_COLUMNS = [0, 1, 2]; // a cause and its state may have one each

/** @param {string | null} text */
const folded = (text) =>
  (text ?? "")
    .trim()
    .toLowerCase()
    .replace(/\s*[=:]\s*/, " = ");

/**
 * Type a block into the fields from `first` on, or by its headings and labels if it has them. All of it, or else none.
 * @param {HTMLInputElement} first
 * @param {string[][]} block
 * @param {boolean} areChances
 */
export function spread(first, block, areChances) {
  const cells = LABEL_COLUMNS.map((count) => placed(first, block, count)).find(Boolean);
  if (!cells || block.every(isPair)) return false;
  // Beside a bare 40, a bare 1 is a percentage too.
  const inPercent = areChances && cells.some(({ text }) => bareValue(text) > 1);
  for (const { text, input } of cells) {
    input.value = inPercent && bareValue(text) >= 0 ? `${text.trim()}%` : text;
    dirty.add(input);
  }
  for (const { input } of cells) commit(input);
  return true;
}

/**
 * Whether a line such as 25,75 is two percentages, which must not pass for one with a decimal comma.
 * @param {string[]} line
 */
function isPair(line) {
  const pair = /^(\d+),([1-9]\d*|0)$/.exec(line.join("\t").trim());
  return pair !== null && Number(pair[1]) + Number(pair[2]) === 100;
}

/**
 * Each number with its field, if the block fits with that many columns of labels.
 * @param {HTMLInputElement} first
 * @param {string[][]} block
 * @param {number} labelCount
 * @returns {Pasted[] | null}
 */
function placed(first, block, labelCount) {
  const table = first.closest("table");
  const rows = [...(table?.tBodies[0].rows ?? [])];
  const inputs = rows.map((row) => [...row.querySelectorAll("input")]);
  const heads = [...(table?.querySelectorAll("thead .is-number") ?? [])].map((head) => folded(head.textContent));
  const top = inputs.findIndex((row) => row.includes(first));
  const named = block[0].slice(labelCount).map((text) => heads.indexOf(folded(text)));
  const isHeaded = block.length > 1 && !named.includes(-1);
  const isTurned = block.length === 1 && heads.length === 1 && labelCount === 0;
  const lines = isTurned ? block[0].map((text) => [text]) : block.slice(isHeaded ? 1 : 0);
  const left = labelCount > 0 && named.length === heads.length ? 0 : inputs[top].indexOf(first);
  const cells = lines.flatMap((line, down) => {
    const row = labelCount > 0 ? rowNamed(rows, line.slice(0, labelCount).join("=")) : top + down;
    return line
      .slice(labelCount)
      .map((text, across) => ({ text, input: inputs[row]?.[isHeaded ? named[across] : left + across] }))
      .filter(({ text }) => text.trim());
  });
  const isEachOnce = new Set(cells.map(({ input }) => input)).size === cells.length;
  const fits = cells.length > 0 && isEachOnce && cells.every(({ text, input }) => input && /^\P{L}*\d/u.test(text));
  return fits ? cells : null;
}

/**
 * The row with that label, or the only one that a part of its label can mean: "Rain" for "Rain = yes". -1 for none.
 * @param {HTMLTableRowElement[]} rows
 * @param {string} text
 */
function rowNamed(rows, text) {
  const [name, labels] = [folded(text.replace(/=\s*$/, "")), rows.map((row) => folded(row.cells[0].textContent))];
  if (labels.includes(name)) return labels.indexOf(name) === labels.lastIndexOf(name) ? labels.indexOf(name) : -1;
  const suited = labels.flatMap((label, row) => {
    const isCause = label.startsWith(`${name} = `) && !rows[row].matches(".is-minor");
    return isCause || label.endsWith(` = ${name}`) || label.replace(/ \([^=]*\)$/, "") === name ? [row] : [];
  });
  return suited.length === 1 && /\p{L}/u.test(name) ? suited[0] : -1;
}
