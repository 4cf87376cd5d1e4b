// What the inspector shows while nothing is selected: the network itself.

import { unenteredList } from "../inspector/unentered_texts.js";
import { button, html } from "../widgets/dom.js";
import { field, longField } from "../widgets/field.js";
import { unentered } from "../widgets/unentered.js";

/** @import {Nodes} from "../editor/expected_nodes.js" */
/** @import {NetworkPanel} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */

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
  const link = ({ name }) => button(html("span", {}, name), () => show([name]), { class: "bb-chip", dir: "auto" });
  return [
    unenteredList(unentered.left),
    notes.length > 0 &&
      html(
        "section",
        { key: "notes", class: "bb-opening-notes" },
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
    field(title, (text) => send("DescribeNetwork", { title: text }), {
      place: { node: null, field: "title" },
      key: "title",
      class: "bb-network-title",
      "aria-label": "Network title",
    }),
    html("p", { class: "bb-note" }, size, nodes.size > 0 && ". Click a node's name to see its table."),
    longField(description, (text) => send("DescribeNetwork", { description: text }), {
      place: { node: null, field: "description" },
      "aria-label": "Network description",
      placeholder: "What it is for, and where its numbers come from",
    }),
  ];
}
