// What a layout works on: a tree of parts, in which a group is a part that holds others.

/** @import {Job} from "../layout_worker.js" */
/** @import {Point} from "../points.js" */
/**
 * @typedef {object} Part
 * @property {string} name
 * @property {Part | null} holder
 * @property {Part[]} contents
 * @property {Part[]} parents
 * @property {Part[]} sources its parents, once for each arc, of which a card can have many from one
 * @property {Part[]} children
 * @property {Point} size of a group, with its padding
 * @property {Point} offset of its top left corner from that of its holder
 * @property {Point} cell its column and row in its holder's grid
 * @property {Point} span in columns and rows
 */
/** @typedef {{root: Part, leaves: Part[], padding: Job["padding"]}} Tree */

const FIT_MARGIN = 52; // that Fit leaves round the nodes

/** @type {(name: string, size: Point, holder: Part | null) => Part} */
export const newPart = (name, size, holder) => ({
  name,
  holder,
  contents: [],
  parents: [],
  sources: [],
  children: [],
  size,
  offset: [0, 0],
  cell: [0, 0],
  span: [1, 1],
});

/** @type {(part: Part) => boolean} */
export const isGroup = (part) => part.contents.length > 0;

/** @type {(part: Part) => boolean} */
export const isLinked = (part) => part.parents.length + part.children.length > 0;

/** @type {(part: Part) => Part[]} itself and the groups in it, from the inside out */
export const groupsIn = (part) => [...part.contents.filter(isGroup).flatMap(groupsIn), part];

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);

/** @type {(size: Point, frame: Point) => number} at Fit */
export const scaleOf = (size, frame) =>
  Math.min(...size.map((length, axis) => Math.max(frame[axis] - FIT_MARGIN, FIT_MARGIN) / length));

/**
 * Groups that hold nothing are left out.
 * @param {Job} job
 * @returns {Tree}
 */
export function treeOf({ nodes, groups, padding }) {
  const root = newPart("", [0, 0], null);
  const outer = new Map(groups.map(({ name, within }) => [name, within]));
  /** @type {Map<string, Part>} */
  const made = new Map();
  /** @type {(name: string, size: Point, group: string | null) => Part} */
  const add = (name, size, group) => {
    if (group !== null && outer.has(group) && !made.has(group)) {
      made.set(group, add(group, [0, 0], outer.get(group) ?? null));
    }
    const part = newPart(name, size, (group !== null && made.get(group)) || root);
    part.holder?.contents.push(part);
    return part;
  };
  const leaves = nodes.map(({ name, size, group }) => add(name, size, group));
  const named = new Map(leaves.map((leaf) => [leaf.name, leaf]));
  for (const [place, leaf] of leaves.entries()) {
    leaf.sources = nodes[place].parents.flatMap((name) => (name !== leaf.name && named.get(name)) || []);
    leaf.parents = [...new Set(leaf.sources)];
    for (const parent of leaf.parents) parent.children.push(leaf);
  }
  return { root, leaves, padding };
}

/**
 * Size a group round its contents, and measure their offsets from its corner.
 * @param {Part} group
 * @param {Job["padding"]} padding
 */
export function enclose(group, padding) {
  const { margin, heading } = group.holder ? padding : { margin: 0, heading: 0 };
  for (const [axis, before] of [margin, heading].entries()) {
    const start = Math.min(...group.contents.map(({ offset }) => offset[axis]));
    for (const { offset } of group.contents) offset[axis] += before - start;
    group.size[axis] = Math.max(...group.contents.map(({ offset, size }) => offset[axis] + size[axis])) + margin;
  }
}

/**
 * @param {Part} part
 * @returns {Point}
 */
export function centreOf(part) {
  let [x, y] = [part.size[0] / 2, part.size[1] / 2];
  for (let inner = part; inner.holder; inner = inner.holder) [x, y] = [x + inner.offset[0], y + inner.offset[1]];
  return [x, y];
}

/**
 * The arcs between a group's contents, where an inner group stands for all that it holds.
 * @param {Part} group
 * @param {Part[]} leaves
 * @returns {[Part, Part][]}
 */
export function arcsIn(group, leaves) {
  /** @type {(part: Part | null) => Part | null} */
  const standIn = (part) => (!part || part.holder === group ? part : standIn(part.holder));
  return leaves.flatMap((leaf) => {
    const to = standIn(leaf);
    return to ? leaf.sources.map(standIn).flatMap((from) => (from && from !== to ? [[from, to]] : [])) : [];
  });
}

/** @returns {() => number} from 0 up to 1, and the same numbers every time */
export function seededRandom() {
  let state = 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
