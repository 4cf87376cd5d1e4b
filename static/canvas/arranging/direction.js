// Which parts belong above which, and how far a placing of groups lets their arcs point downwards.
import { centreOf, groupsIn, isGroup, isLinked } from "./parts.js";

/** @import {Part, Tree} from "./parts.js" */
/**
 * @typedef {object} Bundle the arcs from one group, or node outside the groups, to another or to itself
 * @property {Part} from
 * @property {Part} to
 * @property {[number, number][]} arcs the level of each one's ends
 */

const [LEAST_DROP, ROW_OR_TWO] = [30, 200]; // in pixels

/**
 * The longest path to each node from one without parents. Cards can make cycles, which are cut where they are met.
 * @param {Part[]} leaves
 */
export function depthsOf(leaves) {
  /** @type {Map<Part, number>} */
  const depths = new Map();
  const waiting = new Map(leaves.map((leaf) => [leaf, leaf.parents.length]));
  const ready = leaves.filter(({ parents }) => parents.length === 0);
  while (waiting.size) {
    const [leaf] = ready.length ? ready.splice(-1) : waiting.keys();
    waiting.delete(leaf);
    depths.set(leaf, Math.max(-1, ...leaf.parents.map((parent) => depths.get(parent) ?? -1)) + 1);
    for (const child of leaf.children.filter((one) => waiting.has(one))) {
      waiting.set(child, (waiting.get(child) ?? 0) - 1);
      if (waiting.get(child) === 0) ready.push(child);
    }
  }
  return depths;
}

/**
 * How far down its group each node is likely to end, from -0.5 at the top to 0.5 at the bottom.
 * @param {Tree} tree
 */
function levelsOf({ root, leaves }) {
  const depths = depthsOf(leaves);
  /** @type {(leaf: Part) => number} a node without parents settles just above its first child */
  const depth = (leaf) => (leaf.parents.length ? (depths.get(leaf) ?? 0) : Math.min(...leaf.children.map(depth)) - 1);
  /** @type {Map<Part, number>} */
  const levels = new Map();
  for (const group of groupsIn(root)) {
    const linked = group.contents.filter(isLinked);
    const sorted = linked.map(depth).sort((a, b) => a - b);
    for (const leaf of linked) {
      const middle = (sorted.indexOf(depth(leaf)) + sorted.lastIndexOf(depth(leaf)) + 1) / 2;
      levels.set(leaf, middle / linked.length - 0.5);
    }
  }
  return levels;
}

/**
 * A node in a group may yet go anywhere in it, so the group is the end of its arcs.
 * @param {Tree} tree
 * @returns {Bundle[]}
 */
export function bundlesOf(tree) {
  const levels = levelsOf(tree);
  /** @type {(leaf: Part) => Part} */
  const endOf = (leaf) => (leaf.holder && leaf.holder !== tree.root ? leaf.holder : leaf);
  /** @type {Map<Part, Map<Part, Bundle>>} */
  const bundles = new Map();
  for (const leaf of tree.leaves) {
    const to = endOf(leaf);
    const sources = bundles.get(to) ?? new Map();
    for (const parent of leaf.parents) {
      const from = endOf(parent);
      if (!sources.has(from)) sources.set(from, { from, to, arcs: [] });
      sources.get(from).arcs.push([levels.get(parent), levels.get(leaf)]);
    }
    bundles.set(to, sources);
  }
  return [...bundles.values()].flatMap((sources) => [...sources.values()]);
}

/**
 * How many of the arcs are likely to point upwards, where a level one counts about half.
 * @param {Bundle} bundle
 */
export function upwardIn({ from, to, arcs }) {
  if (from === to) return arcs.length / (2 * from.span[1] ** 2); // in a group of one row, all are level
  const [above, below] = [playIn(from), playIn(to)];
  const between = centreOf(to)[1] - centreOf(from)[1] - LEAST_DROP;
  const doubt = ROW_OR_TWO + (above + below) / 4;
  let count = 0;
  for (const [start, end] of arcs) {
    count += Math.min(1, Math.max(0, 0.5 - (between + end * below - start * above) / doubt));
  }
  return count;
}

/** @type {(part: Part) => number} from the middle of a group's first row to that of its last */
const playIn = (part) => (isGroup(part) ? part.size[1] * (1 - 1 / part.span[1]) : 0);
