// Everything that the user can ask for by name. Buttons, menus and keys all come through here.
import { isChange } from "../sync/unsaved.js";

/** @import {Framing} from "../canvas/framing.js" */
/** @import {Layout} from "../canvas/layout.js" */
/** @import {NameBox} from "../canvas/name_box.js" */
/** @import {Point} from "../canvas/points.js" */
/** @import {Scene} from "../canvas/scene.js" */
/** @import {Viewport} from "../canvas/viewport.js" */
/** @import {InspectorState} from "../inspector/state.js" */
/** @import {PresentingMode} from "../present/mode.js" */
/** @import {Status, Undoing} from "../protocol/types.js" */
/** @import {Queue, Send} from "../sync/channel.js" */
/** @import {Connection} from "../sync/connection.js" */
/** @import {Action} from "../widgets/action.js" */
/** @import {clipboardActions} from "./clipboard.js" */
/** @import {Nodes} from "./expected_nodes.js" */
/** @import {Files} from "./files.js" */
/** @import {findActions, PickNode} from "./find.js" */
/** @import {GraphEdits} from "./graph_edits.js" */
/** @import {Selection} from "./selection.js" */
/**
 * @typedef {ReturnType<typeof historyActions> & ReturnType<typeof fileActions> & ReturnType<typeof networkActions>
 *   & ReturnType<typeof nodeActions> & ReturnType<typeof arcActions> & ReturnType<typeof selectionActions>
 *   & ReturnType<typeof inspectorActions> & ReturnType<typeof viewActions> & ReturnType<typeof findActions>
 *   & ReturnType<typeof clipboardActions>} Actions
 */

/**
 * @param {Send} send
 * @param {Queue} queue
 * @param {() => Undoing} undoing
 * @param {Pick<PresentingMode, "isOn">} mode a presented step has a history of its own
 */
export function historyActions(send, queue, undoing, mode) {
  /** @type {(verb: string, step: string | null) => string} a change that is under way is not named yet */
  const named = (verb, step) => (step && !queue.pending.some(({ body }) => isChange(body)) ? `${verb}: ${step}` : verb);
  return {
    undo: {
      get label() {
        return named("Undo", undoing().undo);
      },
      worksWhenLocked: true,
      keys: ["Ctrl+Z"],
      worksInFields: true,
      isEnabled: () => mode.isOn || undoing().undo !== null || queue.pending.some(({ body }) => isChange(body)),
      run: () => send("Undo"),
    },
    redo: {
      get label() {
        return named("Redo", undoing().redo);
      },
      worksWhenLocked: true,
      keys: ["Ctrl+Y", "Ctrl+Shift+Z"],
      worksInFields: true,
      isEnabled: () => mode.isOn || undoing().redo !== null || queue.isPending("Undo"),
      run: () => send("Redo"),
    },
  };
}

/**
 * @param {Send} send
 * @param {Pick<Files, "choose" | "save">} files
 * @param {Pick<Connection, "isUp" | "isLost">} connection
 * @param {() => void} saveMirrored
 */
export function fileActions(send, files, connection, saveMirrored) {
  const save = () => (connection.isUp ? files.save() : saveMirrored());
  const isEnabled = () => !connection.isLost; // or the next gestures would be meant for one network and land in another
  return {
    newNetwork: { label: "New network", isEnabled, run: () => send("New") },
    open: { label: "Open…", keys: ["Ctrl+O"], worksInFields: true, isEnabled, run: () => files.choose() },
    save: { label: "Save to a file", keys: ["Ctrl+S"], worksInFields: true, run: save },
  };
}

/**
 * @param {Send} send
 * @param {() => Nodes} nodes
 * @param {() => Status} status
 * @param {Pick<Layout, "tidy">} layout
 * @param {Pick<PresentingMode, "set">} mode
 */
export function networkActions(send, nodes, status, layout, mode) {
  const hasNodes = () => nodes().size > 0;
  const hasFindings = () => status().findings.length > 0;
  return {
    retractAll: { label: "Clear all findings", isEnabled: hasFindings, run: () => send("Retract") },
    present: { label: "Present", keys: ["P"], isEnabled: hasNodes, run: () => mode.set(true) },
    share: { label: "Share", isEnabled: hasNodes, run: () => send("MakeLink", { is_lesson: false }) },
    tidy: { label: "Tidy", isEnabled: hasNodes, run: () => layout.tidy() },
  };
}

/**
 * @param {Pick<GraphEdits, "addNode">} edits
 * @param {Selection} selection
 * @param {Pick<NameBox, "open">} nameBox
 * @param {Pick<Viewport, "centre">} viewport
 */
export function nodeActions(edits, selection, nameBox, viewport) {
  /** @param {Point} [at] in the world; by default, a free place near the middle of the view */
  const addNode = (at) => nameBox.open(edits.addNode(at ?? viewport.centre(), !at));
  return {
    addNode: { label: "Add a node", keys: ["N"], run: addNode },
    rename: { label: "Rename", keys: ["F2"], ...onOneNode(selection, (node) => nameBox.open(node)) },
  };
}

/**
 * @param {Send} send
 * @param {Pick<GraphEdits, "addArc">} edits
 * @param {Selection} selection
 * @param {Pick<Scene, "focus">} scene
 * @param {PickNode} pickNode
 */
export function arcActions(send, edits, selection, scene, pickNode) {
  /** @type {(parent: string, child: string) => void} */
  const addArc = (parent, child) => {
    edits.addArc(parent, child);
    scene.focus(selection.onlyNode);
  };
  const reverse = (arc = selection.onlyArc) => arc && send("ReverseArc", { parent: arc[0], child: arc[1] });
  return {
    arcTo: {
      label: "Add an arc to…",
      keys: ["A"],
      ...onOneNode(selection, (node) => pickNode(`Add an arc from ${node} to…`, (child) => addArc(node, child), node)),
    },
    arcFrom: {
      label: "Add an arc from…",
      keys: ["Shift+A"],
      ...onOneNode(selection, (node) => pickNode(`Add an arc to ${node} from…`, (other) => addArc(other, node), node)),
    },
    reverse: { label: "Reverse the arc", keys: ["R"], isEnabled: () => selection.onlyArc !== null, run: reverse },
  };
}

/**
 * @param {Send} send
 * @param {Pick<GraphEdits, "deleteSelection">} edits
 * @param {Selection} selection
 * @param {() => Nodes} nodes
 */
export function selectionActions(send, edits, selection, nodes) {
  const hasChosenNodes = () => selection.nodes.size > 0;
  const remove = () => edits.deleteSelection();
  return {
    addHidden: {
      label: "Add a hidden cause",
      isEnabled: hasChosenNodes,
      run: () => send("AddHiddenNode", { children: [...selection.nodes] }),
    },
    remove: { label: "Delete", keys: ["Delete", "Backspace"], isEnabled: () => !selection.isEmpty, run: remove },
    selectAll: {
      label: "Select all",
      keys: ["Ctrl+A"],
      isEnabled: () => nodes().size > 0,
      run: () => selection.set(nodes().keys()),
    },
    deselect: { label: "Select nothing", worksWhenLocked: true, keys: ["Escape"], run: () => selection.set() },
  };
}

/**
 * @param {Pick<InspectorState, "enter" | "showSteps" | "isShowingSteps">} inspector
 * @param {Selection} selection
 */
export function inspectorActions(inspector, selection) {
  const describe = () => {
    selection.set();
    inspector.enter();
  };
  return {
    editTable: { label: "Edit the table", keys: ["T"], ...onOneNode(selection, () => inspector.enter("Table")) },
    // Not a letter, or a word that is typed at a node would write over its first state.
    editStates: {
      label: "Edit the states",
      keys: ["Shift+F2"],
      ...onOneNode(selection, () => inspector.enter("States")),
    },
    likelihood: {
      label: "Enter a likelihood",
      keys: ["L"],
      ...onOneNode(selection, () => inspector.enter("Evidence")),
    },
    describe: { label: "Rename or describe the network", run: describe },
    steps: { label: "Steps", run: () => inspector.showSteps(!inspector.isShowingSteps) },
  };
}

/**
 * @param {Pick<Viewport, "zoomBy">} viewport
 * @param {Pick<Framing, "fit">} framing
 */
export function viewActions(viewport, framing) {
  return {
    fit: { label: "Fit", worksWhenLocked: true, keys: ["F"], run: () => framing.fit() },
    zoomIn: { label: "Zoom in", worksWhenLocked: true, keys: ["+", "="], run: () => viewport.zoomBy(1.25) },
    zoomOut: { label: "Zoom out", worksWhenLocked: true, keys: ["-"], run: () => viewport.zoomBy(0.8) },
  };
}

/**
 * @param {Pick<Selection, "onlyNode">} selection
 * @param {(node: string) => void} run
 * @returns {Pick<Action, "isEnabled" | "run">}
 */
function onOneNode(selection, run) {
  return {
    isEnabled: () => selection.onlyNode !== null,
    run: () => selection.onlyNode !== null && run(selection.onlyNode),
  };
}
