// The shape of an arc.

/** @import {Box, Point} from "./points.js" */
/** @typedef {{length: number, at: (s: number, t?: number) => Point}} Curve */

const BENDS = [70, -70, 130, -130, 200, -200, 280, -280, 380, -380];
const [HEAD_LENGTH, HEAD_WIDTH, GAP] = [11, 5.5, 3];

/** @type {(box: Box, point: Point, margin: number) => boolean} */
const covers = (box, [x, y], margin) =>
  Math.abs(x - box.x) < box.halfWidth + margin && Math.abs(y - box.y) < box.halfHeight + margin;

/** @type {(a: Point, b: Point, share: number) => Point} */
const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/**
 * A quadratic curve from centre to centre. `at(s, t)` is its blossom: `at(t, t)` lies on it.
 * @param {Box} from
 * @param {Box} to
 * @param {number} bend
 * @returns {Curve}
 */
function curve(from, to, bend) {
  /** @type {Point[]} */
  const [start, end] = [
    [from.x, from.y],
    [to.x, to.y],
  ];
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [middleX, middleY] = between(start, end, 0.5);
  /** @type {Point} */
  const control = [middleX + (bend * (to.y - from.y)) / length, middleY - (bend * (to.x - from.x)) / length];
  return { length, at: (s, t = s) => between(between(start, control, s), between(control, end, s), t) };
}

/**
 * Where the curve leaves `box`, between a parameter inside it and one outside.
 * @param {Curve} path
 * @param {Box} box
 * @param {number} inside
 * @param {number} outside
 */
function edge({ at }, box, inside, outside) {
  let [within, beyond] = [inside, outside];
  for (let halving = 0; halving < 14; halving += 1) {
    const middle = (within + beyond) / 2;
    if (covers(box, at(middle), GAP)) within = middle;
    else beyond = middle;
  }
  return beyond;
}

/**
 * @param {Curve} path
 * @param {Box[]} obstacles
 */
function hiddenSteps(path, obstacles) {
  const steps = Math.min(80, Math.ceil(path.length / 14));
  let hidden = 0;
  for (let step = 1; step < steps; step += 1) {
    const point = path.at(step / steps);
    if (obstacles.some((box) => covers(box, point, 6))) hidden += 1;
  }
  return hidden;
}

/**
 * Path data for the line and its head. The line is straight, unless a bend takes it round `obstacles`.
 * @param {Box} from
 * @param {Box} to
 * @param {Box[]} obstacles
 */
export function arcShape(from, to, obstacles = []) {
  const others = obstacles.filter((box) => box !== from && box !== to);
  let path = curve(from, to, 0);
  let fewest = others.length ? hiddenSteps(path, others) : 0;
  for (const bend of BENDS) {
    if (fewest === 0) break;
    const candidate = curve(from, to, bend);
    const hidden = hiddenSteps(candidate, others);
    if (hidden < fewest) [path, fewest] = [candidate, hidden];
  }
  const [first, last] = [edge(path, from, 0, 1), edge(path, to, 1, 0)];
  const [tip, behind] = [path.at(last), path.at(last - 0.01)];
  const angle = Math.atan2(tip[1] - behind[1], tip[0] - behind[0]);
  /** @type {(back: number, aside: number) => Point} */
  const offset = (back, aside) => [
    tip[0] - back * Math.cos(angle) - aside * Math.sin(angle),
    tip[1] - back * Math.sin(angle) + aside * Math.cos(angle),
  ];
  /** @param {Point} point */
  const text = (point) => point.map((value) => value.toFixed(1)).join(" ");
  return {
    line: `M${text(path.at(first))}Q${text(path.at(first, last))} ${text(offset(HEAD_LENGTH - 1, 0))}`,
    head: `M${text(tip)}L${text(offset(HEAD_LENGTH, HEAD_WIDTH))}L${text(offset(HEAD_LENGTH, -HEAD_WIDTH))}Z`,
  };
}
