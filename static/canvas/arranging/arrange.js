// Chooses between layers, which show a small network best, and a grid, which fills the window.
import { shortenArcs } from "./annealing.js";
import { layOutInLayers } from "./layers.js";
import { centreOf, groupsIn, scaleOf, sum, treeOf } from "./parts.js";
import { divideGrid } from "./regions.js";
import { measure } from "./tracks.js";

/** @import {Job, Positions} from "../layout_worker.js" */
/** @import {Tree} from "./parts.js" */

const MOST_FOR_LAYERS = 200; // nodes and arcs together; beyond that they are slow, and make a thin strip
const READABLE_SCALE = 0.65; // at which a state has letters of 8 pixels
const MISSHAPEN = 0.2; // the logarithm of the ratio of two shapes
const WORTH_A_GRID = 1.3; // times the scale of the layers

/**
 * @param {Job} job
 * @returns {Positions}
 */
export function arranged(job) {
  if (job.nodes.length === 0) return [];
  /** @param {Tree} tree */
  const scale = ({ root }) => scaleOf(root.size, job.frame);
  const layered = treeOf(job);
  const isSmall = sum(layered.leaves.map(({ parents }) => 1 + parents.length)) <= MOST_FOR_LAYERS;
  if (isSmall) layOutInLayers(layered, job.frame);
  if (isSmall && scale(layered) >= READABLE_SCALE) return positionsOf(layered);
  let best = inGrid(job, job.frame);
  // Nodes change the sizes of rows and columns as they move, so the picture may have missed the window's shape.
  const excess = best.root.size[0] / best.root.size[1] / (job.frame[0] / job.frame[1]);
  if (Math.abs(Math.log(excess)) > MISSHAPEN && job.groups.length === 0) {
    const other = inGrid(job, [job.frame[0] / excess, job.frame[1]]);
    if (scale(other) > scale(best)) best = other;
  }
  return positionsOf(isSmall && scale(best) < WORTH_A_GRID * scale(layered) ? layered : best);
}

/**
 * @param {Job} job
 * @param {Job["frame"]} frame
 */
function inGrid(job, frame) {
  const tree = treeOf(job);
  shortenArcs(tree, divideGrid(tree, frame));
  for (const group of groupsIn(tree.root)) measure(group, tree.padding);
  return tree;
}

/** @type {(tree: Tree) => Positions} */
const positionsOf = ({ leaves }) =>
  leaves.map((leaf) => {
    const [x, y] = centreOf(leaf);
    return [leaf.name, [Math.round(x), Math.round(y)]];
  });
