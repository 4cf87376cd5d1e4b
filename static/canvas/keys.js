// The keys that stand in for the pointer on the canvas.

/** @import {GraphEdits} from "../editor/graph_edits.js" */
/** @import {KeyHandler} from "../editor/keys.js" */
/** @import {Role} from "../editor/role.js" */
/** @import {Selection} from "../editor/selection.js" */
/** @import {Action} from "../widgets/action.js" */
/** @import {Clicks} from "./clicks.js" */
/** @import {Gestures} from "./gestures.js" */
/** @import {Point} from "./points.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Viewport} from "./viewport.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ACTS_ON_NODE = /^(Delete|Backspace|Ctrl\+[CX]|[TL]|(Shift\+)?(A|F2|Arrow.+))$/;

/**
 * @param {Pick<Scene, "element" | "targetOf">} scene
 * @param {Selection} selection
 * @param {KeyHandler[]} handlers these get only the keys that are pressed on the canvas
 * @returns {KeyHandler}
 */
export function canvasKeys(scene, selection, handlers) {
  return (pressed, event, element) => {
    if (!scene.element.contains(element)) return false;
    // Keys act on the node that Tab has reached. Enter and Space say for themselves what to do with it.
    const { node } = scene.targetOf(element);
    if (node !== undefined && !selection.nodes.has(node) && ACTS_ON_NODE.test(pressed)) selection.set([node]);
    return handlers.some((handle) => handle(pressed, event, element));
  };
}

/**
 * The arrows move the selected nodes, or else the view.
 * @param {Pick<Scene, "bounds">} scene
 * @param {Pick<Viewport, "panBy" | "reveal">} viewport
 * @param {Pick<Selection, "nodes">} selection
 * @param {Role} role
 * @param {Pick<GraphEdits, "moveSelection">} edits
 * @returns {KeyHandler}
 */
export function arrowKeys(scene, viewport, selection, role, edits) {
  return (_, { key, altKey, shiftKey }) => {
    if (!(key in ARROWS) || altKey) return false;
    const [x, y] = ARROWS[key];
    if (selection.nodes.size === 0 || role.isLocked) viewport.panBy(-60 * x, -60 * y);
    else {
      const step = shiftKey ? 60 : 12;
      edits.moveSelection([step * x, step * y]);
      viewport.reveal(scene.bounds(selection.nodes));
    }
    return true;
  };
}

/**
 * @param {Pick<Scene, "targetOf">} scene
 * @param {Pick<Gestures, "openMenu">} gestures
 * @returns {KeyHandler}
 */
export function menuKeys(scene, gestures) {
  return (pressed, _, element) => {
    const isMenuKey = pressed === "ContextMenu" || pressed === "Shift+F10";
    if (!isMenuKey) return false;
    const { left, top, width, height } = element.getBoundingClientRect();
    gestures.openMenu(scene.targetOf(element), [left + width / 2, top + height / 2]);
    return true;
  };
}

/**
 * Enter and Space click. Enter on the selected node goes on to its table.
 * @param {Pick<Scene, "targetOf">} scene
 * @param {Pick<Selection, "onlyNode">} selection
 * @param {Role} role
 * @param {Pick<Clicks, "single">} clicks
 * @param {Action} editTable
 * @returns {KeyHandler}
 */
export function clickKeys(scene, selection, role, clicks, editTable) {
  return (pressed, { key, shiftKey }, element) => {
    if (key !== "Enter" && key !== " ") return false;
    const { node = selection.onlyNode, state } = scene.targetOf(element);
    if (node === null) return true;
    const opensTable = pressed === "Enter" && state === undefined && node === selection.onlyNode;
    if (!opensTable) clicks.single({ node, state }, shiftKey);
    else if (!role.isLocked) editTable.run();
    return true;
  };
}
