// One node with only its parents and children, set close together in rows. The document's own positions stay.

/** @import {Nodes, ShownNode} from "../editor/expected_nodes.js" */
/** @import {Point} from "./points.js" */

const [GAP_ACROSS, GAP_DOWN, GAP_BETWEEN_ROWS] = [28, 70, 36];

/**
 * @param {Nodes} nodes
 * @param {ShownNode} centre
 * @returns {Nodes}
 */
export function neighbourhood(nodes, centre) {
  const all = [...nodes.values()].toSorted((a, b) => (a.position?.[0] ?? 0) - (b.position?.[0] ?? 0));
  const parents = all.filter(({ name }) => centre.parents.includes(name));
  const children = all.filter((node) => node.parents.includes(centre.name));
  const perRow = Math.max(5, Math.ceil(Math.sqrt(parents.length + children.length) * 1.5));
  /** @type {Map<string, ShownNode>} */
  const placed = new Map();
  let top = 0;
  for (const band of [parents, [centre], children]) {
    const length = Math.ceil(band.length / Math.ceil(band.length / perRow));
    for (let start = 0; start < band.length; start += length) {
      const row = band.slice(start, start + length);
      let left = -row.reduce((total, { size }) => total + size[0] + GAP_ACROSS, -GAP_ACROSS) / 2;
      for (const node of row) {
        /** @type {Point} */
        const position = [left + node.size[0] / 2, top + node.size[1] / 2];
        placed.set(node.name, { ...node, position, bends: [] });
        left += node.size[0] + GAP_ACROSS;
      }
      top += Math.max(...row.map(({ size }) => size[1])) + GAP_BETWEEN_ROWS;
    }
    top += GAP_DOWN - GAP_BETWEEN_ROWS;
  }
  return placed;
}
