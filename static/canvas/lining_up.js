// Aligning boxes, spacing them evenly, and snapping them to one another or to a grid. Each gives how far boxes go.

/** @import {Box, Point} from "./points.js" */
/** @typedef {0 | 1} Axis across or down */
/** @typedef {-1 | 0 | 1} Side the left or top edge, the middle, or the other edge */

const GRID = 40;
const LEAST_GAP = 24;

/** @type {(box: Box, axis: Axis, side: Side) => number} */
const edge = (box, axis, side) => (axis === 0 ? box.x + side * box.halfWidth : box.y + side * box.halfHeight);

/** @type {(axis: Axis, distance: number) => Point} */
const along = (axis, distance) => (axis === 0 ? [distance, 0] : [0, distance]);

/** @type {(boxes: Box[], axis: Axis, side: Side) => Point[]} those that would overlap slide along the line */
export function aligned(boxes, axis, side) {
  const edges = boxes.map((box) => edge(box, axis, side));
  const [least, most] = [Math.min(...edges), Math.max(...edges)];
  const line = [least, (least + most) / 2, most][side + 1];
  const crosswise = axis === 0 ? 1 : 0;
  const shifts = edges.map((own) => along(axis, line - own));
  let end = -Infinity;
  for (const box of boxes.toSorted((a, b) => edge(a, crosswise, 0) - edge(b, crosswise, 0))) {
    const start = edge(box, crosswise, -1);
    const slide = start < end ? end + LEAST_GAP - start : 0;
    shifts[boxes.indexOf(box)][crosswise] = slide;
    end = edge(box, crosswise, 1) + slide;
  }
  return shifts;
}

/** @type {(boxes: Box[], axis: Axis) => Point[]} the outer two stay, unless the others would not fit between them */
export function spaced(boxes, axis) {
  const ordered = boxes.toSorted((a, b) => edge(a, axis, 0) - edge(b, axis, 0));
  /** @param {Box} box */
  const length = (box) => edge(box, axis, 1) - edge(box, axis, -1);
  let start = edge(ordered[0], axis, -1);
  const room = edge(ordered[ordered.length - 1], axis, 1) - start;
  const gap = Math.max(LEAST_GAP, boxes.reduce((left, box) => left - length(box), room) / (boxes.length - 1));
  /** @type {Point[]} */
  const shifts = [];
  for (const box of ordered) {
    shifts[boxes.indexOf(box)] = along(axis, start - edge(box, axis, -1));
    start += length(box) + gap;
  }
  return shifts;
}

/** @type {(boxes: Box[]) => Point[]} by the middles of their top edges */
export function onGrid(boxes) {
  /** @param {number} place */
  const toLine = (place) => Math.round(place / GRID) * GRID - place;
  return boxes.map((box) => [toLine(box.x), toLine(edge(box, 1, -1))]);
}

/**
 * What would bring a box into line with the nearest of the others on each axis, and the lines that show it.
 * @param {Box} box
 * @param {Box[]} others
 * @param {number} reach
 */
export function snapped(box, others, reach) {
  /** @type {Point} */
  const shift = [0, 0];
  /** @type {[Point, Point][]} */
  const guides = [];
  for (const axis of /** @type {const} */ ([0, 1])) {
    const crosswise = axis === 0 ? 1 : 0;
    /** @param {Box} other */
    const apart = (other) => Math.abs(edge(other, crosswise, 0) - edge(box, crosswise, 0));
    const matches = others.flatMap((other) =>
      /** @type {const} */ ([0, -1, 1])
        .map((side) => ({ other, line: edge(other, axis, side), gap: edge(other, axis, side) - edge(box, axis, side) }))
        .filter(({ gap }) => Math.abs(gap) <= reach),
    );
    const [best] = matches.sort((a, b) => apart(a.other) - apart(b.other));
    if (!best) continue;
    shift[axis] = best.gap;
    const ends = [box, best.other].flatMap((one) => [edge(one, crosswise, -1), edge(one, crosswise, 1)]);
    /** @type {(end: number) => Point} */
    const point = (end) => (axis === 0 ? [best.line, end] : [end, best.line]);
    guides.push([point(Math.min(...ends) - 12), point(Math.max(...ends) + 12)]);
  }
  return { shift, guides };
}
