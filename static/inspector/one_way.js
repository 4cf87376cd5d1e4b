// Below a table: whether each cause pushes one way only, and a way to the rows in which one does not.
import { button, classes, html } from "../widgets/dom.js";
import { note } from "./notes.js";

/** @import {BothWays, NodePanel, OneWayCheck} from "../protocol/types.js" */
/** @import {TableParts} from "./assembly.js" */

/**
 * @param {NodePanel} node
 * @param {OneWayCheck} check
 * @param {TableParts} parts
 */
export function oneWayLine({ parents }, { summary, faults }, { state: { table }, menu }) {
  if (faults.length === 0) return note(`✓ ${summary}`);
  /** @param {BothWays} fault leaves only the rows that its sentence compares */
  const show = ({ parent, given }) => {
    table.choice.only = new Map(parents.map((other, place) => [other, other === parent ? [] : [given[place]]]));
    table.choice.compared = parent;
    table.startAgain();
  };
  /** @param {{currentTarget: Element}} event */
  const choose = ({ currentTarget }) => {
    if (faults.length === 1) return show(faults[0]);
    menu.open(
      faults.map((fault) => ({ label: fault.parent, run: () => show(fault) })),
      currentTarget,
    );
  };
  const compared = faults.find(({ parent }) => parent === table.choice.compared);
  return [
    html(
      "p",
      { class: classes("bb-warning bb-check", compared && "is-example") },
      `↕ ${compared?.sentence ?? summary}`,
    ),
    html(
      "span",
      { key: "check", class: "bb-tools" },
      button("Show an example", choose),
      button("Next such row", () => table.seekMarked("against")),
    ),
  ];
}
