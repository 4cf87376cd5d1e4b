// The cells of a lesson's grid. Each is a field that is always there, so no key can come too early.

import { copyBlock, overlaid, readBlock } from "../widgets/blocks.js";
import { cellsOn } from "../widgets/cell_keys.js";
import { button, html, iconButton, patch } from "../widgets/dom.js";
import { field } from "../widgets/field.js";
import { commit, dirty } from "../widgets/typing.js";

/** @import {Rows} from "../widgets/blocks.js" */
/** @typedef {{row: number, column: number}} Cell */
/** @typedef {Cell & {text: string}} Typing text that has not been entered yet */

const PAGE = 100; // rows
const MOST_ROWS = 10_000;
const MOST_UNDONE = 100;

export class Sheet {
  element = html("div", { class: "bb-text-grid" });
  /** @type {Rows} */
  rows = [];
  /** @type {Typing | null} */
  typing = null;
  /** @type {string[]} */
  #columns = [];
  #isFixed = false;
  /** @type {Rows[]} */
  #earlier = [];
  #page = 0;
  #remark = "";
  #onChange;

  /** @param {() => void} onChange called when the user has changed the rows */
  constructor(onChange) {
    this.#onChange = onChange;
    this.element.addEventListener("input", () => this.#noteTyping());
    this.element.addEventListener("blur", () => this.#outlastRemoval(this.typing), true);
  }

  /**
   * A new session takes the grid off the page, which leaves the cell although the user has not finished with it.
   * @param {Typing | null} typing
   */
  #outlastRemoval(typing) {
    queueMicrotask(() => {
      if (!this.element.isConnected) this.typing = typing;
    });
  }

  /**
   * Show other rows. What is being typed stays, under its heading.
   * @param {string[]} columns
   * @param {Rows} rows
   * @param {boolean} isFixed whether the rows and the first column are given
   */
  show(columns, rows, isFixed) {
    const { typing } = this;
    const column = typing ? columns.indexOf(this.#columns[typing.column]) : -1;
    [this.#columns, this.rows, this.#isFixed, this.#earlier, this.#remark] = [columns, rows, isFixed, [], ""];
    if (typing && column >= 0 && column !== typing.column) this.resume({ ...typing, column });
    else this.#draw();
  }

  /** @param {Sheet} other the one that stood here before, with the same rows */
  takeHistory(other) {
    this.#earlier = other.#earlier;
    this.#draw();
  }

  /** @param {Typing} typing */
  resume(typing) {
    if (document.activeElement) dirty.delete(document.activeElement);
    const input = this.#focus(typing);
    if (!input) return;
    input.value = typing.text;
    input.setSelectionRange(typing.text.length, typing.text.length);
    dirty.add(input);
    this.#noteTyping();
  }

  #noteTyping() {
    const input = document.activeElement;
    const isTyping = input instanceof HTMLInputElement && this.element.contains(input) && dirty.has(input);
    this.typing = isTyping
      ? { row: Number(input.dataset.row), column: Number(input.dataset.column), text: input.value }
      : null;
    this.#draw();
  }

  /** With the empty one at the end. It comes with the first key, so that nothing moves under a later click. */
  get #rowCount() {
    return this.#isFixed ? this.rows.length : Math.max(this.rows.length, (this.typing?.row ?? -1) + 1) + 1;
  }

  /** @param {Rows} rows */
  #change(rows) {
    this.#earlier = [...this.#earlier.slice(1 - MOST_UNDONE), this.rows];
    this.#put(rows);
  }

  #undo() {
    const rows = this.#earlier.pop();
    if (rows) this.#put(rows);
  }

  /** @param {Rows} rows */
  #put(rows) {
    [this.rows, this.#remark, this.typing] = [rows, "", null];
    this.#draw();
    this.#onChange();
  }

  /**
   * @param {ClipboardEvent & {currentTarget: HTMLInputElement}} event
   * @param {Cell} corner
   */
  #paste(event, corner) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n\r]/.test(text)) return;
    event.preventDefault();
    const block = readBlock(text);
    const width = block.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
    const room = [
      { noun: "columns", needed: width, free: this.#columns.length - corner.column },
      { noun: "rows", needed: block.length, free: (this.#isFixed ? this.rows.length : MOST_ROWS) - corner.row },
    ].find(({ needed, free }) => needed > free);
    if (room) {
      const [needed, free] = [room.needed, room.free].map((count) => count.toLocaleString("en"));
      this.#remark = `Nothing was pasted: that is ${needed} ${room.noun}, and from this cell there is room for ${free}. Copy fewer.`;
      this.#draw();
      return;
    }
    dirty.delete(event.currentTarget);
    this.#change(overlaid(this.rows, block, corner, this.#columns.length));
  }

  /**
   * @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event
   * @param {Cell} cell
   */
  #press(event, { row, column }) {
    const { currentTarget: input, key } = event;
    if (key === "Escape") this.#noteTyping();
    if (key === "z" && (event.ctrlKey || event.metaKey) && !dirty.has(input)) {
      event.preventDefault();
      this.#undo();
      this.#focus({ row: Math.min(row, this.#rowCount - 1), column }); // its own row may have gone
    }
    const first = Number(this.#isFixed);
    const width = this.#columns.length - first;
    const step = cellsOn(event, column - first, width);
    if (step === null) return;
    commit(input);
    const next = row * width + column - first + step;
    const isInside = next >= 0 && next < this.#rowCount * width;
    if (isInside || key !== "Tab") event.preventDefault();
    if (isInside) this.#focus({ row: Math.floor(next / width), column: first + (next % width) });
  }

  /** @param {Cell} cell */
  #focus({ row, column }) {
    this.#turnTo(Math.floor(row / PAGE));
    const input = this.element.querySelector(`input[data-row="${row}"][data-column="${column}"]`);
    if (!(input instanceof HTMLInputElement)) return null;
    input.focus();
    input.select();
    return input;
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    this.#draw();
  }

  #draw() {
    const count = this.#rowCount;
    this.#page = Math.max(0, Math.min(this.#page, Math.ceil(count / PAGE) - 1));
    const start = this.#page * PAGE;
    const rows = Array.from({ length: Math.min(PAGE, count - start) }, (_, place) => this.#row(start + place));
    const heads = this.#columns.map((text) => html("th", { scope: "col" }, text));
    const head = html("thead", {}, html("tr", {}, heads, !this.#isFixed && html("td")));
    patch(this.element, [
      html("div", { key: "cells", class: "bb-text-grid-cells" }, html("table", {}, head, html("tbody", {}, rows))),
      count > PAGE && this.#pager(),
      html(
        "div",
        { key: "tools", class: "bb-text-grid-tools" },
        button("Undo", () => this.#undo(), { disabled: this.#earlier.length === 0 }),
        button("Copy all", () => copyBlock(this.rows)),
        !this.#isFixed && button("Remove all", () => this.#change([]), { disabled: this.rows.length === 0 }),
      ),
      this.#remark && html("p", { key: "remark", role: "alert" }, this.#remark),
    ]);
  }

  #pager() {
    const start = this.#page * PAGE;
    return html(
      "div",
      { key: "pager", class: "bb-text-grid-tools" },
      button("‹ Earlier", () => this.#turnTo(this.#page - 1), { disabled: start === 0 }),
      html("span", {}, `From row ${start + 1} of ${this.rows.length}`),
      button("Later ›", () => this.#turnTo(this.#page + 1), { disabled: start + PAGE >= this.#rowCount }),
    );
  }

  /** @param {number} row */
  #row(row) {
    const remove = () => this.#change(this.rows.filter((_, place) => place !== row));
    const remover = row < this.rows.length && iconButton("✕", `Remove row ${row + 1}`, remove, { tabindex: -1 });
    const cells = this.#columns.map((_, column) => this.#cell({ row, column }));
    return html("tr", {}, cells, !this.#isFixed && html("td", { class: "bb-text-grid-remove" }, remover));
  }

  /**
   * The field lies over a copy of its text, which wraps and gives the cell its size.
   * @param {Cell} cell
   */
  #cell(cell) {
    const { row, column } = cell;
    const text = this.rows[row]?.[column] ?? "";
    if (this.#isFixed && column === 0) return html("th", { scope: "row" }, text);
    /** @param {string} typed */
    const enter = (typed) => this.#change(overlaid(this.rows, [[typed]], cell, this.#columns.length));
    const input = field(text, enter, {
      isReplacing: true,
      placeholder: column === 0 && row === this.#rowCount - 1 ? "Add…" : null,
      "aria-label": `${this.#columns[column]}, row ${row + 1}`,
      "data-row": row,
      "data-column": column,
      onkeydown: (event) => this.#press(event, cell),
      onpaste: (event) => this.#paste(event, cell),
    });
    const shown = this.typing?.row === row && this.typing.column === column ? this.typing.text : text;
    const isLong = /\S{13}/.test(shown); // may break anywhere, which a number must not
    return html("td", {}, html("span", { "aria-hidden": "true", class: isLong && "is-long" }, shown), input);
  }
}
