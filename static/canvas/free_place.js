// Where a node goes when the user has not pointed at a place for it.

/** @import {Box, Point} from "./points.js" */

const [ROOM_X, ROOM_Y] = [150, 85]; // from its centre to any other node's edge, which leaves space for arcs
const [STEP_X, STEP_Y, REACH] = [65, 35, 12];

const OFFSETS = Array.from({ length: 2 * REACH + 1 }, (_, place) => REACH - place);
const NEAREST_FIRST = OFFSETS.flatMap((down) => OFFSETS.map((across) => [across, down])).sort(
  (a, b) => Math.hypot(...a) - Math.hypot(...b),
);

/**
 * The free place nearest to a point, so that several new nodes gather in view. In a crowd, the point itself.
 * @param {Point} point
 * @param {Box[]} others
 * @returns {Point}
 */
export function freePlace([x, y], others) {
  /** @param {Point} place */
  const isFree = ([atX, atY]) =>
    others.every(
      (box) => Math.abs(box.x - atX) >= box.halfWidth + ROOM_X || Math.abs(box.y - atY) >= box.halfHeight + ROOM_Y,
    );
  /** @type {Point[]} */
  const places = NEAREST_FIRST.map(([across, down]) => [x + across * STEP_X, y + down * STEP_Y]);
  return places.find(isFree) ?? [x, y];
}
