// Aids on the canvas that a user may switch off. They belong to the browser, and not to a network.
import { browserNotes } from "../sync/notes.js";

/** @typedef {"snapping" | "minimap" | "halos"} Aid */

/** @param {Aid} aid */
export const isOn = (aid) => browserNotes.get(`off.${aid}`) === null;

/**
 * @param {string} label
 * @param {Aid} aid
 * @param {() => void} redraw
 */
export const aidSwitch = (label, aid, redraw) => ({
  label,
  isOn: () => isOn(aid),
  run() {
    browserNotes.set(`off.${aid}`, isOn(aid) || null);
    redraw();
  },
});
