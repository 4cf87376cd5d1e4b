// The shortest way from one node to another that keeps clear of the rest.
import { distance } from "./points.js";

/** @import {Box, Point} from "./points.js" */

const NEAREST = 6; // that a route may come to a node
const HEAD_ROOM = 15; // between the last turn and the node, for the arrow's head

/** @type {(box: Box, point: Point, margin: number) => boolean} */
export const covers = (box, point, margin) =>
  Math.abs(point[0] - box.x) < box.halfWidth + margin && Math.abs(point[1] - box.y) < box.halfHeight + margin;

/**
 * The two centres, and between them the turns, each `clearance` beyond some node's corner. Straight if there is no way.
 * @param {Box} from
 * @param {Box} to
 * @param {Box[]} boxes
 * @param {number} clearance
 */
export function route(from, to, boxes, clearance) {
  /** @type {Point[]} */
  const ends = [
    [from.x, from.y],
    [to.x, to.y],
  ];
  /** @param {Point} turn */
  const isFree = (turn) => !covers(to, turn, HEAD_ROOM) && !boxes.some((box) => covers(box, turn, NEAREST));
  /** @param {Box} box */
  const turnsRound = (box) => {
    const tight = corners(box, NEAREST + 1);
    return corners(box, clearance).flatMap((wide, place) => [wide, tight[place]].filter(isFree).slice(0, 1));
  };
  // Few nodes are ever in the way, so the search knows only of those that an earlier try ran into.
  /** @type {Box[]} */
  const met = [];
  const points = [...ends];
  /** @type {Point[] | null} */
  let path = ends;
  while (path) {
    const blocking = crossedBy(path, boxes);
    if (blocking.length === 0) return path;
    met.push(...blocking);
    points.push(...blocking.flatMap(turnsRound));
    path = shortest(points, met);
  }
  return ends;
}

/** @type {(path: Point[], boxes: Box[]) => Box[]} */
const crossedBy = (path, boxes) =>
  boxes.filter((box) => path.some((end, place) => place > 0 && crosses(path[place - 1], end, box)));

/** @type {(a: Point, b: Point, box: Box) => boolean} whether no axis separates them, and no end is within */
function crosses(a, b, box) {
  // This is the inner loop, so it makes no arrays.
  const halfWidth = box.halfWidth + NEAREST;
  const halfHeight = box.halfHeight + NEAREST;
  const across = (b[0] - a[0]) / 2;
  const down = (b[1] - a[1]) / 2;
  const x = a[0] + across - box.x;
  const y = a[1] + down - box.y;
  return (
    Math.abs(x) < halfWidth + Math.abs(across) &&
    Math.abs(y) < halfHeight + Math.abs(down) &&
    Math.abs(x * down - y * across) < halfWidth * Math.abs(down) + halfHeight * Math.abs(across) &&
    !covers(box, a, NEAREST) &&
    !covers(box, b, NEAREST)
  );
}

/** @type {(box: Box, margin: number) => Point[]} */
const corners = ({ x, y, halfWidth, halfHeight }, margin) =>
  [-1, 1].flatMap((across) =>
    [-1, 1].map((down) => /** @type {Point} */ ([x + across * (halfWidth + margin), y + down * (halfHeight + margin)])),
  );

/**
 * From the first point to the second, by way of any of the others, with A*. Null if the boxes leave no way.
 * @param {Point[]} points
 * @param {Box[]} boxes
 */
function shortest([start, end, ...turns], boxes) {
  const open = [end, ...turns].map((point) => ({ point, length: Infinity, left: distance(point, end), path: [start] }));
  let here = { point: start, length: 0, left: 0, path: [start] };
  while (here.point !== end) {
    const { point, length, path } = here;
    for (const next of open) {
      const further = length + distance(point, next.point);
      if (further >= next.length || boxes.some((box) => crosses(point, next.point, box))) continue;
      [next.length, next.path] = [further, [...path, next.point]];
    }
    here = open.reduce((best, stop) => (stop.length + stop.left < best.length + best.left ? stop : best));
    if (here.length === Infinity) return null;
    open.splice(open.indexOf(here), 1);
  }
  return here.path;
}
