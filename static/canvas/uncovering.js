// Brings the selected node back into view when a widening inspector has covered it.

/** @import {Selection} from "../editor/selection.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Viewport} from "./viewport.js" */

/**
 * It waits until the user turns to the inspector, since nodes must not move under the pointer.
 * @param {HTMLElement} inspector
 * @param {Pick<Scene, "element" | "bounds">} scene
 * @param {Pick<Viewport, "reveal" | "addEventListener">} viewport
 * @param {Pick<Selection, "nodes">} selection
 */
export function keepUncovered(inspector, scene, viewport, selection) {
  let [width, hasNarrowed] = [0, false];
  const uncover = () => {
    if (!hasNarrowed || !inspector.matches(":hover, :focus-within")) return;
    hasNarrowed = false;
    viewport.reveal(scene.bounds(selection.nodes));
  };
  new ResizeObserver(([{ contentRect }]) => {
    hasNarrowed ||= contentRect.width > 0 && contentRect.width < width;
    width = contentRect.width;
    uncover();
  }).observe(scene.element);
  viewport.addEventListener("change", () => {
    hasNarrowed = false; // the user has chosen the view since
  });
  for (const type of ["pointerenter", "focusin"]) inspector.addEventListener(type, uncover);
}
