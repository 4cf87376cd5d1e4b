// The shape of an arc.
import { covers, route } from "./arc_route.js";
import { distance } from "./points.js";

/** @import {Box, Point} from "./points.js" */

const [HEAD_LENGTH, HEAD_WIDTH, GAP] = [11, 5.5, 3];
const BEND_SLACK = 22; // how far inside a turn that the user has set its curve may pass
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
 * Path data for the line and its head. It follows the user's `bend`, and is otherwise straight, or goes round `obstacles`.
 * @param {Box} from
 * @param {Box} to
 * @param {Box[]} obstacles
 * @param {number} number the arc's, among the others
 * @param {Point[]} bend its turns, in the world
 * @param {number} weight how many times as large as usual its head is
 */
export function arcShape(from, to, obstacles = [], number = 0, bend = [], weight = 1) {
  const free = bend.filter((turn) => !covers(from, turn, GAP) && !covers(to, turn, HEAD_LENGTH + GAP));
  const clearance = free.length ? BEND_SLACK : CLEARANCES[number % CLEARANCES.length];
  /** @type {Point[]} */
  const path = free.length ? [[from.x, from.y], ...free, [to.x, to.y]] : route(from, to, obstacles, clearance);
  const [length, width] = [HEAD_LENGTH * weight, HEAD_WIDTH * weight];
  const last = path[path.length - 2];
  const tip = edge(to, last);
  const angle = Math.atan2(to.y - last[1], to.x - last[0]);
  /** @type {(back: number, aside: number) => Point} */
  const offset = (back, aside) => [
    tip[0] - back * Math.cos(angle) - aside * Math.sin(angle),
    tip[1] - back * Math.sin(angle) + aside * Math.cos(angle),
  ];
  const [turns, end] = [path.slice(1, -1), offset(length - 1, 0)];
  const points = [edge(from, path[1]), ...turns, end];
  const curves = turns.map((_, place) => roundedTurn(points.slice(place, place + 3), clearance - GAP, obstacles));
  return {
    line: `M${text(points[0])}${curves.join("")}L${text(end)}`,
    head: `M${text(tip)}L${text(offset(length, width))}L${text(offset(length, -width))}Z`,
  };
}

/** @type {(from: Box, to: Box, turn: Point) => Point} from shares of the straight line, along it and to its right */
export function turnInWorld({ x, y }, to, [along, aside]) {
  const [dx, dy] = [to.x - x, to.y - y];
  return [x + along * dx - aside * dy, y + along * dy + aside * dx];
}

/** @type {(from: Box, to: Box, point: Point) => Point} the other way */
export function turnAsShares({ x, y }, to, [atX, atY]) {
  const [dx, dy] = [to.x - x, to.y - y];
  const square = Math.max(1, dx * dx + dy * dy);
  return [((atX - x) * dx + (atY - y) * dy) / square, ((atY - y) * dx - (atX - x) * dy) / square];
}
