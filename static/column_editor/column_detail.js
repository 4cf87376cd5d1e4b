// An opened column: its values with their counts, and the states that they become.
import { button, classes, html, iconButton } from "../widgets/dom.js";
import { field } from "../widgets/field.js";
import { choice, labelled } from "./controls.js";
import { cutting } from "./cutting.js";

/** @import {ColumnDetail, StateRow, ValueRow} from "../protocol/types.js" */
/** @import {Content} from "../widgets/dom.js" */
/** @import {Send} from "./column_editor.js" */

/**
 * @param {ColumnDetail} detail
 * @param {string} problem
 * @param {Send} send
 */
export function columnDetail(detail, problem, send) {
  const { column, note, states } = detail;
  const hasValues = detail.cutting ? !detail.period : states.length > 0;
  return html(
    "div",
    { key: "detail", class: "bb-column-detail" },
    note && html("p", { key: "note" }, note),
    detail.cutting && cutting(column, detail.cutting, states[0]?.name ?? "", send),
    problem && html("p", { key: "problem", role: "alert" }, problem),
    html(
      "div",
      { key: "panes", class: "bb-column-panes" },
      hasValues && values(detail, send),
      states.length > 0 && pane("states", ["State", "Rows", ""], states.map(stateRow(detail, send))),
    ),
    html("div", { key: "tools", class: "bb-column-tools" }, tools(detail, send)),
  );
}

/**
 * @param {string} key
 * @param {string[]} heads
 * @param {Content} rows
 * @param {Content} [after]
 */
function pane(key, heads, rows, after) {
  const cells = heads.map((words) => html("th", { scope: "col" }, words));
  const table = html("table", {}, html("thead", {}, html("tr", {}, cells)), html("tbody", {}, rows));
  return html("div", { key, class: "bb-column-pane" }, table, after);
}

/**
 * @param {ColumnDetail} detail
 * @param {Send} send
 */
function values(detail, send) {
  const { column } = detail;
  const rows = detail.values.map((row) =>
    html(
      "tr",
      { key: row.value, class: classes(row.isUnknown && "is-in-doubt") },
      html("th", { scope: "row", title: row.value, dir: "auto" }, row.value),
      html("td", { class: "bb-column-count" }, row.rows),
      html("td", {}, detail.cutting ? asNumber(column, row, send) : asState(detail, row, send)),
    ),
  );
  if (!detail.cutting) {
    return pane("values", ["In the table", "Rows", "Read as"], rows, detail.unlisted && html("p", {}, detail.unlisted));
  }
  /** @param {string} value */
  const addCode = (value) => value.trim() && send({ type: "ReadValue", column, value: value.trim(), state: null });
  const adding = labelled("Also read as blank", field("", addCode, { placeholder: "such as 0 or -999" }));
  if (rows.length === 0) return html("div", { key: "values", class: "bb-column-pane" }, adding);
  return pane("values", ["Not read as written", "Rows", "Read as"], rows, adding);
}

/**
 * @param {string} column
 * @param {ValueRow} row
 * @param {Send} send
 */
function asNumber(column, { value, state, isUnknown }, send) {
  return field(state ?? "", (text) => send({ type: "ReadValue", column, value, state: text.trim() || null }), {
    placeholder: isUnknown ? "?" : "(a blank)",
    title: "Type the number that it stands for, or leave it empty for a blank",
    "aria-label": `Read ${value} as`,
  });
}

/**
 * @param {ColumnDetail} detail
 * @param {ValueRow} row
 * @param {Send} send
 */
function asState({ column, states, canAdd }, { value, state, isUnknown }, send) {
  /** @type {[string | null | undefined, string][]} */
  const options = states.map(({ name }) => [name, name]);
  if (canAdd && !states.some(({ name }) => name === value.trim())) options.push([value, "(a state of its own)"]);
  options.push([null, "(a blank)"]);
  if (isUnknown) options.unshift([undefined, "Choose…"]);
  return choice(`Read ${value} as`, isUnknown ? undefined : state, options, (chosen) => {
    if (chosen !== undefined) send({ type: "ReadValue", column, value, state: chosen });
  });
}

/**
 * @param {ColumnDetail} detail
 * @param {Send} send
 * @returns {(row: StateRow, place: number) => Content}
 */
function stateRow({ column, states, hasOwnStates, cutting: isCut }, send) {
  const isFree = !hasOwnStates && !isCut;
  return ({ name: state, rows, share }, place) => {
    /** @param {string} name */
    const rename = (name) => send({ type: "RenameColumnState", column, state, name });
    /** @param {number} by */
    const move = (by) => () => send({ type: "MoveColumnState", column, state, by });
    return html(
      "tr",
      { key: "state", subject: state },
      html(
        "th",
        { scope: "row", title: isFree ? "Type to rename it. Another state's name merges the two" : state },
        isFree ? field(state, rename, { "aria-label": `Name of the state ${state}` }) : state,
      ),
      html("td", { class: "bb-column-count bb-column-share", style: `--share: ${share}` }, rows),
      html(
        "td",
        { class: "bb-column-moves" },
        isFree && [
          iconButton("↑", `Move ${state} up`, move(-1), { disabled: place === 0 }),
          iconButton("↓", `Move ${state} down`, move(1), { disabled: place === states.length - 1 }),
        ],
      ),
    );
  };
}

/**
 * @param {ColumnDetail} detail
 * @param {Send} send
 */
function tools({ column, rareBelow, period, dayFirst, isChanged }, send) {
  /** @type {[NonNullable<typeof period>, string][]} */
  const periods = [
    ["year", "year"],
    ["month", "month"],
    ["weekday", "day of the week"],
  ];
  /** @type {[boolean, string][]} */
  const orders = [
    [true, "the day"],
    [false, "the month"],
  ];
  /** @param {string} text */
  const group = (text) => send({ type: "GroupRare", column, text: text.trim() });
  return [
    period &&
      labelled(
        "Group by",
        choice("Group by", period, periods, (chosen) => send({ type: "GroupDates", column, period: chosen })),
      ),
    dayFirst !== null &&
      labelled(
        "First comes",
        choice("First comes", dayFirst, orders, (chosen) => send({ type: "GroupDates", column, dayFirst: chosen })),
      ),
    rareBelow !== null &&
      labelled(
        "Put into “other” what has fewer rows than",
        field(rareBelow ? String(rareBelow) : "", group, { size: 4 }),
      ),
    isChanged && button("Forget my choices", () => send({ type: "ResetColumn", column }), { key: "reset" }),
  ];
}
