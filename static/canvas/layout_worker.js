// Lays nodes out in rows, with parents above their children.
import { Graph, layout } from "../vendor/dagre/dagre.esm.js";
import { extent, grids } from "./grids.js";

/** @import {Box} from "./grids.js" */
/** @import {Point} from "./points.js" */
/**
 * @typedef {object} Job
 * @property {{name: string, parents: string[], size: Point, group: string | null}[]} nodes notes and cards too
 * @property {{name: string, within: string | null}[]} groups the open ones
 * @property {Point} frame
 * @property {{margin: number, heading: number}} padding from a group's contents to its frame
 */
/** @typedef {[string, Point][]} Positions the answer */
/**
 * `across` is its place in its rank, from 0 to 1, and `pull` is where its neighbours would have it.
 * @typedef {{name: string, parents: Item[], children: Item[]}
 *   & Record<"width" | "height" | "x" | "y" | "rank" | "across" | "pull", number>} Item
 */

const [GAP_ACROSS, GAP_DOWN] = [28, 46];
const MOST_FOR_DAGRE = 400; // nodes and arcs together; beyond that it takes many seconds
const SWEEPS = 6;
const MOST_FOR_A_GRID = 25; // nodes
const READABLE_SCALE = 0.65; // at which a state has letters of 8 pixels
const MARGIN = 52; // that Fit leaves round the nodes

/** @param {MessageEvent<Job>} event */
self.onmessage = ({ data: { nodes, frame } }) => {
  const aspect = frame[0] / frame[1];
  const unplaced = { x: 0, y: 0, rank: 0, across: 0, pull: 0 };
  /** @type {Item[]} */
  const items = nodes.map(({ name, size: [width, height] }) => ({
    name,
    width,
    height,
    parents: [],
    children: [],
    ...unplaced,
  }));
  const named = new Map(items.map((item) => [item.name, item]));
  nodes.forEach(({ parents }, place) => {
    for (const parent of parents.flatMap((name) => named.get(name) ?? [])) {
      items[place].parents.push(parent);
      parent.children.push(items[place]);
    }
  });
  const linked = items.filter(({ parents, children }) => parents.length + children.length > 0);
  const size = linked.reduce((total, { parents }) => total + 1 + parents.length, 0);
  const area = items.reduce((total, { width, height }) => total + (width + GAP_ACROSS) * (height + GAP_DOWN), 0);
  const rowWidth = Math.max(760, Math.sqrt(area * aspect) * 1.1);
  if (size <= MOST_FOR_DAGRE) layOutWithDagre(linked);
  else layOutInRanks(linked, rowWidth);
  const top = Math.max(0, ...linked.map(({ y, height }) => y + height / 2 + GAP_DOWN));
  const loose = items.filter(({ parents, children }) => parents.length + children.length === 0);
  fillRows(loose, rowWidth, top, false);
  /** @type {Box[]} */
  const boxes = nodes.map((node, place) => ({ ...node, position: [items[place].x, items[place].y] }));
  /** @type {Positions} */
  const positions = mostReadable(boxes, frame).map(({ name, position: [x, y] }) => [
    name,
    [Math.round(x), Math.round(y)],
  ]);
  postMessage(positions);
};

/**
 * A few nodes in long chains, as a survey gives, make a tall and tiny picture. A grid has room for their few arcs.
 * @param {Box[]} boxes
 * @param {Point} frame
 */
function mostReadable(boxes, frame) {
  /** @param {Box[]} option */
  const scaleOf = (option) => Math.min(...[0, 1].map((axis) => (frame[axis] - MARGIN) / extent(option, axis)));
  const isSparse = boxes.flatMap(({ parents }) => parents).length <= 1.2 * boxes.length;
  if (boxes.length > MOST_FOR_A_GRID || !isSparse || scaleOf(boxes) >= READABLE_SCALE) return boxes;
  const [best] = grids(boxes, [GAP_DOWN, GAP_DOWN]).sort((a, b) => scaleOf(b) - scaleOf(a));
  return scaleOf(best) > 1.25 * scaleOf(boxes) ? best : boxes;
}

/** @param {Item[]} items */
function layOutWithDagre(items) {
  if (items.length === 0) return;
  const graph = new Graph().setGraph({ nodesep: GAP_ACROSS, ranksep: GAP_DOWN, edgesep: 12 });
  /** @param {Item} item */
  const id = (item) => `n${items.indexOf(item)}`; // users' names could clash with dagre's own
  for (const item of items) graph.setNode(id(item), { width: item.width, height: item.height });
  for (const item of items) for (const parent of item.parents) graph.setEdge(id(parent), id(item), {});
  layout(graph);
  for (const item of items) [item.x, item.y] = [graph.node(id(item)).x, graph.node(id(item)).y];
}

/**
 * For large networks: each rank is sorted by where its neighbours are, and wraps to keep the picture screen-shaped.
 * @param {Item[]} items
 * @param {number} rowWidth
 */
function layOutInRanks(items, rowWidth) {
  /** @type {Map<Item, number>} */
  const waiting = new Map();
  const ordered = items.filter(({ parents }) => parents.length === 0);
  for (const item of ordered) {
    item.rank = Math.max(-1, ...item.parents.map(({ rank }) => rank)) + 1;
    for (const child of item.children) {
      const parentsLeft = (waiting.get(child) ?? child.parents.length) - 1;
      waiting.set(child, parentsLeft);
      if (parentsLeft === 0) ordered.push(child);
    }
  }
  /** @type {Item[][]} */
  const ranks = [];
  for (const item of ordered.reverse()) {
    if (item.children.length) item.rank = Math.min(...item.children.map(({ rank }) => rank)) - 1;
    ranks[item.rank] ??= [];
    ranks[item.rank].push(item);
  }
  /** @param {Item[]} rank */
  const spread = (rank) => {
    for (const [place, item] of rank.entries()) item.across = (place + 0.5) / rank.length;
  };
  ranks.forEach(spread);
  for (let sweep = 0; sweep < SWEEPS; sweep += 1) {
    for (const rank of sweep % 2 ? ranks.toReversed() : ranks) {
      for (const item of rank) {
        const neighbours = [...item.parents, ...item.children];
        item.pull = neighbours.reduce((total, { across }) => total + across, 0) / neighbours.length;
      }
      spread(rank.sort((a, b) => a.pull - b.pull));
    }
  }
  let top = 0;
  for (const rank of ranks) top = fillRows(rank, rowWidth, top, true);
}

/**
 * Place items in as many rows as they need, from `top` down, and say where the next row may start.
 * @param {Item[]} items
 * @param {number} rowWidth
 * @param {number} top
 * @param {boolean} isRank
 */
function fillRows(items, rowWidth, top, isRank) {
  /** @param {Item[]} row */
  const widthOf = (row) => row.reduce((total, { width }) => total + width + GAP_ACROSS, 0);
  const rowCount = Math.ceil(widthOf(items) / rowWidth);
  const perRow = Math.ceil(items.length / rowCount);
  let y = top;
  for (let number = 0; number < rowCount; number += 1) {
    // A rank is dealt out like cards, so that neighbours in its order stay above one another.
    const row = items.filter((_, place) => (isRank ? place % rowCount : Math.floor(place / perRow)) === number);
    const height = Math.max(0, ...row.map((item) => item.height));
    let x = isRank ? (rowWidth - widthOf(row)) / 2 : 0;
    for (const item of row) {
      [item.x, item.y] = [x + item.width / 2, y + height / 2];
      x += item.width + GAP_ACROSS;
    }
    y += height + GAP_DOWN;
  }
  return y;
}
