// Every parent above its children. Each group is laid out by itself, and then counts as one large node.
import { Graph, layout } from "../../vendor/dagre/dagre.esm.js";
import { arcsIn, enclose, groupsIn, scaleOf, sum } from "./parts.js";

/** @import {Point} from "../points.js" */
/** @import {Part, Tree} from "./parts.js" */

const [GAP_ACROSS, GAP_DOWN] = [28, 46];
// Groups and cards can have arcs both ways. The greedy way to break such cycles turns the lighter arcs upwards.
const SETTINGS = { nodesep: GAP_ACROSS, ranksep: GAP_DOWN, edgesep: 12, acyclicer: "greedy" };
const LEAST_ROW = 780; // three nodes

/**
 * @param {Tree} tree
 * @param {Point} frame
 */
export function layOutInLayers({ root, leaves, padding }, frame) {
  for (const group of groupsIn(root)) {
    const arcs = arcsIn(group, leaves);
    const ends = new Set(arcs.flat());
    const linked = group.contents.filter((part) => ends.has(part));
    if (linked.length) layOutWithDagre(linked, arcs);
    const area = sum(group.contents.map(({ size }) => (size[0] + GAP_ACROSS) * (size[1] + GAP_DOWN)));
    const [right, bottom] = [0, 1].map((axis) =>
      Math.max(0, ...linked.map((one) => one.offset[axis] + one.size[axis])),
    );
    const width = Math.max(LEAST_ROW, right, Math.sqrt((area * frame[0]) / frame[1]) * 1.1);
    const loose = group.contents.filter((part) => !ends.has(part));
    fillRows(loose, width, bottom + GAP_DOWN);
    enclose(group, padding);
    if (!linked.length || group.holder || scaleOf(group.size, frame) >= 1) continue;
    const [below, offsets] = [scaleOf(group.size, frame), loose.map(({ offset }) => offset)];
    fillColumns(loose, right + GAP_ACROSS, bottom);
    enclose(group, padding);
    if (scaleOf(group.size, frame) > below) continue;
    for (const [place, part] of loose.entries()) part.offset = offsets[place];
    enclose(group, padding);
  }
}

/**
 * @param {Part[]} parts
 * @param {[Part, Part][]} arcs
 */
function layOutWithDagre(parts, arcs) {
  const graph = new Graph().setGraph(SETTINGS);
  /** @param {Part} part */
  const id = (part) => `n${parts.indexOf(part)}`; // users' names could clash with dagre's own
  for (const part of parts) graph.setNode(id(part), { width: part.size[0], height: part.size[1] });
  /** @type {Map<string, number>} */
  const weights = new Map();
  for (const [from, to] of arcs.map((arc) => arc.map(id))) {
    const weight = 1 + (weights.get(from + to) ?? 0);
    weights.set(from + to, weight);
    graph.setEdge(from, to, { weight });
  }
  layout(graph);
  for (const part of parts) {
    const { x, y } = graph.node(id(part));
    part.offset = [x - part.size[0] / 2, y - part.size[1] / 2];
  }
}

/**
 * In reading order, with as many in each row.
 * @param {Part[]} parts
 * @param {number} width
 * @param {number} top
 */
function fillRows(parts, width, top) {
  const rowCount = Math.ceil(sum(parts.map(({ size }) => size[0] + GAP_ACROSS)) / width);
  const perRow = Math.ceil(parts.length / rowCount);
  for (let [start, y] = [0, top]; start < parts.length; start += perRow) {
    const row = parts.slice(start, start + perRow);
    const height = Math.max(...row.map(({ size }) => size[1]));
    let x = 0;
    for (const part of row) {
      part.offset = [x, y + (height - part.size[1]) / 2];
      x += part.size[0] + GAP_ACROSS;
    }
    y += height + GAP_DOWN;
  }
}

/**
 * @param {Part[]} parts
 * @param {number} left
 * @param {number} height
 */
function fillColumns(parts, left, height) {
  let [x, y, width] = [left, 0, 0];
  for (const part of parts) {
    if (y && y + part.size[1] > height) [x, y, width] = [x + width + GAP_ACROSS, 0, 0];
    part.offset = [x, y];
    [y, width] = [y + part.size[1] + GAP_DOWN, Math.max(width, part.size[0])];
  }
}
