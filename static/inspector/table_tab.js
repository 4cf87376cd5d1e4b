// The Table tab: a node's probabilities and its quick fills.
import { button, classes, html, iconButton } from "../widgets/dom.js";
import { grid } from "../widgets/grid.js";
import { endRun } from "../widgets/typed_run.js";
import { commit } from "../widgets/typing.js";
import { keyOf, unentered } from "../widgets/unentered.js";
import { enterCauses, noisyParameters } from "./noisy_parameters.js";

/** @import {NodePanel, QuickFill, SettleDrafts, TablePage, TableRow} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Content} from "../widgets/dom.js" */
/** @import {GridRow, Overrun} from "../widgets/grid.js" */
/** @import {Menu} from "../widgets/menu.js" */
/** @import {Typed} from "../widgets/unentered.js" */
/** @import {InspectorState} from "./state.js" */
/** @typedef {Pick<InspectorState, "look" | "choose" | "isChoosing" | "passAlong" | "arriving">} TableView */

const TYPING = {
  decimal: "Type 0.1, 10% or 1/10, or paste from a spreadsheet.",
  percent: "Type 10, 10% or 1/10, or paste from a spreadsheet.",
};

/**
 * @param {NodePanel} node
 * @param {Send} send
 * @param {TableView} view
 * @param {Pick<Menu, "open">} menu
 */
export function tableTab(node, send, view, menu) {
  const { name, parents, table, noisy } = node;
  const given = parents.length ? ` | ${parents.join(", ")}` : "";
  /** @param {NodePanel["unit"]} unit */
  const turnTo = (unit) => () => {
    commit();
    const run = endRun();
    view.look({ unit });
    enterAgain(name, unit === "percent" ? run : [], unit, send);
  };
  /** @type {(label: string, unit: NodePanel["unit"], title: string) => Element} */
  const unitButton = (label, unit, title) =>
    button(label, turnTo(unit), {
      title,
      "aria-label": title,
      "aria-pressed": String(node.unit === unit),
    });
  const tools = html(
    "div",
    { class: "bb-tools" },
    html(
      "div",
      { class: "bb-switch" },
      unitButton("0.1", "decimal", "Decimals"),
      unitButton("%", "percent", "Percentages"),
    ),
    button("Fill", (event) => menu.open(fills(node, send, view), event.currentTarget), { class: "bb-opens" }),
  );
  return [
    html("div", { class: "bb-heading" }, html("h3", {}, `P(${name}${given})`), tools),
    noisy && noisyParameters(node, noisy, send),
    view.isChoosing ? choices(node, send) : probabilities(node, send, view),
    table.pageCount > 1 && pager(table, view),
    html("div", { key: "remarks" }, remarks(node, send, view)),
    node.isLocked && html("p", { class: "bb-note" }, "Locked: learning leaves this table as it is."),
  ];
}

/**
 * A 20 that was refused as a decimal may do as a percentage, and so then does a 1 that was typed with it.
 * @param {string} node
 * @param {Typed[]} run
 * @param {NodePanel["unit"]} unit
 * @param {Send} send
 */
function enterAgain(node, run, unit, send) {
  const texts = [...unentered.left.filter(({ refusal }) => refusal), ...run].filter(({ place }) => place.node === node);
  const cells = [...new Map(texts.map(({ place, text }) => [keyOf(place), { place, text }])).values()];
  for (const { place, text } of cells.filter((cell) => cell.place.field === "table")) {
    const given = [...(place.states ?? [])];
    const cell = { node, state: given.pop()?.[1] ?? "", text, unit };
    unentered.attempt([{ place, text }], () => send("SetCell", { ...cell, given: Object.fromEntries(given) }));
  }
  const causes = cells.filter(({ place }) => place.field === "causes");
  /** @param {Typed} cell */
  const rowOf = ({ place }) => JSON.stringify(place.states?.slice(0, -1));
  for (const row of new Set(causes.map(rowOf))) {
    const together = causes.filter((cell) => rowOf(cell) === row);
    enterCauses(node, together, unit, send);
  }
}

/** @type {(node: NodePanel, row: TableRow) => Record<string, string>} */
const givenOf = (node, row) => Object.fromEntries(node.parents.map((parent, place) => [parent, row.given[place]]));

/**
 * @param {NodePanel} node
 * @param {Send} send
 * @param {TableView} view
 */
function fills({ name, parents, states, isLocked }, send, view) {
  /** @param {QuickFill["how"]} how */
  const fill = (how) => () => send("QuickFill", { node: name, how });
  const hasCauses = () => parents.length > 0 && states.length > 1;
  const isLogical = () => hasCauses() && states.length === 2;
  return [
    { label: "Uniform", detail: "all states equally likely", run: fill("uniform") },
    {
      label: states.length > 2 ? "Noisy-MAX" : "Noisy-OR",
      detail: "each cause acts on its own",
      isEnabled: hasCauses,
      run: () => send("MakeNoisy", { node: name }),
    },
    { label: "AND", detail: "when all parents hold", isEnabled: isLogical, run: fill("and") },
    { label: "OR", detail: "when any parent holds", isEnabled: isLogical, run: fill("or") },
    { label: "One state per row", detail: "you choose each", run: () => view.choose(true) },
    null,
    {
      label: isLocked ? "Unlock" : "Lock against learning",
      run: () => send("LockTables", { nodes: [name], is_locked: !isLocked }),
    },
  ];
}

/**
 * @param {NodePanel} node
 * @param {Send} send
 * @param {TableView} view
 */
function probabilities(node, send, view) {
  const { name, states, parents, table, unit, noisy } = node;
  /** @type {Overrun} */
  const overrun = (isForward, column) => {
    const page = table.page + (isForward ? 1 : -1);
    if (page < 0 || page >= table.pageCount) return false;
    commit();
    const row = `tr:${isForward ? "nth-child" : "nth-last-child"}(1 of :has(input))`;
    view.arriving = `[aria-label=Probabilities] ${row} td:nth-of-type(${column + 1}) input`;
    view.look({ page });
    return true;
  };
  /** @type {GridRow[]} */
  const rows = table.rows.map((row) => {
    const given = givenOf(node, row);
    const where = parents.map((parent) => `${parent} = ${given[parent]}`).join(", ");
    /** @type {(state: string, place: number) => (text: string) => void} */
    const typing = (state, place) => (text) => {
      const earlier = view.passAlong(JSON.stringify([name, given]), place, state);
      send("SetCell", { node: name, given, state, text, unit, earlier });
    };
    /** @param {SettleDrafts["how"]} how */
    const settle = (how) => () => send("SettleDrafts", { node: name, given, how });
    return {
      labels: row.given,
      tail: table.hasCases && casesButton(row, () => send("ShowRow", { node: name, given })),
      className: classes(Boolean(row.draftSum) && "is-draft", row.isInForce && "is-in-force"),
      cells: row.cells.map((cell, place) => ({
        ...cell,
        label: `${states[place]}${where && ` given ${where}`}`,
        className: classes(
          cell.isNewZero && "is-new-zero",
          cell.isSought && "is-sought",
          cell.isStandIn && "is-unfilled",
        ),
        place: { node: name, field: "table", states: [...Object.entries(given), [name, states[place]]] },
        enter: noisy ? undefined : typing(states[place], place),
        overrun,
        paste: (text) => send("PasteBlock", { node: name, given, state: states[place], text, unit }),
      })),
      after: row.draftSum && html("div", { class: "bb-draft" }, `Draft: sums to ${row.draftSum}`, settlers(settle, "")),
    };
  });
  return grid(parents, table.hasCases ? [...states, "Cases"] : states, rows, "Probabilities");
}

/**
 * @param {TableRow} row
 * @param {() => void} show
 */
function casesButton({ cases, hasFewCases }, show) {
  const warning = cases === "0" ? "No case stands behind this row. " : "Few cases stand behind this row. ";
  const title = `${hasFewCases ? warning : ""}Click to see how sure it is.`;
  return button(`${hasFewCases ? "⚠ " : ""}${cases}`, show, {
    class: classes("bb-cases", hasFewCases && "is-few"),
    title,
  });
}

/** @type {(settle: (how: SettleDrafts["how"]) => () => void, all: string) => Content} */
const settlers = (settle, all) =>
  html(
    "span",
    { class: "bb-tools" },
    button(`Normalise${all}`, settle("normalise"), { title: "Scale the numbers to sum to 1" }),
    button(`Complement${all}`, settle("complement"), {
      title: "Give what is left of 1 to the cells that you did not type",
    }),
    iconButton("✕", `Discard${all || " the draft"}`, settle("discard")),
  );

/**
 * @param {NodePanel} node
 * @param {Send} send
 */
function choices(node, send) {
  const rows = node.table.rows.map((row) => {
    /** @param {{currentTarget: HTMLSelectElement}} event */
    const onchange = ({ currentTarget: list }) =>
      send("ChooseState", { node: node.name, given: givenOf(node, row), state: list.value });
    const select = html(
      "select",
      { value: row.certain ?? "", onchange, "aria-label": `State given ${row.given.join(", ") || "nothing"}` },
      html("option", { value: "", disabled: true }, "choose…"),
      node.states.map((state) => html("option", { value: state }, state)),
    );
    return { labels: row.given, cells: [select] };
  });
  return grid(node.parents, [node.name], rows, "One state per row");
}

/**
 * @param {TablePage} table
 * @param {TableView} view
 */
function pager({ page, pageCount, range }, view) {
  /** @type {(symbol: string, label: string, to: number) => Element} */
  const turn = (symbol, label, to) =>
    iconButton(symbol, label, () => view.look({ page: to }), { disabled: to < 0 || to >= pageCount });
  return html(
    "div",
    { key: "pager", class: "bb-inline" },
    turn("‹", "Earlier rows", page - 1),
    range,
    turn("›", "Later rows", page + 1),
  );
}

/**
 * @param {NodePanel} node
 * @param {Send} send
 * @param {TableView} view
 */
function remarks({ name, table, noisy, unit }, send, view) {
  /** @param {Content[]} content */
  const note = (...content) => html("p", { class: "bb-note" }, content);
  if (view.isChoosing) return note(button("Show the numbers", () => view.choose(false)));
  if (noisy) return note(button("Edit these numbers freely", () => send("MakePlain", { node: name })));
  /** @param {Content[]} content */
  const warning = (...content) => html("p", { class: "bb-warning" }, content);
  /** @param {SettleDrafts["how"]} how */
  const settleAll = (how) => () => send("SettleDrafts", { node: name, how });
  const whole = unit === "percent" ? "100%" : "1";
  return [
    (table.draftCount > 1 || (table.draftCount > 0 && table.pageCount > 1)) &&
      html("div", { class: "bb-draft" }, settlers(settleAll, " all")),
    note(TYPING[unit]),
    table.draftCount > 0 &&
      warning(`Beliefs leave a draft out until it sums to ${whole}. They use the numbers that ✕ would bring back.`),
    table.showsStandIns &&
      warning(
        table.neverFilled ? "This table is not filled yet." : "Rows in italics are not filled yet.",
        " Until then, beliefs use the stand-in numbers shown.",
      ),
    table.hasNewZeros && warning("Underlined zeros came with a new state, which cannot happen until you change them."),
  ];
}
