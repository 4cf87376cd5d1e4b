// A small spreadsheet: label columns, then cells that take typing, arrow keys and pasted blocks.
import { readBlock } from "./blocks.js";
import { nextPlace } from "./cell_keys.js";
import { classes, html, unchanged } from "./dom.js";
import { field } from "./field.js";
import { moreColumns, rowInHand } from "./grid_edges.js";
import { spread } from "./grid_pasting.js";
import { noteFocus, noteTyped } from "./typed_run.js";
import { markEntered } from "./typing.js";
import { unentered } from "./unentered.js";

/** @import {Content} from "./dom.js" */
/** @import {Enter} from "./field.js" */
/** @import {Place} from "./unentered.js" */
/**
 * @typedef {object} GridCell
 * @property {string} text
 * @property {Element} [content] in place of the text
 * @property {string} [exact] the tooltip
 * @property {string} [label]
 * @property {string} [className]
 * @property {number} [shade] from 0 to 1
 * @property {string | null} [edges] if it is selected, the sides of the selection that it lies on
 * @property {number} [key]
 * @property {number} [column]
 * @property {Place} [place]
 * @property {Enter} [enter] without it and a place, the cell is read-only
 * @property {(text: string, isBlock: boolean) => void} [paste] takes a block of several cells
 * @property {boolean} [pastesOne] it takes a single number too
 * @property {typeof moveFocus} [onkeydown] by default, keys move among the cells that are drawn
 */
/**
 * @typedef {object} GridRow
 * @property {string[]} labels
 * @property {GridCell[]} cells
 * @property {number} [key]
 * @property {number} [position]
 * @property {string} [className]
 * @property {Content[]} [tails] more cells, which need no heads
 * @property {Content} [after] a line below the row
 * @property {boolean} [isUnchanged] since it was last drawn
 */
/**
 * For a grid that is only the part in view of a larger one. Lengths are in pixels.
 * @typedef {object} Sheet
 * @property {number[]} widths of the columns that are drawn
 * @property {number} rowHeight
 * @property {number} rowCount of the whole
 * @property {number[]} margins what is not drawn: above, to the right, below and to the left
 * @property {boolean} areLabelsFixed
 */
/**
 * @typedef {object} Extras
 * @property {string} [className]
 * @property {Sheet} [sheet]
 * @property {(place: number) => Content} [heading] of a column of labels
 * @property {Place[]} [remarked] the places whose unentered texts are explained below; by default, those drawn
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
 * @param {Extras} extras
 */
export function grid(labelHeads, valueHeads, rows, name, { className, sheet, heading, remarked } = {}) {
  /** @param {number} place */
  const before = (place) => sheet?.widths.slice(0, place).reduce((total, width) => total + width, 0);
  const lefts = labelHeads.map((_, place) => sheet?.areLabelsFixed && `left: ${before(place)}px`);
  const heads = [
    ...labelHeads.map((text, place) =>
      html("th", { scope: "col", title: text, style: lefts[place] }, heading?.(place) ?? text),
    ),
    ...valueHeads.map((text) => html("th", { scope: "col", class: "is-number", title: text }, html("span", {}, text))),
  ];
  while (heads.length < labelHeads.length + (rows[0]?.cells.length ?? 0) + (rows[0]?.tails?.length ?? 0)) {
    heads.push(html("th", { scope: "col", class: "is-mark", "aria-label": "Marks" }));
  }
  const body = rows.map(({ key = "", position, labels, cells, className, tails, after, isUnchanged }) => [
    isUnchanged
      ? unchanged("tr", { key, subject: JSON.stringify(labels) })
      : html(
          "tr",
          {
            key,
            subject: JSON.stringify(labels),
            class: className,
            "data-row": position,
            "aria-rowindex": sheet && (position ?? 0) + 2,
          },
          labels.map((text, place) =>
            html("th", { scope: "row", style: lefts[place], title: sheet && text }, html("span", {}, text)),
          ),
          cells.map((one, place) => cell(one, valueHeads[place], !sheet)),
          tails?.map((tail) => html("td", { key: "tail", class: "is-tail" }, tail)),
        ),
    after &&
      html(
        "tr",
        { key: "after", class: "is-after", subject: JSON.stringify(labels) },
        html("td", { colspan: heads.length }, after),
      ),
  ]);
  const table = html(
    "table",
    {
      "aria-label": name,
      "aria-rowcount": sheet && sheet.rowCount + 1,
      style: sheet && `width: ${before(heads.length)}px`,
    },
    sheet &&
      html(
        "colgroup",
        {},
        sheet.widths.map((width) => html("col", { style: `width: ${width}px` })),
      ),
    html("thead", {}, html("tr", {}, heads)),
    html("tbody", {}, body),
  );
  table.addEventListener("focusin", noteFocus);
  const places = remarked ?? rows.flatMap(({ cells }) => cells.map(({ place }) => place));
  const isCrowded = !sheet && labelHeads.length > MOST_ROOMY_LABELS;
  const box = html(
    "div",
    {
      class: classes(
        "bb-grid",
        className,
        isCrowded && "is-crowded",
        sheet && "bb-scroller",
        sheet?.areLabelsFixed && "has-fixed-labels",
      ),
      style:
        sheet &&
        `--row: ${sheet.rowHeight}px; scroll-padding-left: ${sheet.areLabelsFixed ? before(labelHeads.length) : 0}px`,
    },
    sheet ? html("div", { style: `padding: ${sheet.margins.join("px ")}px` }, table) : table,
  );
  return html(
    "div",
    { key: className ?? name, class: "bb-gridded" },
    box,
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
 * @param {GridCell} content
 * @param {string} subject its column's head
 * @param {boolean} grows to fit its text
 */
function cell(content, subject, grows) {
  const { text, exact, label, className, place, enter, paste, key = "", shade } = content;
  const title = exact === text ? null : exact;
  const attributes = {
    key,
    subject,
    style: Boolean(shade) && `--share: ${shade}`,
    "data-column": content.column,
    "data-edges": content.edges,
  };
  if (!enter || !place) {
    return html(
      "td",
      { ...attributes, class: classes("is-number is-fixed", className), title },
      content.content ?? text,
    );
  }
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
    style: grows && `min-width: calc(${Math.max(4, Math.min(MOST_LETTERS, letters))}ch + 14px)`,
    "aria-label": label,
    onkeydown: content.onkeydown ?? moveFocus,
    onpaste(event) {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      if (!paste) return pasteByCells(event, pasted, place);
      const isBlock = /[\t\n;]|[\d%],? +[\d.]|\.\d+,/.test(pasted.trim());
      if (!isBlock && !content.pastesOne) return;
      event.preventDefault();
      markEntered(event.currentTarget);
      unentered.drop(place);
      paste(pasted, isBlock);
    },
  });
  return html("td", { ...attributes, class: classes("is-number", className) }, input);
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

/** @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event */
function moveFocus(event) {
  const { currentTarget: input } = event;
  /** @param {string} selector */
  const inputsOf = (selector) => [...(input.closest(selector)?.querySelectorAll("input") ?? [])];
  const inputs = inputsOf("table");
  const place = nextPlace(event, inputs.indexOf(input), inputsOf("tr").length, inputs.length);
  if (place === null) return;
  event.preventDefault();
  inputs[place].focus();
  inputs[place].select();
}
