// One node in the inspector: its name, and its tabs.
import { button, html, iconButton } from "../widgets/dom.js";
import { field, longField } from "../widgets/field.js";
import { unentered } from "../widgets/unentered.js";
import { arcsTab } from "./arcs_tab.js";
import { OVERTAKEN } from "./cursor.js";
import { evidenceTab } from "./evidence_tab.js";
import { statesTab } from "./states_tab.js";
import { tableTab } from "./table_tab.js";
import { unenteredList } from "./unentered_texts.js";
import { whySection } from "./why_section.js";

/** @import {GraphEdits} from "../editor/graph_edits.js" */
/** @import {NodePanel} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Content} from "../widgets/dom.js" */
/** @import {Menu} from "../widgets/menu.js" */
/** @import {ArcActions} from "./arcs_tab.js" */
/** @import {InspectorState, TabName} from "./state.js" */
/** @import {TableView} from "./table_tab.js" */
/** @typedef {ReadonlyMap<TabName, (node: NodePanel) => Content>} Tabs */

/**
 * @param {Send} send
 * @param {TableView & Pick<InspectorState, "explain">} view
 * @param {Pick<Menu, "open">} menu
 * @param {ArcActions} actions
 * @param {(names: string[]) => void} show
 */
export function nodeTabs(send, view, menu, actions, show) {
  /** @type {[TabName, (node: NodePanel) => Content][]} */
  const tabs = [
    ["Table", (node) => [tableTab(node, send, view, menu), whySection(node, send, view)]],
    ["States", (node) => statesTab(node, send)],
    ["Arcs", (node) => arcsTab(node, send, actions, show)],
    ["Evidence", (node) => evidenceTab(node, send)],
    ["Notes", (node) => notesTab(node, send)],
  ];
  return new Map(tabs);
}

/**
 * @param {NodePanel} node
 * @param {Tabs} tabs
 * @param {Pick<InspectorState, "tab" | "showTab" | "isWide" | "toggleWidth">} state
 * @param {Pick<GraphEdits, "rename">} edits
 * @param {Content} belowName
 */
export function nodePanel(node, tabs, state, edits, belowName) {
  const { tab, isWide } = state;
  const names = [...tabs.keys()].map((name) =>
    button(name, () => state.showTab(name), { role: "tab", "aria-selected": String(name === tab) }),
  );
  return [
    html(
      "div",
      { class: "bb-heading" },
      field(node.name, (text) => edits.rename(node.name, text.trim()), {
        place: { node: node.name, field: "name" },
        class: "bb-panel-title",
        "aria-label": "Name",
      }),
      iconButton(isWide ? "»" : "«", isWide ? "Narrow this panel" : "Widen this panel", () => state.toggleWidth()),
    ),
    belowName,
    html("div", { role: "tablist" }, names),
    html("div", { key: tab, role: "tabpanel", "aria-label": tab }, tabs.get(tab)?.(node)),
    unenteredList(unentered.left.filter(({ place }) => place.node === node.name && place.field === OVERTAKEN)),
  ];
}

/**
 * @param {NodePanel} node
 * @param {Send} send
 */
function notesTab({ name, description }, send) {
  return longField(description, (text) => send("DescribeNode", { node: name, description: text }), {
    place: { node: name, field: "notes" },
    "aria-label": "Node description",
    placeholder: "What this node means, and where its numbers come from",
  });
}
