// Which way a tree runs, and how large it is drawn. Its text never shrinks below what can be read.
import { FONT } from "./boxes.js";
import { Downwards } from "./downwards.js";
import { sideways } from "./sideways.js";

/** @import {Item, Layout, Measure} from "./boxes.js" */
/** @typedef {{height: number, leastFont: number, mayTurn: boolean}} Room in pixels */

const LARGEST_FONT = 19.5;

/**
 * From the top down if that fits, or else sideways. What fits neither way scrolls.
 * @param {Item[]} items each after its parent
 * @param {Measure} measure
 * @param {number} width
 * @param {Room} room
 * @returns {Layout & {scale: number}}
 */
export function layOut(items, measure, width, { height, leastFont, mayTurn }) {
  const [least, most] = [leastFont / FONT, Math.max(LARGEST_FONT, 1.2 * leastFont) / FONT];
  /** @param {{width: number, height: number}} size */
  const fitting = (size) => Math.min(most, width / size.width, height / size.height);
  const levels = new Downwards(items, measure);
  if (fitting(levels) < least && mayTurn) {
    const tight = sideways(items, measure, width / least, 0);
    if (levels.width * least > width || tight.height < levels.height) {
      const scale = [most, 1].find((larger) => {
        return larger > least && fitting(sideways(items, measure, width / larger, 0)) >= larger;
      });
      return {
        ...sideways(items, measure, width / (scale ?? least), height / (scale ?? least)),
        scale: scale ?? least,
      };
    }
  }
  const scale = Math.max(least, fitting(levels));
  return { ...levels.within(width / scale, height / scale), scale };
}
