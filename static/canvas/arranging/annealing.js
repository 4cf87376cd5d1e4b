// Swaps nodes between the cells of their groups, by simulated annealing: first to shorten the arcs and point them
// downwards, and then also to keep them from crossing each other or passing through nodes.
import { Board, EMPTY } from "./board.js";
import { seededRandom } from "./parts.js";

/** @import {Point} from "../points.js" */
/** @import {Tree} from "./parts.js" */

// Work is counted and not timed, so that a network is laid out alike on every computer.
const [SWAPS_PER_NODE, MOST_SWAPS] = [6000, 4_000_000];
const [FINE_SWAPS_PER_NODE, MOST_COMPARISONS] = [2000, 80_000_000];
const STAGES = 60;
const HOPELESS = 4; // a swap that lengthens the arcs by more is not worth counting crossings for

/**
 * @param {Tree} tree whose parts have cells
 * @param {Point} cellSize
 */
export function shortenArcs(tree, cellSize) {
  const board = new Board(tree, cellSize);
  const count = board.nodes.length;
  if (count === 0) return;
  const random = seededRandom();
  const reach = Math.max(board.columns, board.rows);
  anneal(board, random, Math.min(SWAPS_PER_NODE * count, MOST_SWAPS), [reach / 2, 0.15], reach, false);
  board.countTraffic();
  const comparisons = (4 * board.arcCount ** 2) / count; // for one swap, of which most are hopeless
  anneal(board, random, Math.min(FINE_SWAPS_PER_NODE * count, MOST_COMPARISONS / comparisons), [1, 0.05], 2, true);
  board.handBack();
}

/**
 * @param {Board} board
 * @param {() => number} random
 * @param {number} swaps
 * @param {Point} temperatures the first and the last
 * @param {number} farthest in cells
 * @param {boolean} isFine
 */
function anneal(board, random, swaps, [hot, cold], farthest, isFine) {
  let reach = farthest;
  for (let stage = 0; stage < STAGES; stage += 1) {
    const temperature = hot * (cold / hot) ** (stage / (STAGES - 1));
    const cells = Math.round(reach);
    let [tried, taken] = [1, 0];
    for (let swap = 0; swap < swaps / STAGES; swap += 1) {
      const node = Math.floor(random() * board.nodes.length);
      const across = Math.floor(random() * (2 * cells + 1)) - cells;
      const to = board.cellBeside(node, across, Math.floor(random() * (2 * cells + 1)) - cells);
      if (to === EMPTY) continue;
      tried += 1;
      if (trySwap(board, board.cellOf(node), to, -temperature * Math.log(1 - random()), isFine)) taken += 1;
    }
    // Far swaps are refused as the board cools, so keep to those of which a fair share is taken.
    reach = Math.min(farthest, Math.max(2, reach * (0.7 + taken / tried)));
  }
}

/**
 * @param {Board} board
 * @param {number} from
 * @param {number} to
 * @param {number} allowed the most that it may cost
 * @param {boolean} isFine
 */
function trySwap(board, from, to, allowed, isFine) {
  const before = board.lengthAt(from) + board.lengthAt(to);
  board.swap(from, to);
  const longer = board.lengthAt(from) + board.lengthAt(to) - before;
  if (!isFine && longer < allowed) return true;
  board.swap(from, to);
  if (!isFine || longer > allowed + HOPELESS) return false;
  const arcs = board.arcsAt(from, to);
  const lifted = board.lift(arcs, from, to);
  board.swap(from, to);
  if (longer + board.lay(arcs, from, to) - lifted < allowed) return true;
  board.addTraffic(arcs, -1);
  board.swap(from, to);
  board.addTraffic(arcs, 1);
  return false;
}
