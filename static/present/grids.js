// Nodes in a grid, for where their layout in rows would be too small to read.

/** @import {Point} from "../canvas/points.js" */
/** @typedef {{name: string, parents: readonly string[], size: Point, position: Point}} Box */

/** @type {<Item extends Box>(item: Item, x: number, y: number) => Item} */
export const movedTo = (item, x, y) => ({ ...item, position: [x, y] });

/**
 * @param {Box[]} items
 * @param {number} axis
 */
export function extent(items, axis) {
  const edges = items.flatMap(({ position, size }) => [
    position[axis] - size[axis] / 2,
    position[axis] + size[axis] / 2,
  ]);
  return Math.max(...edges) - Math.min(...edges);
}

/**
 * For each number of columns: the nodes in reading order, then swapped about to shorten the arcs, and turned the way
 * that they were drawn.
 * @template {Box} Item
 * @param {Item[]} items
 * @param {Point} gaps
 */
export function grids(items, [gapAcross, gapDown]) {
  const ordered = items.toSorted((a, b) => a.position[1] - b.position[1] || a.position[0] - b.position[0]);
  return [2, 3, 4, 5].map((columns) => {
    const cells = Array.from({ length: Math.ceil(items.length / columns) * columns }, (_, place) => ordered[place]);
    shortenArcs(cells, columns);
    if (isMirrored(cells, columns)) {
      for (let start = 0; start < cells.length; start += columns) {
        cells.splice(start, columns, ...cells.slice(start, start + columns).reverse());
      }
    }
    /** @param {number} row */
    const rowHeight = (row) =>
      Math.max(0, ...cells.slice(row * columns, (row + 1) * columns).map((item) => item?.size[1] ?? 0));
    /** @type {(row: number) => number} */
    const top = (row) => (row ? top(row - 1) + rowHeight(row - 1) + gapDown : 0);
    /** @param {number} column */
    const columnWidth = (column) =>
      Math.max(0, ...cells.filter((_, place) => place % columns === column).map((item) => item?.size[0] ?? 0));
    /** @type {(column: number) => number} */
    const left = (column) => (column ? left(column - 1) + columnWidth(column - 1) + gapAcross : 0);
    return cells.flatMap((item, place) => {
      const [row, column] = [Math.floor(place / columns), place % columns];
      return item ? [movedTo(item, left(column) + columnWidth(column) / 2, top(row) + rowHeight(row) / 2)] : [];
    });
  });
}

/**
 * Whether most pairs of nodes have changed sides.
 * @param {(Box | undefined)[]} cells
 * @param {number} columns
 */
function isMirrored(cells, columns) {
  const across = cells.flatMap((item, place) => (item ? [[item.position[0], place % columns]] : []));
  const agreements = across.flatMap(([x, column]) => across.map((b) => Math.sign((x - b[0]) * (column - b[1]))));
  return agreements.reduce((total, one) => total + one, 0) < 0;
}

/**
 * @param {(Box | undefined)[]} cells
 * @param {number} columns
 */
function shortenArcs(cells, columns) {
  /** @type {(from: number, to: number) => number} squared, and longer if the arc points upwards */
  const length = (from, to) => {
    const [across, down] = [(to % columns) - (from % columns), Math.floor(to / columns) - Math.floor(from / columns)];
    return across ** 2 + down ** 2 + (down < 0 ? 3 : 0);
  };
  const cost = () => {
    const places = new Map(cells.map((item, place) => [item?.name, place]));
    const lengths = cells.flatMap((item, place) =>
      (item?.parents ?? []).flatMap((name) => places.get(name) ?? []).map((from) => length(from, place)),
    );
    return lengths.reduce((total, one) => total + one, 0);
  };
  /** @type {(a: number, b: number) => void} */
  const swap = (a, b) => cells.splice(a, 1, cells.splice(b, 1, cells[a])[0]);
  for (let best = cost(), hasGained = true; hasGained; ) {
    hasGained = false;
    for (let a = 0; a < cells.length; a += 1) {
      for (let b = 0; b < a; b += 1) {
        swap(a, b);
        if (cost() < best) [best, hasGained] = [cost(), true];
        else swap(a, b);
      }
    }
  }
}
