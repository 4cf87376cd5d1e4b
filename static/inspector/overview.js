// What the inspector shows when it has no single node: the network, an arc, or several things.
import { actionButton } from "../widgets/action.js";
import { button, html } from "../widgets/dom.js";
import { field, longField } from "../widgets/field.js";
import { unentered } from "../widgets/unentered.js";
import { unenteredList } from "./unentered_texts.js";

/** @import {Actions} from "../editor/actions.js" */
/** @import {Nodes} from "../editor/expected_nodes.js" */
/** @import {Selection} from "../editor/selection.js" */
/** @import {NetworkPanel} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Action} from "../widgets/action.js" */

const MOST_LISTED = 30;

/**
 * @param {NetworkPanel} network
 * @param {Nodes} nodes
 * @param {Send} send
 * @param {(names: string[]) => void} show
 */
export function networkPanel({ title, description, size, notes }, nodes, send, show) {
  const waiting = [...nodes.values()].filter((node) => node.table);
  /** @param {{name: string}} node */
  const link = ({ name }) => button(name, () => show([name]), { class: "bb-chip", dir: "auto" });
  return [
    field(title, (text) => send("DescribeNetwork", { title: text }), {
      place: { node: null, field: "title" },
      class: "bb-panel-title",
      "aria-label": "Network title",
    }),
    html("p", { class: "bb-note" }, size, nodes.size > 0 && ". Click a node's name to see its table."),
    unenteredList(unentered.left),
    notes.length > 0 &&
      html(
        "section",
        { key: "notes" },
        html("h3", {}, "When this was opened"),
        notes.map((note) => html("p", { class: "bb-warning" }, note)),
      ),
    waiting.length > 0 &&
      html(
        "section",
        { key: "waiting" },
        html("h3", {}, "Tables to fill"),
        html("p", { class: "bb-inline" }, waiting.slice(0, MOST_LISTED).map(link), waiting.length > MOST_LISTED && "…"),
      ),
    html("h3", {}, "About this network"),
    longField(description, (text) => send("DescribeNetwork", { description: text }), {
      place: { node: null, field: "description" },
      "aria-label": "Network description",
      placeholder: "What it is for, and where its numbers come from",
    }),
  ];
}

/**
 * @param {Pick<Selection, "nodes" | "arcs" | "onlyArc">} selection
 * @param {Pick<Actions, "reverse" | "remove" | "copy" | "addHidden">} actions
 */
export function selectionPanel(selection, actions) {
  const arc = selection.onlyArc;
  /** @param {Action[]} chosen */
  const buttons = (...chosen) =>
    html(
      "p",
      { class: "bb-inline", onmousedown: (event) => event.preventDefault() }, // the keys stay with the canvas
      chosen.map((action) => actionButton(action)),
    );
  if (arc) {
    return [
      html("h2", {}, arc.join(" → ")),
      html("p", {}, `${arc[1]} depends directly on ${arc[0]}, so its table has rows for each of that node's states.`),
      buttons(actions.reverse, actions.remove),
      html("p", { class: "bb-note" }, "Reversing keeps every belief. Deleting averages the table over the parent."),
    ];
  }
  /** @type {(number: number, noun: string) => string | false} */
  const count = (number, noun) => number > 0 && `${number} ${noun}${number === 1 ? "" : "s"}`;
  return [
    html(
      "h2",
      {},
      [count(selection.nodes.size, "node"), count(selection.arcs.size, "arc")].filter(Boolean).join(" and "),
    ),
    html("p", { class: "bb-note" }, "Drag one of the nodes to move them all."),
    buttons(actions.copy, actions.remove, actions.addHidden),
  ];
}
