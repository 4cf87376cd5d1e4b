// Nodes in the cells of one grid, and what their arcs cost there. An arc to the next row costs about 1.
import { groupsIn, isGroup, isLinked } from "./parts.js";
import { GAPS } from "./tracks.js";

/** @import {Point} from "../points.js" */
/** @import {Part, Tree} from "./parts.js" */

export const EMPTY = -1;
// What an arc costs more unless it points downwards. Groups make arcs long, and their pull would outweigh the lower
// costs. Without groups few arcs point upwards anyway, and the higher costs would buy that with many crossings.
const WITHOUT_GROUPS = { level: 1, upwards: 3, leftwards: 0 };
const WITH_GROUPS = { level: 2, upwards: 12, leftwards: 2 };
const PER_ROW_UPWARDS = 0.5;
const [CROSSING, THROUGH_A_NODE] = [0.6, 1];

/** @type {(part: Part) => Point} its cell in the whole grid */
const cornerOf = ({ holder, cell }) => {
  if (!holder) return [0, 0];
  const [column, row] = cornerOf(holder);
  return [column + cell[0], row + cell[1]];
};

export class Board {
  /** @type {Map<number, number[]>} by an arc's step: the cells that it passes through, counted from its start */
  #paths = new Map();

  /**
   * @param {Tree} tree
   * @param {Point} cellSize
   */
  constructor({ root, leaves }, cellSize) {
    this.columns = root.span[0];
    this.rows = root.span[1];
    this.cellSize = cellSize;
    this.nodes = leaves.filter(isLinked);
    const numbers = new Map(this.nodes.map((node, number) => [node, number]));
    const arcs = this.nodes.flatMap((node, to) => node.parents.map((parent) => [numbers.get(parent) ?? 0, to]));
    this.arcCount = arcs.length;
    this.from = Int32Array.from(arcs, (arc) => arc[0]);
    this.to = Int32Array.from(arcs, (arc) => arc[1]);
    /** @type {number[][]} */
    this.arcsOf = this.nodes.map(() => []);
    for (const [number, ends] of arcs.entries()) for (const end of ends) this.arcsOf[end].push(number);
    this.x = Int32Array.from(this.nodes, (node) => cornerOf(node)[0]);
    this.y = Int32Array.from(this.nodes, (node) => cornerOf(node)[1]);
    this.occupant = new Int32Array(this.columns * this.rows).fill(EMPTY);
    for (const node of this.nodes.keys()) this.occupant[this.cellOf(node)] = node;
    /** The group that each cell belongs to. Parts without arcs keep their cells, which belong to none. */
    this.region = new Int32Array(this.occupant.length);
    for (const [number, group] of groupsIn(root).reverse().entries()) {
      this.#claim(group, number);
      for (const part of group.contents) if (!isGroup(part) && !isLinked(part)) this.#claim(part, EMPTY);
    }
    /** How many arcs pass through each cell. */
    this.traffic = new Int32Array(this.occupant.length);
    const { level, upwards, leftwards } = root.contents.some(isGroup) ? WITH_GROUPS : WITHOUT_GROUPS;
    this.lengths = Float32Array.from({ length: 4 * this.occupant.length }, (_, step) => {
      const across = (step % (2 * this.columns)) - this.columns;
      const down = Math.floor(step / (2 * this.columns)) - this.rows;
      const rise = down === 0 ? level : upwards - down * PER_ROW_UPWARDS;
      const direction = down > 0 ? 0 : rise + (across > 0 ? 0 : leftwards);
      return (
        (Math.hypot(across * cellSize[0], down * cellSize[1]) / Math.sqrt(cellSize[0] * cellSize[1])) ** 1.1 + direction
      );
    });
  }

  /** @param {number} node */
  cellOf(node) {
    return this.y[node] * this.columns + this.x[node];
  }

  /**
   * `EMPTY` unless the node may go there.
   * @param {number} node
   * @param {number} across
   * @param {number} down
   */
  cellBeside(node, across, down) {
    const column = this.x[node] + across;
    const row = this.y[node] + down;
    if (column < 0 || column >= this.columns || row < 0 || row >= this.rows || (!across && !down)) return EMPTY;
    const cell = row * this.columns + column;
    return this.region[cell] === this.region[this.cellOf(node)] ? cell : EMPTY;
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  swap(a, b) {
    const node = this.occupant[a];
    this.#put(this.occupant[b], a);
    this.#put(node, b);
  }

  /**
   * Of the arcs of the node in that cell.
   * @param {number} cell
   */
  lengthAt(cell) {
    if (this.occupant[cell] === EMPTY) return 0;
    const { x, y, from, to } = this;
    let total = 0;
    for (const arc of this.arcsOf[this.occupant[cell]]) {
      const row = y[to[arc]] - y[from[arc]] + this.rows;
      total += this.lengths[(2 * row + 1) * this.columns + x[to[arc]] - x[from[arc]]];
    }
    return total;
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  arcsAt(a, b) {
    return [...new Set([a, b].flatMap((cell) => this.arcsOf[this.occupant[cell]] ?? []))];
  }

  countTraffic() {
    this.addTraffic([...this.from.keys()], 1);
  }

  /**
   * Take up the arcs of the nodes in two cells, and say what clutter those arcs and nodes made.
   * @param {number[]} arcs
   * @param {number} a
   * @param {number} b
   */
  lift(arcs, a, b) {
    return THROUGH_A_NODE * (this.addTraffic(arcs, -1) + this.#blocked(a, b)) + CROSSING * this.#crossings(arcs);
  }

  /**
   * The reverse of `lift`.
   * @param {number[]} arcs
   * @param {number} a
   * @param {number} b
   */
  lay(arcs, a, b) {
    return THROUGH_A_NODE * (this.#blocked(a, b) + this.addTraffic(arcs, 1)) + CROSSING * this.#crossings(arcs);
  }

  /**
   * Says how many nodes the arcs pass through.
   * @param {number[]} arcs
   * @param {number} change
   */
  addTraffic(arcs, change) {
    let count = 0;
    for (const arc of arcs) {
      const [from, to] = [this.from[arc], this.to[arc]];
      const start = this.cellOf(from);
      for (const step of this.#path(this.x[to] - this.x[from], this.y[to] - this.y[from])) {
        this.traffic[start + step] += change;
        if (this.#isFull(start + step)) count += 1;
      }
    }
    return count;
  }

  /** Give the parts the cells that they have here. */
  handBack() {
    for (const [number, node] of this.nodes.entries()) {
      const [column, row] = cornerOf(node);
      node.cell = [node.cell[0] + this.x[number] - column, node.cell[1] + this.y[number] - row];
    }
  }

  /**
   * @param {Part} part
   * @param {number} region
   */
  #claim(part, region) {
    const [column, top] = cornerOf(part);
    for (let row = top; row < top + part.span[1]; row += 1) {
      this.region.fill(region, row * this.columns + column, row * this.columns + column + part.span[0]);
    }
  }

  /**
   * @param {number} node
   * @param {number} cell
   */
  #put(node, cell) {
    this.occupant[cell] = node;
    if (node === EMPTY) return;
    this.x[node] = cell % this.columns;
    this.y[node] = cell / this.columns; // which the array rounds down
  }

  /** @param {number} cell */
  #isFull(cell) {
    return this.occupant[cell] !== EMPTY || this.region[cell] === EMPTY;
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  #blocked(a, b) {
    return (this.#isFull(a) ? this.traffic[a] : 0) + (this.#isFull(b) ? this.traffic[b] : 0);
  }

  /** @param {number[]} arcs */
  #crossings(arcs) {
    const { x, y, from, to } = this;
    let count = 0;
    for (const arc of arcs) {
      const [left, top] = [x[from[arc]], y[from[arc]]];
      const [across, down] = [x[to[arc]] - left, y[to[arc]] - top];
      for (let other = 0; other < from.length; other += 1) {
        const startX = x[from[other]] - left;
        const startY = y[from[other]] - top;
        const endX = x[to[other]] - left;
        const endY = y[to[other]] - top;
        const startSide = across * startY - down * startX;
        const endSide = across * endY - down * endX;
        if (startSide * endSide >= 0) continue;
        const side = startX * endY - startY * endX;
        if (side * (side + startSide - endSide) < 0) count += 1;
      }
    }
    return count;
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  #path(across, down) {
    const key = down * 2 * this.columns + across;
    let path = this.#paths.get(key);
    if (path) return path;
    path = [];
    const [wide, tall] = this.cellSize.map((length, axis) => (1 - GAPS[axis] / length) / 2);
    const reach = wide * Math.abs(down) + tall * Math.abs(across);
    for (let row = Math.min(0, down); row <= Math.max(0, down); row += 1) {
      for (let column = Math.min(0, across); column <= Math.max(0, across); column += 1) {
        const isEnd = (!row && !column) || (row === down && column === across);
        if (!isEnd && Math.abs(column * down - row * across) < reach) path.push(row * this.columns + column);
      }
    }
    this.#paths.set(key, path);
    return path;
  }
}
