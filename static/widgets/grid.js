// A small spreadsheet: label columns, then cells that take typing, arrow keys and pasted blocks.
import { readBlock } from "./blocks.js";
import { cellsOn } from "./cell_keys.js";
import { classes, html } from "./dom.js";
import { field } from "./field.js";
import { moreColumns, rowInHand } from "./grid_edges.js";
import { spread } from "./grid_pasting.js";
import { noteFocus, noteTyped } from "./typed_run.js";
import { markEntered } from "./typing.js";
import { unentered } from "./unentered.js";

/** @import {Content} from "./dom.js" */
/** @import {Enter} from "./field.js" */
/** @import {Place} from "./unentered.js" */
/** @typedef {(isForward: boolean, column: number) => boolean} Overrun goes on past the rows in view, if it can */
/**
 * @typedef {object} GridCell
 * @property {string} text
 * @property {string} [exact] the tooltip
 * @property {string} [label]
 * @property {string} [className]
 * @property {Place} [place]
 * @property {Enter} [enter] without it and a place, the cell is read-only
 * @property {(text: string) => void} [paste] takes a block of several cells
 * @property {Overrun} [overrun]
 */
/**
 * @typedef {object} GridRow
 * @property {string[]} labels
 * @property {(GridCell | Element)[]} cells
 * @property {string} [className]
 * @property {Content} [tail] one more cell
 * @property {Content} [after] a line below the row
 */

const MISFIT =
  "Nothing was pasted. Copy numbers alone, or under these headings, and no more than fit from this cell on.";
const MOST_REFUSED = 8; // letters of a refused block that stay in its cell
const MOST_ROOMY_LABELS = 4;
const MOST_LETTERS = 24; // that a cell grows for, which any number fits

/**
 * @param {string[]} labelHeads
 * @param {string[]} valueHeads
 * @param {GridRow[]} rows
 * @param {string} name
 */
export function grid(labelHeads, valueHeads, rows, name) {
  const heads = [
    labelHeads.map((text) => html("th", { scope: "col", title: text }, text)),
    valueHeads.map((text) => html("th", { scope: "col", class: "is-number", title: text }, text)),
  ];
  const body = rows.map((row) => [
    html(
      "tr",
      { subject: JSON.stringify(row.labels), class: row.className },
      row.labels.map((text) => html("th", { scope: "row" }, html("span", {}, text))),
      row.cells.map((one, place) => cell(one, valueHeads[place])),
      row.tail && html("td", { key: "tail", class: "is-number" }, row.tail),
    ),
    row.after &&
      html(
        "tr",
        { key: "after", subject: JSON.stringify(row.labels) },
        html("td", { colspan: heads.flat().length }, row.after),
      ),
  ]);
  const table = html(
    "table",
    { "aria-label": name },
    html("thead", {}, html("tr", {}, heads)),
    html("tbody", {}, body),
  );
  table.addEventListener("focusin", noteFocus);
  const places = rows.flatMap(({ cells }) => cells.map((one) => (one instanceof Element ? undefined : one.place)));
  return html(
    "div",
    { key: name },
    html("div", { class: classes("bb-grid", labelHeads.length > MOST_ROOMY_LABELS && "is-crowded") }, table),
    moreColumns(),
    rowInHand(),
    refusals(places),
    leftUnentered(places),
  );
}

/**
 * Why the texts in these places were refused.
 * @param {(Place | undefined)[]} places
 */
function refusals(places) {
  const reasons = new Set(places.map((place) => unentered.at(place)?.refusal).filter(Boolean));
  if (reasons.size === 0) return null;
  return [
    [...reasons].map((reason) => html("p", { class: "bb-refusal" }, reason)),
    html("p", { class: "bb-note" }, "Text in red is not used. Correct it, or press Escape in its cell."),
  ];
}

/**
 * A browser that closes in mid-typing leaves a number in its cell. Likelihoods wait on purpose, and say so themselves.
 * @param {(Place | undefined)[]} places
 */
function leftUnentered(places) {
  const left = places.map((place) => unentered.at(place));
  if (!left.some((typed) => typed && !typed.isLive && !typed.refusal && typed.place.field !== "likelihood"))
    return null;
  const remedy = "Press Enter in its cell to use it, or Escape to drop it.";
  return html("p", { class: "bb-warning" }, `The tinted number is not entered, so beliefs do not use it. ${remedy}`);
}

/**
 * @param {GridCell | Element} content
 * @param {string} subject its column's head
 */
function cell(content, subject) {
  if (content instanceof Element) return html("td", { subject, class: "is-number is-fixed" }, content);
  const { text, exact, label, className, place, enter, paste } = content;
  const title = exact === text ? null : exact;
  if (!enter || !place) return html("td", { subject, class: classes("is-number is-fixed", className), title }, text);
  /** @type {Enter} the text as it was shown stands for the number in full */
  const attempt = (typed, input) => {
    const entered = typed === text && exact ? exact : typed;
    noteTyped(input, place, entered);
    unentered.attempt([{ place, text: typed }], () => enter(entered, input));
  };
  const shown = unentered.at(place)?.text ?? text;
  const letters = shown.length + (shown.includes("%") ? 0.5 : 0); // that sign is wider than a digit
  const input = field(text, attempt, {
    place,
    isReplacing: true,
    title,
    dir: "ltr",
    size: 1,
    style: `min-width: calc(${Math.max(4, Math.min(MOST_LETTERS, letters))}ch + 14px)`,
    "aria-label": label,
    onkeydown: (event) => moveFocus(event, content.overrun),
    onpaste(event) {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      if (!paste) return pasteByCells(event, pasted, place);
      if (!/[\t\n;]|[\d%],? +[\d.]|\.\d+,/.test(pasted.trim())) return;
      event.preventDefault();
      markEntered(event.currentTarget);
      unentered.drop(place);
      paste(pasted);
    },
  });
  return html("td", { subject, class: classes("is-number", className) }, input);
}

/**
 * @param {ClipboardEvent & {currentTarget: HTMLInputElement}} event
 * @param {string} pasted
 * @param {Place} place
 */
function pasteByCells(event, pasted, place) {
  const block = readBlock(pasted);
  if (block.flat().length < 2) return;
  event.preventDefault();
  if (spread(event.currentTarget, block, place.field !== "likelihood")) return;
  markEntered(event.currentTarget);
  unentered.keep({ place, text: `${block.flat().join("; ").slice(0, MOST_REFUSED)}…`, refusal: MISFIT });
}

/**
 * @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event
 * @param {Overrun} [overrun]
 */
function moveFocus(event, overrun) {
  const { currentTarget: input, key } = event;
  /** @param {string} selector */
  const inputsOf = (selector) => [...(input.closest(selector)?.querySelectorAll("input") ?? [])];
  const [inputs, width] = [inputsOf("table"), inputsOf("tr").length];
  const wanted = cellsOn(event, inputs.indexOf(input) % width, width);
  if (wanted === null) return;
  // With no row to go to, the next number would be typed over this one. Of two states, one number is all it takes.
  const isOnlyRow = inputs.length === width && width > 2;
  const step = key === "Enter" && isOnlyRow && Math.abs(wanted) === width ? Math.sign(wanted) : wanted;
  const place = inputs.indexOf(input) + step;
  const next = inputs[place];
  if (!next && overrun?.(place > 0, (place + width) % width)) return event.preventDefault();
  if (!next && key === "Tab") return;
  event.preventDefault();
  (next ?? input).focus();
  (next ?? input).select();
}
