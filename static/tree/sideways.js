// A tree from left to right, with a row for each leaf: many leaves or long words then need no smaller text.
import { measured } from "./boxes.js";

/** @import {Branch, Item, Layout, Measure} from "./boxes.js" */

// The widest line in a fork and in a leaf. Forks wrap first, since that adds nothing to the tree's height.
const WRAPPINGS = [
  [520, 520],
  [240, 520],
  [160, 520],
  [110, 520],
  [160, 220],
  [110, 220],
  [110, 150],
];
const [PADDING, GAP, MARGIN, EDGE_GAP] = [2, 3, 3, 6];
const [SHORTEST_LINE, LONGEST_LINE, WIDEST_GAP] = [18, 70, 24];

/**
 * Wrapped no more than it must be to fit `across`, and spread out to use that much room.
 * @param {Item[]} items
 * @param {Measure} measure
 * @param {number} across
 * @param {number} down
 * @returns {Layout}
 */
export function sideways(items, measure, across, down) {
  const inLine = items.map((item) => ({ ...item, lines: [item.lines.join(" · ")] }));
  const forks = new Set(items.map(({ parent }) => parent));
  /** @param {number[]} wrapping */
  const tight = ([inForks, inLeaves]) => {
    const branches = measured(inLine, measure, (place) => (forks.has(place) ? inForks : inLeaves), PADDING);
    return placed(branches, SHORTEST_LINE, GAP);
  };
  const { branches, width, height } = tight(WRAPPINGS.find((one) => tight(one).width <= across) ?? WRAPPINGS[2]);
  const depth = Math.max(1, ...branches.map((branch) => branch.depth));
  const line = SHORTEST_LINE + Math.max(0, (across - width) / depth);
  const gap = GAP + Math.max(0, (down - height) / branches.length);
  return placed(branches, Math.min(line, LONGEST_LINE), Math.min(gap, WIDEST_GAP));
}

/**
 * A leaf's label stands before it, and a fork's above it, where its branches leave room.
 * @param {Branch[]} branches
 * @param {number} line from a fork to its branches
 * @param {number} gap between rows
 * @returns {Layout}
 */
function placed(branches, line, gap) {
  /** @type {number[][]} */
  const children = branches.map(() => []);
  /** @type {number[]} */
  const roots = [];
  for (const [place, { item }] of branches.entries())
    (item.parent === null ? roots : children[item.parent]).push(place);
  let [path, right, bottom] = ["", 0, MARGIN];

  /**
   * Places the branch below all that have been placed, and gives the height at which a line meets it.
   * @param {number} place
   * @param {number} left
   * @returns {number}
   */
  const put = (place, left) => {
    const { box, edge } = branches[place];
    const isLeaf = children[place].length === 0;
    const [before, above] = isLeaf ? [edge ? edge.width + EDGE_GAP : 0, 0] : [0, edge?.height ?? 0];
    const half = Math.max(box.height, isLeaf && edge ? edge.height : 0) / 2;
    const [top, end] = [bottom, left + Math.max(before + box.width, edge?.width ?? 0)];
    const ys = children[place].map((child) => put(child, end + line));
    const y = Math.max(top + above + half, isLeaf ? 0 : (ys[0] + ys[ys.length - 1]) / 2);
    Object.assign(box, { x: left + before + box.width / 2, y });
    if (edge) Object.assign(edge, { x: left + edge.width / 2, y: isLeaf ? y : y - half - above / 2 });
    for (const [at, child] of children[place].entries())
      path += `M${box.x} ${y} H${end + line / 2} V${ys[at]} H${branches[child].box.x}`;
    [right, bottom] = [Math.max(right, end), Math.max(bottom, y + half + gap)];
    return y;
  };
  for (const root of roots) put(root, MARGIN);
  return { branches, path, width: right + MARGIN, height: bottom - gap + MARGIN, isSideways: true };
}
