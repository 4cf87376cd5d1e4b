// Small values that must be written at once. Their keys and shapes are a released format.

/** @import {NodePanel, Numbered} from "../protocol/types.js" */
/** @import {Typing} from "../text_grid/sheet.js" */
/** @import {Handover} from "./slot.js" */
/**
 * @typedef {{
 *   launch: string,
 *   work: string,
 *   written: {id: string, digest: string},
 *   askedToPersist: number,
 *   forgotten: number,
 *   likelihoods: [node: string, texts: string[]][],
 *   "off.snapping": true,
 *   "off.minimap": true,
 *   "off.halos": true,
 *   caseWord: string,
 *   drawerHeight: number,
 *   unit: NodePanel["unit"],
 *   [work: `unsaved.${string}`]: Numbered[],
 *   [record: `taken.${string}`]: number,
 * }} BrowserNotes
 */
/**
 * @typedef {{
 *   launch: string,
 *   work: string,
 *   handover: Handover,
 *   tab: string,
 *   presenting: true,
 *   typed: {address: string, key: string, text: string},
 *   [grid: `grid.${string}`]: {known: string[], token: string, rows: string[][], typing: Typing | null},
 *   entered: string[][],
 *   list: string,
 *   results: boolean,
 *   shown: Record<string, string>,
 *   step: {number: number, isHiding: boolean},
 * }} TabNotes
 */

const PREFIX = "beliefboard.";

/**
 * A blocked store reads as empty: autosave reports what matters.
 * @template Layout
 */
class Notes {
  #area;

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.#area = area;
  }

  /**
   * @template {keyof Layout & string} Key
   * @param {Key} key
   * @returns {Layout[Key] | null}
   */
  get(key) {
    try {
      return JSON.parse(window[this.#area].getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @template {keyof Layout & string} Key
   * @param {Key} key
   * @param {Layout[Key] | null} value
   */
  set(key, value) {
    try {
      if (value === null) window[this.#area].removeItem(PREFIX + key);
      else window[this.#area].setItem(PREFIX + key, JSON.stringify(value));
    } catch {
      // As above.
    }
  }
}

/** @type {Notes<BrowserNotes>} */
export const browserNotes = new Notes("localStorage");
/** @type {Notes<TabNotes>} */
export const tabNotes = new Notes("sessionStorage");

/**
 * @param {keyof BrowserNotes} key
 * @param {() => void} listener
 */
export function onNoteFromOtherTab(key, listener) {
  addEventListener("storage", (event) => event.key === PREFIX + key && listener());
}
