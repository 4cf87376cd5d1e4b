// How a laid-out tree fills its frame, and the part of it that a zoomed frame shows.

/** @import {Box, Layout} from "./layout.js" */
/** @typedef {[number, number]} Point in pixels from the frame's top left corner */

const [LARGEST_SCALE, READABLE_SCALE, MOST_STRETCH, LONGEST_STEP, MARGIN] = [1.15, 0.62, 2.6, 150, 6];

export class View {
  #tree;
  #frame;
  #enlargement;
  #zoom = 1;
  /** Where the middle of the frame is, as shares of the tree's width and height. */
  #middle = [0.5, 0.5];

  /**
   * @param {Layout} tree
   * @param {Point} frame its width and height
   * @param {number} enlargement above 1 on a projector
   */
  constructor(tree, frame, enlargement) {
    this.#tree = tree;
    this.#frame = frame;
    this.#enlargement = enlargement;
  }

  /** The text's scale when the whole tree shows. */
  get #fittingScale() {
    const [{ width, depth, leastStep, tallest }, [across, down]] = [this.#tree, this.#frame];
    const roomDown = (down - 2 * MARGIN) / (depth * leastStep + tallest);
    return Math.min(LARGEST_SCALE * this.#enlargement, across / width, roomDown);
  }

  get isCrowded() {
    return this.#fittingScale < READABLE_SCALE;
  }

  /** Of the boxes and their text. */
  get scale() {
    return this.#fittingScale * this.#zoom;
  }

  /** Of the distances across, which grow to use the frame's width. */
  get #stretch() {
    return Math.max(this.scale, Math.min(MOST_STRETCH * this.#enlargement, this.#frame[0] / this.#tree.width));
  }

  /** From level to level. It fills the frame's height, and zooming adds to it only once the boxes need the room. */
  get #step() {
    const { depth, leastStep, tallest } = this.#tree;
    const filling = (this.#frame[1] - 2 * MARGIN - tallest * this.scale) / Math.max(depth, 1);
    return Math.max(leastStep * this.scale, Math.min(LONGEST_STEP * this.#enlargement, filling));
  }

  get #size() {
    const { width, depth, tallest } = this.#tree;
    return [width * this.#stretch, depth * this.#step + tallest * this.scale + 2 * MARGIN];
  }

  /**
   * @param {Box} box
   * @returns {Point}
   */
  centreOf({ x, depth }) {
    const [left, top] = this.#size.map((length, axis) => this.#frame[axis] / 2 - this.#middle[axis] * length);
    return [left + x * this.#stretch, top + MARGIN + (this.#tree.tallest * this.scale) / 2 + depth * this.#step];
  }

  /**
   * Never past the tree's ends.
   * @param {number[]} shift in pixels, across and down
   */
  panBy(shift) {
    this.#middle = this.#size.map((length, axis) => {
      const half = Math.min(0.5, this.#frame[axis] / 2 / length);
      return Math.min(1 - half, Math.max(half, this.#middle[axis] - shift[axis] / length));
    });
  }

  /**
   * What is under `around` stays there.
   * @param {number} factor
   * @param {number[]} around
   */
  zoomBy(factor, around = this.#frame.map((length) => length / 2)) {
    const before = this.#size;
    const most = (LARGEST_SCALE * this.#enlargement) / this.#fittingScale;
    this.#zoom = Math.max(1, Math.min(most, this.#zoom * factor));
    this.panBy(this.#size.map((length, axis) => (around[axis] - this.#frame[axis] / 2) * (1 - length / before[axis])));
  }

  /**
   * Pan just enough to show the whole box.
   * @param {Box} box
   */
  reveal(box) {
    const halves = [box.width, box.height].map((length) => (length * this.scale) / 2 + MARGIN);
    this.panBy(
      this.centreOf(box).map((at, axis) => Math.max(halves[axis], Math.min(this.#frame[axis] - halves[axis], at)) - at),
    );
  }
}
