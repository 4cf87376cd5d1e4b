// Fits each group's contents into its cells, and searches for the widths and order that suit the window and the arcs.
import { bundlesOf, upwardIn } from "./direction.js";
import { centreOf, isGroup, isLinked, scaleOf, seededRandom, sum } from "./parts.js";
import { measure } from "./tracks.js";

/** @import {Point} from "../points.js" */
/** @import {Part, Tree} from "./parts.js" */
/** @typedef {{columns: number, order: (Part | null)[]}} Plan of a group; null is a spare cell */

const [TRIALS_WITHOUT_GROUPS, MOST_TRIALS, MOST_WORK] = [30, 10_000, 1_200_000]; // work is counted in parts packed
const ARCS_WEIGHT = 0.6; // arcs that are 10% shorter are worth 6% of scale
const UPWARD_WEIGHT = 2; // turning 5% of the arcs downwards is worth 10% of scale
const THINNEST = 0.6; // the logarithm of how much wider or narrower than the window's shape a group may become
const FIRST_TOLERANCE = 0.08;

/**
 * Put each part in the first free cells that hold it.
 * @param {Part} group
 * @param {Plan} plan
 */
export function pack(group, { columns: wanted, order }) {
  const columns = Math.max(wanted, ...group.contents.map(({ span }) => span[0]));
  /** @type {boolean[]} */
  const taken = [];
  /** @type {(start: number, span: Point, test: (cell: number) => boolean) => boolean} */
  const every = (start, [across, down], test) => {
    for (let row = 0; row < down; row += 1) {
      for (let column = 0; column < across; column += 1) if (!test(start + row * columns + column)) return false;
    }
    return true;
  };
  let firstFree = 0;
  for (const part of order) {
    const span = part?.span ?? [1, 1];
    while (taken[firstFree]) firstFree += 1;
    let start = firstFree;
    while ((start % columns) + span[0] > columns || !every(start, span, (cell) => !taken[cell])) start += 1;
    every(start, span, (cell) => {
      taken[cell] = true;
      return true;
    });
    if (part) part.cell = [start % columns, Math.floor(start / columns)];
  }
  group.span = [Math.min(columns, taken.length), Math.ceil(taken.length / columns)];
}

/**
 * Try other widths for the groups and other places for them, and keep what enlarges the picture, shortens its arcs or
 * lets more of them point downwards.
 * @param {Tree} tree
 * @param {Map<Part, Plan>} plans from the inside out
 * @param {Point} frame
 */
export function improve(tree, plans, frame) {
  const [random, groups, bundles] = [seededRandom(), [...plans], bundlesOf(tree)];
  const firstColumns = new Map(groups.map(([group, { columns }]) => [group, columns]));
  const stale = new Set(plans.keys());
  const arcCount = sum(bundles.map(({ arcs }) => arcs.length));
  let work = 0;
  /** @type {(group: Part | null, plan?: Plan) => void} */
  const change = (group, plan) => {
    if (!group) return;
    if (plan) Object.assign(plans.get(group) ?? {}, plan);
    stale.add(group);
    change(group.holder);
  };
  const cost = () => {
    for (const [group, plan] of groups.filter(([one]) => stale.has(one))) {
      pack(group, plan);
      measure(group, tree.padding);
      work += plan.order.length;
    }
    stale.clear();
    work += bundles.length / 8;
    const smallness = -Math.log(Math.min(1, scaleOf(tree.root.size, frame)));
    if (groups.length === 1 || arcCount === 0) return smallness;
    work += arcCount / 32;
    const length = sum(bundles.map(({ from, to, arcs }) => arcs.length * lengthOf(from, to)));
    return smallness + ARCS_WEIGHT * Math.log(1 + length) + (UPWARD_WEIGHT * sum(bundles.map(upwardIn))) / arcCount;
  };
  const trials = groups.length > 1 ? MOST_TRIALS : TRIALS_WITHOUT_GROUPS;
  for (let [trial, current] = [0, cost()]; trial < trials && work < MOST_WORK; trial += 1) {
    const [group, plan] = groups[random() < 0.5 ? groups.length - 1 : Math.floor(random() * groups.length)];
    const earlier = { ...plan };
    const next = varied(plan, random);
    if (group.holder && Math.abs(Math.log(next.columns / (firstColumns.get(group) ?? 1))) > THINNEST) continue;
    change(group, next);
    const heat = groups.length > 1 ? Math.max(0, 0.9 - Math.max(trial / trials, work / MOST_WORK)) : 0;
    const tried = cost();
    if (tried < current + FIRST_TOLERANCE * heat ** 2) current = tried;
    else change(group, earlier);
  }
  cost();
}

/**
 * @param {Plan} plan
 * @param {() => number} random
 * @returns {Plan}
 */
function varied({ columns, order }, random) {
  /** @param {number} count */
  const below = (count) => Math.floor(random() * count);
  const places = [...order.keys()];
  const groups = places.filter((place) => order[place] && isGroup(order[place]));
  if (groups.length === 0 || random() < 0.15) {
    const step = 1 + below(Math.max(2, columns / 3));
    return { columns: Math.max(1, random() < 0.5 ? columns - step : columns + step), order };
  }
  const movable = places.filter((place) => !order[place] || isGroup(order[place]) || isLinked(order[place]));
  const among = random() < 0.6 ? groups : movable;
  const [from, other] = [among[below(among.length)], among[below(among.length)]];
  if (random() < 0.6) return { columns, order: order.with(from, order[other]).with(other, order[from]) };
  return { columns, order: order.toSpliced(from, 1).toSpliced(below(movable.length), 0, order[from]) };
}

/**
 * Roughly, and longer if it points upwards. Arcs are long in a thin group too.
 * @param {Part} from
 * @param {Part} to
 */
function lengthOf(from, to) {
  const spread = (from.size[0] + from.size[1] + to.size[0] + to.size[1]) / 12;
  if (from === to) return spread;
  const [[x, y], [toX, toY]] = [centreOf(from), centreOf(to)];
  return spread + Math.hypot(toX - x, toY - y) + Math.max(0, y - toY + 100) / 2;
}
