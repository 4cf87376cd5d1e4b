// A tree in levels from the top down, with siblings in their order.
import { Graph, layout } from "../vendor/dagre/dagre.esm.js";
import { measured } from "./boxes.js";

/** @import {Branch, Item, Layout, Measure} from "./boxes.js" */

const [WIDEST_LINE, PADDING, GAP, EDGE_GAP, LEAST_DROP] = [190, 5, 6, 6, 12];
const [MOST_STRETCH, LONGEST_DROP] = [2.4, 80];

export class Downwards {
  #branches;
  /** Each box's centre, from the tree's left end. */
  #xs;
  /** Per level: the heights of its boxes, and of the labels above them. */
  #levels;

  /**
   * @param {Item[]} items
   * @param {Measure} measure
   */
  constructor(items, measure) {
    const branches = measured(items, measure, () => WIDEST_LINE, PADDING);
    const graph = new Graph().setGraph({ nodesep: GAP, edgesep: GAP });
    /** @type {{box: number, edge: number}[]} */
    const levels = [];
    for (const [place, branch] of branches.entries()) {
      const { item, depth, box, edge } = branch;
      graph.setNode(`n${place}`, { width: breadth(branch), height: box.height });
      if (item.parent !== null) graph.setEdge(`n${item.parent}`, `n${place}`, {});
      levels[depth] = {
        box: Math.max(levels[depth]?.box ?? 0, box.height),
        edge: Math.max(levels[depth]?.edge ?? 0, edge ? edge.height + EDGE_GAP : 0),
      };
    }
    // A tree's lines never cross, and the search for fewer crossings would be free to swap siblings.
    layout(graph, { disableOptimalOrderHeuristic: true });
    const xs = branches.map((_, place) => graph.node(`n${place}`).x);
    const left = Math.min(...branches.map((branch, place) => xs[place] - breadth(branch) / 2)) - GAP / 2;
    this.#branches = branches;
    this.#levels = levels;
    this.#xs = xs.map((x) => x - left);
    /** At its tightest. */
    this.width = Math.max(...branches.map((branch, place) => this.#xs[place] + breadth(branch) / 2)) + GAP / 2;
    this.height = levels.reduce((sum, { box, edge }) => sum + box + edge + LEAST_DROP, GAP - LEAST_DROP);
  }

  /**
   * Spread out to use that much room.
   * @param {number} across
   * @param {number} down
   * @returns {Layout}
   */
  within(across, down) {
    const stretch = Math.max(1, Math.min(MOST_STRETCH, across / this.width));
    const drops = this.#levels.length - 1;
    const slack = Math.max(0, Math.min(LONGEST_DROP - LEAST_DROP, (down - this.height) / (drops || 1)));
    let bottom = GAP / 2 - LEAST_DROP - slack;
    const tops = this.#levels.map(({ box, edge }) => {
      bottom += LEAST_DROP + slack + edge + box;
      return bottom - box;
    });
    const lines = this.#branches.map(({ item, depth, box, edge }, place) => {
      const [x, top] = [this.#xs[place] * stretch, tops[depth]];
      Object.assign(box, { x, y: top + box.height / 2 });
      if (edge) Object.assign(edge, { x, y: top - EDGE_GAP - edge.height / 2 });
      if (item.parent === null) return "";
      const [from, fromBottom] = [this.#branches[item.parent].box, tops[depth - 1] + this.#levels[depth - 1].box];
      return `M${from.x} ${from.y} V${fromBottom} L${x} ${top - this.#levels[depth].edge} V${top}`;
    });
    const size = { width: this.width * stretch, height: this.height + drops * slack };
    return { branches: this.#branches, path: lines.join(""), ...size, isSideways: false };
  }
}

/** @param {Branch} branch */
const breadth = ({ box, edge }) => Math.max(box.width, edge?.width ?? 0);
