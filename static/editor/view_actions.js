// The actions that change what is in view, and how it is drawn.
import { aidSwitch } from "./preferences.js";

/** @import {Framing} from "../canvas/framing.js" */
/** @import {Viewport} from "../canvas/viewport.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Guide} from "./guide.js" */
/** @import {Selection} from "./selection.js" */
/** @import {Sight} from "./sight.js" */

/**
 * @param {Pick<Viewport, "zoomBy">} viewport
 * @param {Pick<Framing, "fit">} framing
 */
export function zoomActions(viewport, framing) {
  return {
    fit: { label: "Fit", worksWhenLocked: true, keys: ["F"], run: () => framing.fit() },
    zoomIn: { label: "Zoom in", worksWhenLocked: true, keys: ["+", "="], run: () => viewport.zoomBy(1.25) },
    zoomOut: { label: "Zoom out", worksWhenLocked: true, keys: ["-"], run: () => viewport.zoomBy(0.8) },
  };
}

/**
 * @param {Send} send
 * @param {Pick<Sight, "nesting" | "dress" | "centre">} sight
 * @param {Pick<Selection, "onlyNode">} selection
 * @param {Pick<Guide, "narrowTo">} guide
 * @param {Pick<Framing, "keepWhole">} framing
 * @param {() => void} redraw
 */
export function lookActions(send, sight, selection, guide, framing, redraw) {
  const hasNodes = () => sight.nesting.nodes.size > 0;
  /** @type {(label: string, asNames: boolean) => {label: string, run: () => void} & Record<"isOn" | "isEnabled", () => boolean>} */
  const showingAll = (label, asNames) => ({
    label,
    isEnabled: hasNodes,
    isOn: () => [...sight.nesting.nodes.values()].every(({ isNameOnly }) => isNameOnly === asNames) && hasNodes(),
    run() {
      framing.keepWhole();
      send("ShowNodes", { nodes: [...sight.nesting.nodes.keys()], as_names: asNames });
    },
  });
  const isNarrowed = () => sight.centre !== null && (selection.onlyNode ?? sight.centre) === sight.centre;
  return {
    allBars: showingAll("All nodes with bars", false),
    allNames: showingAll("All nodes as names only", true),
    neighbourhood: {
      label: "Show only this node's neighbourhood",
      keys: ["O"],
      worksWhenLocked: true,
      isEnabled: () => selection.onlyNode !== null || sight.centre !== null,
      isOn: isNarrowed,
      run: () => guide.narrowTo(isNarrowed() ? null : selection.onlyNode),
    },
    showAll: { label: "Show all", run: () => guide.narrowTo(null) },
    strength: {
      label: "Arc thickness shows strength of influence",
      isOn: () => sight.dress.showsStrength,
      run: () => send("ShowStrength", { is_shown: !sight.dress.showsStrength }),
    },
    halos: aidSwitch("Highlight the nodes that changed", "halos", redraw),
    minimap: aidSwitch("Minimap, when zoomed in", "minimap", redraw),
    snapping: aidSwitch("Snap into line while dragging", "snapping", redraw),
  };
}
