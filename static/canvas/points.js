// Points and rectangles. "Screen" ones are in the browser's client coordinates; "world" ones are in the document's.

/** @typedef {[number, number]} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Bounds */
/** @typedef {{x: number, y: number, halfWidth: number, halfHeight: number}} Box around its centre */
/** @typedef {[number, number, number, number]} View left, top, right and bottom, as a step keeps them */

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
export const pointOf = (event) => [event.clientX, event.clientY];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2); // Math.hypot is slow

/** @type {(point: Point) => Point} */
export const rounded = ([x, y]) => [Math.round(x), Math.round(y)];

/** @type {(thing: {position: Point, size: Point}) => Box} */
export const boxOf = ({ position: [x, y], size: [width, height] }) => ({
  x,
  y,
  halfWidth: width / 2,
  halfHeight: height / 2,
});

/** @type {(bounds: Bounds) => Box} */
export const boxWithin = ({ left, top, right, bottom }) =>
  boxOf({ position: [(left + right) / 2, (top + bottom) / 2], size: [right - left, bottom - top] });

/**
 * The rectangle around the boxes, or null if there are none.
 * @param {(Box | undefined)[]} all
 * @returns {Bounds | null}
 */
export function around(all) {
  const boxes = all.filter((box) => box !== undefined);
  if (boxes.length === 0) return null;
  return {
    left: Math.min(...boxes.map((box) => box.x - box.halfWidth)),
    right: Math.max(...boxes.map((box) => box.x + box.halfWidth)),
    top: Math.min(...boxes.map((box) => box.y - box.halfHeight)),
    bottom: Math.max(...boxes.map((box) => box.y + box.halfHeight)),
  };
}

/** @type {(box: Box, area: Bounds) => boolean} */
export const touches = ({ x, y, halfWidth, halfHeight }, { left, right, top, bottom }) =>
  x + halfWidth > left && x - halfWidth < right && y + halfHeight > top && y - halfHeight < bottom;

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) =>
  Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

/** @type {(box: Box, shift: Point) => Box} */
export const shifted = (box, [dx, dy]) => ({ ...box, x: box.x + dx, y: box.y + dy });

/** @type {(a: Box, b: Box | undefined) => boolean} */
export const isSameBox = (a, b) =>
  a.x === b?.x && a.y === b.y && a.halfWidth === b.halfWidth && a.halfHeight === b.halfHeight;
