// From the cells of a grid to pixels. Each column and row is as large as what it holds.
import { enclose, sum } from "./parts.js";

/** @import {Part, Tree} from "./parts.js" */

export const GAPS = [40, 48];
const WORTH_RAGGED_ROWS = 0.85; // of the height of straight ones

/**
 * Give a group its size and its contents their offsets. The groups in it must have theirs.
 * @param {Part} group
 * @param {Tree["padding"]} padding
 */
export function measure(group, padding) {
  align(group.contents, 0);
  const height = align(group.contents, 1);
  const needed = sum(group.contents.map(({ size, span }) => (size[1] + GAPS[1]) / span[1])) / group.contents.length;
  if (needed * group.span[1] < WORTH_RAGGED_ROWS * height) squeeze(group, height);
  enclose(group, padding);
}

/**
 * Centre the parts in their columns, or rows, and say how long those are together.
 * @param {Part[]} parts
 * @param {number} axis
 */
function align(parts, axis) {
  /** @type {number[]} */
  const tracks = Array(Math.max(...parts.map(({ cell, span }) => cell[axis] + span[axis]))).fill(0);
  for (const { cell, span, size } of parts.toSorted((a, b) => a.span[axis] - b.span[axis])) {
    const [start, end] = [cell[axis], cell[axis] + span[axis]];
    const lacking = size[axis] + GAPS[axis] - sum(tracks.slice(start, end));
    for (let track = start; track < end && lacking > 0; track += 1) tracks[track] += lacking / span[axis];
  }
  const edges = [0];
  for (const [place, length] of tracks.entries()) edges.push(edges[place] + length);
  for (const { cell, span, size, offset } of parts) {
    offset[axis] = (edges[cell[axis]] + edges[cell[axis] + span[axis]] - size[axis] - GAPS[axis]) / 2;
  }
  return edges[tracks.length];
}

/**
 * Where a few tall nodes make every row tall, let each column close up by itself.
 * @param {Part} group
 * @param {number} height
 */
function squeeze({ contents, span: [columns] }, height) {
  /** @type {(parts: Part[], place: (part: Part, earliest: number) => number) => number} */
  const stack = (parts, place) => {
    const reached = Array(columns).fill(0);
    for (const part of parts) {
      const [start, end] = [part.cell[0], part.cell[0] + part.span[0]];
      reached.fill(place(part, Math.max(...reached.slice(start, end))) + part.size[1] + GAPS[1], start, end);
    }
    return Math.max(...reached);
  };
  const downwards = contents.toSorted((a, b) => a.cell[1] - b.cell[1]);
  /** @type {Map<Part, number>} */
  const below = new Map();
  const least = stack(downwards.toReversed(), (part, earliest) => {
    below.set(part, earliest);
    return earliest;
  });
  if (least > WORTH_RAGGED_ROWS * height) return;
  stack(downwards, (part, earliest) => {
    const room = part.size[1] + GAPS[1];
    const wanted = ((part.offset[1] + room / 2) * least) / height - room / 2;
    part.offset[1] = Math.min(Math.max(wanted, earliest), least - room - (below.get(part) ?? 0));
    return part.offset[1];
  });
}
