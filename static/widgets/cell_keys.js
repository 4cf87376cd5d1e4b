// How keys move among a grid's cells, as in a spreadsheet.
import { isEditing } from "./field.js";
import { dirty } from "./typing.js";

/** @type {number | null} the column in which typing began along this row, and to which Enter goes back */
let firstColumn = null;
let hasWrapped = false; // Tab has begun a new row already, so Enter must not skip it

addEventListener("pointerdown", () => forget(), true);

function forget() {
  [firstColumn, hasWrapped] = [null, false];
}

/**
 * How many cells on, row by row, a key leads. Null if it is not for moving. Call this before entering the cell's text.
 * @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event
 * @param {number} column
 * @param {number} width
 */
export function cellsOn({ currentTarget: input, key, shiftKey }, column, width) {
  const [first, wasWrapped] = [firstColumn, hasWrapped];
  hasWrapped = false;
  if (key === "Tab") {
    const isTyping = first !== null || dirty.has(input);
    if (shiftKey) firstColumn = first !== null && column > 0 ? Math.min(first, column - 1) : null;
    else if (column === width - 1) [firstColumn, hasWrapped] = [null, isTyping];
    else if (isTyping) firstColumn = first ?? column;
    return shiftKey ? -1 : 1;
  }
  const down = wasWrapped ? 0 : width + (first ?? column) - column;
  /** @type {Record<string, number>} */
  const steps = { ArrowUp: -width, ArrowDown: width, Enter: shiftKey ? -width : down };
  if (!isEditing(input)) Object.assign(steps, { ArrowLeft: -1, ArrowRight: 1 });
  if (!(key in steps)) return null;
  forget();
  return steps[key];
}

/**
 * The cell that a key leads to, counted row by row. Null if it is not for moving, or is a Tab that leaves the grid.
 * @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event
 * @param {number} place
 * @param {number} width
 * @param {number} count
 */
export function nextPlace(event, place, width, count) {
  const wanted = cellsOn(event, place % width, width);
  if (wanted === null) return null;
  // With no row to go to, the next number would be typed over this one. Of two states, one number is all it takes.
  const isOnlyRow = count === width && width > 2;
  const next = place + (event.key === "Enter" && isOnlyRow && Math.abs(wanted) === width ? Math.sign(wanted) : wanted);
  if (next >= 0 && next < count) return next;
  return event.key === "Tab" ? null : place;
}
