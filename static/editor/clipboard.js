// Copying, cutting and pasting nodes.

/** @import {Channel} from "../sync/channel.js" */
/** @import {GraphEdits} from "./graph_edits.js" */
/** @import {Selection} from "./selection.js" */

/**
 * @param {Pick<Channel, "send">} channel
 * @param {Pick<GraphEdits, "deleteSelection">} edits
 * @param {Selection} selection
 */
export function clipboardActions({ send }, edits, selection) {
  const hasChosenNodes = () => selection.nodes.size > 0;
  const copy = () => send("Copy", { nodes: [...selection.nodes] });
  const cut = () => {
    copy();
    edits.deleteSelection();
  };
  return {
    copy: { label: "Copy", keys: ["Ctrl+C"], isEnabled: hasChosenNodes, run: copy },
    cut: { label: "Cut", keys: ["Ctrl+X"], isEnabled: hasChosenNodes, run: cut },
    paste: { label: "Paste", keys: ["Ctrl+V"], run: () => send("Paste") },
  };
}
