// The shape of an arc.
import { covers, route } from "./arc_route.js";
import { distance } from "./points.js";

/** @import {Box, Point} from "./points.js" */

const [HEAD_LENGTH, HEAD_WIDTH, GAP] = [11, 5.5, 3];
const SAMPLES = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]; // along a curve
const CLEARANCES = [12, 17, 8]; // arcs take these in turn, so that two round one corner can be told apart

/** @type {(a: Point, b: Point, length: number) => Point} */
function towards(a, b, length) {
  const share = length / (distance(a, b) || 1);
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** @param {Point} point */
const text = (point) => point.map((value) => value.toFixed(1)).join(" ");

/** @type {(box: Box, point: Point) => Point} where the line from the box's centre to the point leaves it */
function edge({ x, y, halfWidth, halfHeight }, point) {
  const share = Math.min((halfWidth + GAP) / Math.abs(point[0] - x), (halfHeight + GAP) / Math.abs(point[1] - y), 1);
  return [x + (point[0] - x) * share, y + (point[1] - y) * share];
}

/**
 * Path data that rounds a turn as gently as it can, without cutting inside it by more than `slack`, or into a box.
 * @param {Point[]} points the turn, with the points before and after it
 * @param {number} slack
 * @param {Box[]} boxes
 */
function roundedTurn([before, turn, after], slack, boxes) {
  const [a, b] = [towards(turn, before, 1), towards(turn, after, 1)];
  const cutPerLeg = distance(turn, [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]) / 2;
  let leg = Math.min(distance(turn, before) / 2, distance(turn, after) / 2, slack / cutPerLeg);
  /** @type {(share: number) => Point} */
  const along = (share) => {
    const [back, on] = [leg * (1 - share) ** 2, leg * share ** 2];
    return [
      turn[0] + (a[0] - turn[0]) * back + (b[0] - turn[0]) * on,
      turn[1] + (a[1] - turn[1]) * back + (b[1] - turn[1]) * on,
    ];
  };
  while (leg > GAP && SAMPLES.map(along).some((point) => boxes.some((box) => covers(box, point, GAP)))) leg /= 2;
  return `L${text(towards(turn, before, leg))}Q${text(turn)} ${text(towards(turn, after, leg))}`;
}

/**
 * Path data for the line and its head. The line is straight, unless it must go round `obstacles`.
 * @param {Box} from
 * @param {Box} to
 * @param {Box[]} obstacles
 * @param {number} number the arc's, among the others
 */
export function arcShape(from, to, obstacles = [], number = 0) {
  const clearance = CLEARANCES[number % CLEARANCES.length];
  const path = route(from, to, obstacles, clearance);
  const last = path[path.length - 2];
  const tip = edge(to, last);
  const angle = Math.atan2(to.y - last[1], to.x - last[0]);
  /** @type {(back: number, aside: number) => Point} */
  const offset = (back, aside) => [
    tip[0] - back * Math.cos(angle) - aside * Math.sin(angle),
    tip[1] - back * Math.sin(angle) + aside * Math.cos(angle),
  ];
  const [turns, end] = [path.slice(1, -1), offset(HEAD_LENGTH - 1, 0)];
  const points = [edge(from, path[1]), ...turns, end];
  const curves = turns.map((_, place) => roundedTurn(points.slice(place, place + 3), clearance - GAP, obstacles));
  return {
    line: `M${text(points[0])}${curves.join("")}L${text(end)}`,
    head: `M${text(tip)}L${text(offset(HEAD_LENGTH, HEAD_WIDTH))}L${text(offset(HEAD_LENGTH, -HEAD_WIDTH))}Z`,
  };
}
