// Builds the inspector from its panels.
import { Inspector } from "./inspector.js";
import { nodePanel, nodeTabs } from "./node_panel.js";

/** @import {Actions} from "../editor/actions.js" */
/** @import {GraphEdits} from "../editor/graph_edits.js" */
/** @import {Selection} from "../editor/selection.js" */
/** @import {Channel} from "../sync/channel.js" */
/** @import {Mirror} from "../sync/mirror.js" */
/** @import {Content} from "../widgets/dom.js" */
/** @import {Menu} from "../widgets/menu.js" */
/** @import {Panels} from "./inspector.js" */
/** @import {InspectorState} from "./state.js" */

/**
 * @param {InspectorState} state
 * @param {Selection} selection
 * @param {Mirror} mirror
 * @param {Channel} channel
 * @param {Menu} menu
 * @param {Actions} actions
 * @param {Pick<GraphEdits, "rename">} edits
 * @param {(names: string[]) => void} show
 * @param {Omit<Panels, "node"> & {belowName: (node: string) => Content}} others what the editor draws for it
 */
export function buildInspector(state, selection, mirror, channel, menu, actions, edits, show, others) {
  const tabs = nodeTabs(channel.send, state, menu, actions, show);
  return new Inspector(state, selection, mirror, channel, {
    ...others,
    node: (node) => nodePanel(node, tabs, state, edits, others.belowName(node.name)),
  });
}
