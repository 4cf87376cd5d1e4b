// Shapes a grid like the window, and gives each group a rectangle of its cells.
import { depthsOf } from "./direction.js";
import { improve, pack } from "./packing.js";
import { groupsIn, isGroup, isLinked, sum } from "./parts.js";
import { GAPS } from "./tracks.js";

/** @import {Point} from "../points.js" */
/** @import {Plan} from "./packing.js" */
/** @import {Part, Tree} from "./parts.js" */

// Cells for each node with arcs, which give those room to pass. In a large network the arcs are straight anyway.
const [SPARE, SPARE_IF_LARGE, LARGE] = [0.2, 0.1, 100];

/**
 * Give every part a cell and a span, and say how large a cell roughly is.
 * @param {Tree} tree
 * @param {Point} frame
 * @returns {Point}
 */
export function divideGrid(tree, frame) {
  const { root, leaves } = tree;
  const [width, height] = [0, 1].map((axis) => {
    const lengths = leaves.map(({ size }) => size[axis] + GAPS[axis]).sort((a, b) => a - b);
    return lengths[Math.floor(0.7 * lengths.length)];
  });
  for (const leaf of leaves.filter((one) => !isLinked(one))) {
    leaf.span = [Math.ceil(leaf.size[0] / width - 0.25) || 1, Math.ceil(leaf.size[1] / height - 0.25) || 1];
  }
  const depths = depthsOf(leaves);
  /** @type {Map<Part, Plan>} from the inside out */
  const plans = new Map();
  for (const group of groupsIn(root)) {
    const order = firstOrder(group, depths, leaves.length > LARGE ? SPARE_IF_LARGE : SPARE);
    const cells = sum(order.map((part) => (part ? part.span[0] * part.span[1] : 1)));
    const plan = { columns: Math.ceil(Math.sqrt((cells * frame[0] * height) / (frame[1] * width))), order };
    plans.set(group, plan);
    pack(group, plan);
  }
  improve(tree, plans, frame);
  return [width, height];
}

/**
 * Causes first, and last the parts without arcs, as they were given. The group gets a depth too.
 * @param {Part} group
 * @param {Map<Part, number>} depths
 * @param {number} spare
 */
function firstOrder(group, depths, spare) {
  /** @param {Part} part */
  const depth = (part) => depths.get(part) ?? 0;
  depths.set(group, sum(group.contents.map(depth)) / group.contents.length);
  const loose = group.contents.filter((part) => !isGroup(part) && !isLinked(part));
  const linked = group.contents.filter((part) => isGroup(part) || isLinked(part)).sort((a, b) => depth(a) - depth(b));
  // By the golden ratio, so that the spare cells never line up as an empty column
  const isAfterGap = (/** @type {number} */ place) => ((place + 1) * 0.618034) % 1 < spare;
  return [...linked.flatMap((part, place) => (isAfterGap(place) && !isGroup(part) ? [null, part] : [part])), ...loose];
}
