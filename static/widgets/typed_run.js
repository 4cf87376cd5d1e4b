// The cells that were typed one after another in one grid. They were meant in one unit.
import { awaited, dirty, markEntered } from "./typing.js";
import { keyOf, unentered } from "./unentered.js";

/** @import {Place, Typed} from "./unentered.js" */

const SLIP_ODDS = 3; // with this many rows of decimals to each row of percentages, the latter were slips

/** @type {Map<string, Typed & {input: HTMLInputElement}>} in the order of typing */
const run = new Map();

/**
 * The value of a number without a sign of its unit, and NaN for any other text.
 * @param {string} text
 */
export const bareValue = (text) => (text.trim() ? Number(text.replace(",", ".")) : Number.NaN);

/** @type {(input: HTMLInputElement, place: Place, text: string) => void} */
export function noteTyped(input, place, text) {
  run.delete(keyOf(place));
  run.set(keyOf(place), { input, place, text });
}

/**
 * A run ends when the cursor comes into a grid from elsewhere on the page. Another window does not end it, and nor
 * does coming back to a refused cell.
 * @param {FocusEvent} event
 */
export function noteFocus({ currentTarget, relatedTarget: last }) {
  const grid = /** @type {Element} */ (currentTarget);
  const cells = [...run.values()];
  const isElsewhere = last instanceof Element && !grid.contains(last);
  const isFinished = isElsewhere && !cells.some(({ place }) => unentered.at(place)?.refusal);
  if (isFinished || cells.some(({ input }) => !grid.contains(input))) run.clear();
}

/**
 * The number in a cell that the network has not taken, or may not: it is pasted, on its way, or refused.
 * @param {HTMLInputElement} input
 * @param {Place} place
 */
export function takeWaiting(input, place) {
  if (dirty.has(input)) {
    markEntered(input);
    noteTyped(input, place, input.value);
    return input.value;
  }
  const kept = unentered.at(place);
  const text = kept?.refusal ? kept.text : awaited.has(input) && run.get(keyOf(place))?.text;
  return text && /^[\d.,%/\s]+$/.test(text) ? text : "";
}

/**
 * End the run. If it holds a 20 that can only be a percentage, give its bare numbers, which were percentages too.
 * @returns {Typed[]}
 */
export function endRun() {
  // What was undone, escaped or filled over is no longer in its cell.
  const cells = [...run.values()].filter(
    ({ input, text }) =>
      input.isConnected && [input.value, input.title].some((shown) => bareValue(shown) === bareValue(text)),
  );
  run.clear();
  /** @param {(value: number) => boolean} holds */
  const rowsWhere = (holds) =>
    new Set(cells.filter(({ text }) => holds(bareValue(text))).map(({ input }) => input.closest("tr")));
  const inPercent = rowsWhere((value) => value > 1 && value <= 100);
  const inDecimals = [...rowsWhere((value) => value > 0 && value < 1)].filter((row) => !inPercent.has(row));
  const areSlips = inDecimals.length >= SLIP_ODDS * inPercent.size;
  // Several numbers in a table's row, and none above 1, cannot come to 100. A cause's need not.
  const byRow = Map.groupBy(
    cells.filter(({ place }) => place.field === "table"),
    ({ input }) => input.closest("tr"),
  );
  /** @param {HTMLTableRowElement | null} row */
  const isMeant = (row) => inPercent.has(row) || !(areSlips || (byRow.get(row)?.length ?? 0) > 1);
  return cells.filter(({ input }) => isMeant(input.closest("tr"))).map(({ place, text }) => ({ place, text }));
}
