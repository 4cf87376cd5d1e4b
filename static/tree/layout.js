// Where a tree's boxes go, and how large they can be in a frame. Lengths are in pixels at the text's natural size.
import { Graph, layout } from "../vendor/dagre/dagre.esm.js";

/** @typedef {{lines: string[], parent: number | null, edge: string, colour: string}} Item */
/**
 * `x` is the box's centre, from the tree's left end. `edgeWidth` is that of the label on the line from its parent.
 * @typedef {Item & {x: number, depth: number, width: number, height: number, edgeWidth: number}} Box
 */
/**
 * `leastStep` is the least distance between levels.
 * @typedef {{boxes: Box[], width: number, depth: number, tallest: number, leastStep: number}} Layout
 */

export const [FONT, LINE_HEIGHT, EDGE_FONT, EDGE_HEIGHT] = [17, 19, 15, 22];
const [PADDING, EDGE_PADDING, GAP] = [9, 4, 10];

/**
 * Levels from the top down, with siblings in their order.
 * @param {Item[]} items each after its parent
 * @param {(text: string) => number} measure a text's width at the size `FONT`
 * @returns {Layout}
 */
export function layOut(items, measure) {
  /** @type {Box[]} */
  const boxes = [];
  const graph = new Graph().setGraph({ nodesep: GAP, edgesep: GAP });
  for (const [place, item] of items.entries()) {
    const width = Math.max(...item.lines.map(measure)) + 2 * PADDING;
    const height = item.lines.length * LINE_HEIGHT + 2 * PADDING - 2;
    const edgeWidth = (measure(item.edge) * EDGE_FONT) / FONT + 2 * EDGE_PADDING;
    const depth = item.parent === null ? 0 : boxes[item.parent].depth + 1;
    boxes.push({ ...item, x: 0, depth, width, height, edgeWidth });
    graph.setNode(`n${place}`, { width: Math.max(width, edgeWidth), height });
    if (item.parent !== null) graph.setEdge(`n${item.parent}`, `n${place}`, {});
  }
  // A tree's lines never cross, and the search for fewer crossings would be free to swap siblings.
  layout(graph, { disableOptimalOrderHeuristic: true });
  for (const [place, box] of boxes.entries()) box.x = graph.node(`n${place}`).x;
  const left = Math.min(...boxes.map((box) => box.x - reach(box)));
  for (const box of boxes) box.x -= left;
  const tallest = Math.max(...boxes.map(({ height }) => height));
  return {
    boxes,
    width: Math.max(...boxes.map((box) => box.x + reach(box))),
    depth: Math.max(...boxes.map(({ depth }) => depth)),
    tallest,
    leastStep: tallest + (items.some(({ edge }) => edge) ? 2 * EDGE_HEIGHT : FONT),
  };
}

/** @param {Box} box */
const reach = ({ width, edgeWidth }) => (Math.max(width, edgeWidth) + GAP) / 2;
