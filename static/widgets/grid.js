// A small spreadsheet: label columns, then cells that take typing, arrow keys and pasted blocks.
import { classes, html } from "./dom.js";
import { field, REPLACING } from "./field.js";
import { dirty, markEntered } from "./typing.js";

/** @import {Content} from "./dom.js" */
/** @import {Enter} from "./field.js" */
/**
 * @typedef {object} GridCell
 * @property {string} text
 * @property {string} [exact] the tooltip
 * @property {string} [label]
 * @property {string} [className]
 * @property {Enter} [enter] without it, the cell is read-only
 * @property {(text: string) => void} [paste] takes a block of several cells
 */
/**
 * @typedef {object} GridRow
 * @property {string[]} labels
 * @property {(GridCell | Element)[]} cells
 * @property {string} [className]
 * @property {Content} [tail] one more cell
 * @property {Content} [after] a line below the row
 */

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
      row.labels.map((text) => html("th", { scope: "row", title: text }, text)),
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
  return html("div", { key: name, class: "bb-grid" }, table);
}

/**
 * @param {GridCell | Element} content
 * @param {string} subject its column's head
 */
function cell(content, subject) {
  if (content instanceof Element) return html("td", { subject, class: "is-number is-fixed" }, content);
  const { text, exact, label, className, enter, paste } = content;
  const title = exact === text ? null : exact;
  if (!enter) return html("td", { subject, class: classes("is-number is-fixed", className), title }, text);
  const input = field(text, enter, {
    title,
    dir: "ltr",
    size: 1,
    style: `min-width: calc(${Math.max(4, text.length)}ch + 14px)`,
    "aria-label": label,
    ...REPLACING,
    onkeydown: moveFocus,
    onpaste(event) {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      if (!paste || !/[\t\n;]|[\d%],? +[\d.]|\.\d+,/.test(pasted.trim())) return;
      event.preventDefault();
      markEntered(event.currentTarget);
      paste(pasted);
    },
  });
  return html("td", { subject, class: classes("is-number", className) }, input);
}

/** @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event */
function moveFocus(event) {
  const { currentTarget: input, key, shiftKey } = event;
  /** @param {string} selector */
  const inputsOf = (selector) => [...(input.closest(selector)?.querySelectorAll("input") ?? [])];
  const [inputs, width] = [inputsOf("table"), inputsOf("tr").length];
  /** @type {Record<string, number>} */
  const steps = { ArrowUp: -width, ArrowDown: width, Enter: shiftKey ? -width : width, Tab: shiftKey ? -1 : 1 };
  if (!dirty.has(input)) Object.assign(steps, { ArrowLeft: -1, ArrowRight: 1 });
  if (!(key in steps)) return;
  const next = inputs[inputs.indexOf(input) + steps[key]];
  if (!next && key === "Tab") return;
  event.preventDefault();
  (next ?? input).focus();
  (next ?? input).select();
}
