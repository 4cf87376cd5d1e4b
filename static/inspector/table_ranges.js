// What can be done with the selected cells of a table, or else with the one that has the cursor.
import { copyBlock } from "../widgets/blocks.js";
import { commit } from "../widgets/typing.js";
import { spotOf } from "./table_view.js";

/** @import {CellRange, NodePanel} from "../protocol/types.js" */
/** @import {Channel} from "../sync/channel.js" */
/** @import {Rows} from "../widgets/blocks.js" */
/** @import {InspectorState} from "./state.js" */
/** @import {Spot} from "./table_view.js" */
/** @typedef {Record<"top" | "bottom" | "left" | "right", number>} Bounds all four are included */

/** @type {(corners: [Spot, Spot]) => Bounds} */
export const boundsOf = ([one, other]) => ({
  top: Math.min(one.row, other.row),
  bottom: Math.max(one.row, other.row),
  left: Math.min(one.column, other.column),
  right: Math.max(one.column, other.column),
});

/** @type {(node: Pick<NodePanel, "parents">, labels: string[]) => Record<string, string>} */
export const givenOf = ({ parents }, labels) => Object.fromEntries(parents.map((name, place) => [name, labels[place]]));

export class TableRanges {
  /** @type {Rows | null} cells that came from the server too late for the browser to let them onto the clipboard */
  uncopied = null;
  #state;
  #channel;
  /** @type {((numbers: Rows) => Rows) | null} completes the copy that the server has been asked for */
  #finish = null;

  /**
   * @param {Pick<InspectorState, "table" | "redraw">} state
   * @param {Pick<Channel, "send" | "on" | "pending" | "isPending">} channel
   */
  constructor(state, channel) {
    this.#state = state;
    this.#channel = channel;
    channel.on("cells", ({ rows }) => {
      const finish = this.#finish;
      if (!finish || channel.isPending("CopyCells")) return;
      this.#finish = null;
      this.copyRows(finish(rows));
    });
  }

  get #bounds() {
    const [{ range }, spot] = [this.#state.table, spotOf(document.activeElement)];
    return range ? boundsOf(range) : spot && boundsOf([spot, spot]);
  }

  /**
   * @param {NodePanel} node
   * @param {Bounds} bounds
   * @returns {CellRange}
   */
  #cells({ states }, { top, bottom, left, right }) {
    return { order: this.#state.table.rows.order, first: top, last: bottom, states: states.slice(left, right + 1) };
  }

  /** With no rows selected, it copies the row above, whole unless some cells of this one are selected. */
  fillDown() {
    commit();
    const [{ node, range }, bounds] = [this.#state.table, this.#bounds];
    if (!node || !bounds) return;
    if (!range) Object.assign(bounds, { left: 0, right: node.states.length - 1 });
    if (bounds.top === bounds.bottom) bounds.top = Math.max(0, bounds.top - 1);
    this.#channel.send("FillDown", { node: node.name, cells: this.#cells(node, bounds) });
  }

  /**
   * @param {string} text
   * @param {boolean} isBlock or else it is one number, for every selected cell
   */
  paste(text, isBlock) {
    const [{ node, rows }, bounds] = [this.#state.table, this.#bounds];
    if (!node || !bounds) return;
    const pasted = { node: node.name, text, unit: node.unit };
    if (!isBlock) return this.#channel.send("FillCells", { ...pasted, cells: this.#cells(node, bounds) });
    const corner = { given: givenOf(node, rows.labelsAt(bounds.top)), state: node.states[bounds.left] };
    this.#channel.send("PasteBlock", {
      ...pasted,
      ...corner,
      order: rows.order,
      height: bounds.bottom - bounds.top + 1,
    });
  }

  empty() {
    const [{ node }, bounds] = [this.#state.table, this.#bounds];
    if (node?.weighted) this.unpin();
    else if (node && bounds) this.#channel.send("EmptyRows", { node: node.name, cells: this.#cells(node, bounds) });
  }

  unpin() {
    const [{ node, rows }, bounds] = [this.#state.table, this.#bounds];
    if (!node || !bounds) return;
    const length = bounds.bottom - bounds.top + 1;
    const given = () => Array.from({ length }, (_, down) => givenOf(node, rows.labelsAt(bounds.top + down)));
    this.#channel.send("Unpin", { node: node.name, rows: length === rows.total ? null : given() });
  }

  copySelected() {
    const bounds = this.#bounds;
    if (bounds) this.#copy(bounds, (numbers) => numbers);
  }

  /** Every row that is shown, with its labels and the headings. */
  copyAll() {
    commit();
    const { node, rows } = this.#state.table;
    if (!node) return;
    this.#copy({ top: 0, bottom: rows.count - 1, left: 0, right: node.states.length - 1 }, (numbers) => [
      [...node.parents, ...node.states],
      ...numbers.map((line, position) => [...rows.labelsAt(position), ...line]),
    ]);
  }

  /** @param {Rows} rows */
  copyRows(rows) {
    this.uncopied = copyBlock(rows) ? null : rows;
    this.#state.redraw();
  }

  /**
   * @param {Bounds} bounds
   * @param {(numbers: Rows) => Rows} finish
   */
  #copy(bounds, finish) {
    const { node } = this.#state.table;
    if (!node) return;
    const numbers = this.#channel.pending.length === 0 && this.#atHand(node, bounds);
    this.#finish = numbers ? null : finish;
    if (numbers) this.copyRows(finish(numbers));
    else this.#channel.send("CopyCells", { node: node.name, cells: this.#cells(node, bounds), unit: node.unit });
  }

  /**
   * Null unless the server has sent them all.
   * @param {NodePanel} node
   * @param {Bounds} bounds
   */
  #atHand({ table }, { top, bottom, left, right }) {
    const { rows } = this.#state.table;
    const lines = table.rows
      .map((row) => ({ row, position: rows.positionOf(row.given) }))
      .filter(({ position }) => top <= position && position <= bottom)
      .sort((one, other) => one.position - other.position)
      .map(({ row }) =>
        row.cells.slice(left - table.firstState, right + 1 - table.firstState).map(({ exact }) => exact),
      );
    const isWhole =
      left >= table.firstState && lines.length === bottom - top + 1 && lines[0].length === right - left + 1;
    return isWhole ? lines : null;
  }
}
