// Brings the selected node back into view when the drawer has covered it.

/** @import {Selection} from "../editor/selection.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Viewport} from "./viewport.js" */

/**
 * It waits until the user turns to the drawer, since nodes must not move under the pointer.
 * @param {HTMLElement} drawer
 * @param {Pick<Scene, "element" | "bounds">} scene
 * @param {Pick<Viewport, "reveal" | "addEventListener">} viewport
 * @param {Pick<Selection, "nodes">} selection
 */
export function keepUncovered(drawer, scene, viewport, selection) {
  let [height, hasShrunk] = [0, false];
  const uncover = () => {
    if (!hasShrunk || !drawer.matches(":hover, :focus-within")) return;
    hasShrunk = false;
    viewport.reveal(scene.bounds(selection.nodes));
  };
  new ResizeObserver(([{ contentRect }]) => {
    hasShrunk ||= contentRect.height > 0 && contentRect.height < height;
    height = contentRect.height;
    uncover();
  }).observe(scene.element);
  viewport.addEventListener("change", () => {
    hasShrunk = false; // the user has chosen the view since
  });
  for (const type of ["pointerenter", "focusin"]) drawer.addEventListener(type, uncover);
}
