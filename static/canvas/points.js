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
