// The keys and the mouse in a table of probabilities, as in a spreadsheet.
import { nextPlace } from "../widgets/cell_keys.js";
import { isEditing } from "../widgets/field.js";
import { commit, isComposing } from "../widgets/typing.js";
import { clamped } from "./table_sizes.js";
import { spotOf } from "./table_view.js";

/** @import {InspectorState} from "./state.js" */
/** @import {TableRanges} from "./table_ranges.js" */
/** @import {Spot} from "./table_view.js" */

const DRAG_SCROLL_MS = 40; // between rows, while a drag is held beyond an edge

export class TableGestures {
  #state;
  #ranges;

  /**
   * @param {Pick<InspectorState, "table">} state
   * @param {TableRanges} ranges
   */
  constructor(state, ranges) {
    this.#state = state;
    this.#ranges = ranges;
  }

  /** @param {HTMLElement} host an element in which the table may be drawn */
  watch(host) {
    host.addEventListener("scroll", () => this.#state.table.follow(), true);
    host.addEventListener("keydown", (event) => this.#prepare(event), true);
    host.addEventListener("mousedown", (event) => this.#press(event), true);
    for (const type of ["input", "focusin"]) host.addEventListener(type, (event) => this.#leaveRange(event));
  }

  /**
   * A key in a cell, once its field has had it.
   * @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event
   */
  key(event) {
    const { table } = this.#state;
    const [spot, width] = [spotOf(event.currentTarget), table.node?.states.length];
    if (!spot || !width || event.defaultPrevented) return;
    if (this.#command(event, spot, width) || this.#leap(event, spot, width)) return event.preventDefault();
    const count = table.rows.count * width;
    const place = nextPlace(event, spot.row * width + spot.column, width, count);
    if (place === null) return;
    event.preventDefault();
    table.goTo({ row: Math.floor(place / width), column: place % width });
  }

  /**
   * @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event
   * @param {Spot} spot
   * @param {number} width
   */
  #command({ key, code, ctrlKey, metaKey, altKey, shiftKey, currentTarget: input }, spot, width) {
    const { table } = this.#state;
    const letter = /^\p{ASCII}+$/u.test(key) ? key.toLowerCase() : code.slice(3).toLowerCase();
    const chord = (ctrlKey || metaKey) && !altKey && !shiftKey && letter;
    const last = { row: table.rows.count - 1, column: width - 1 };
    if (key === "F3" || chord === "enter") table.seekMarked("unfilled");
    else if (chord === "d") this.#ranges.fillDown();
    else if (isEditing(input)) return false;
    else if (chord === "c") this.#ranges.copySelected();
    else if (chord === "a") table.select({ row: 0, column: 0 }, last);
    else if (key === "Delete" && table.node?.weighted) this.#ranges.unpin();
    else if ((key === "Delete" || key === "Backspace") && table.range) this.#ranges.empty();
    else if (key === "Escape" && table.range) table.select(spot, spot);
    else return false;
    return true;
  }

  /**
   * Keys that go further than the next cell, and with Shift, those that select.
   * @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event
   * @param {Spot} spot
   * @param {number} width
   */
  #leap({ key, ctrlKey, metaKey, shiftKey, currentTarget: input }, spot, width) {
    const { table } = this.#state;
    const [isFar, page] = [ctrlKey || metaKey, table.pageRows];
    const step = isFar ? Infinity : 1;
    /** @type {Record<string, [down: number, across: number]>} */
    const steps = { ArrowUp: [-step, 0], ArrowDown: [step, 0], PageUp: [-page, 0], PageDown: [page, 0] };
    if (!isEditing(input)) Object.assign(steps, { ArrowLeft: [0, -step], ArrowRight: [0, step] });
    if (isFar && !isEditing(input)) Object.assign(steps, { Home: [-step, -step], End: [step, step] });
    if (!(key in steps) || (key.startsWith("Arrow") && !isFar && !shiftKey)) return false;
    const [cursor, from] = (shiftKey && table.range) || [spot, spot];
    const to = {
      row: clamped(from.row + steps[key][0], 0, table.rows.count - 1),
      column: clamped(from.column + steps[key][1], 0, width - 1),
    };
    if (shiftKey) this.#stretch(cursor, to);
    else table.goTo(to);
    return true;
  }

  /** @type {(cursor: Spot, far: Spot) => void} */
  #stretch(cursor, far) {
    commit();
    this.#state.table.reveal(far);
    this.#state.table.select(cursor, far);
  }

  /**
   * A cell that has scrolled out of sight comes back before it takes any text.
   * @param {KeyboardEvent} event
   */
  #prepare(event) {
    const spot = spotOf(document.activeElement);
    const isTyping = /^(.|Backspace|Delete|F2)$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (!spot || !(isTyping || isComposing(event))) return;
    this.#state.table.reveal(spot);
    this.#state.table.follow();
  }

  /** @param {Event} event */
  #leaveRange({ type, target }) {
    const [{ table }, spot] = [this.#state, target instanceof Element && spotOf(target)];
    if (!spot || !table.range) return;
    const [{ row, column }] = table.range;
    if (type === "input" || row !== spot.row || column !== spot.column) table.select(spot, spot);
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const [{ table }, { target }] = [this.#state, event];
    const spot = target instanceof HTMLInputElement && spotOf(target);
    if (!spot || event.button !== 0 || (target === document.activeElement && isEditing(target))) return;
    const cursor = event.shiftKey && spotOf(document.activeElement);
    if (cursor) {
      event.preventDefault();
      event.stopPropagation();
      this.#stretch(cursor, spot);
    } else if (table.range) table.select(spot, spot);
    if (event.detail < 2) this.#drag(cursor || spot, spot);
  }

  /** @type {(cursor: Spot, start: Spot) => void} */
  #drag(cursor, start) {
    const [{ table }, ending] = [this.#state, new AbortController()];
    let far = start;
    /** @type {MouseEvent | null} */
    let pointer = null;
    /** @param {boolean} mayScroll */
    const follow = (mayScroll) => {
      const [box, width] = [table.box?.getBoundingClientRect(), table.node?.states.length ?? 1];
      if (!pointer || !box) return;
      const { clientX: x, clientY: y } = pointer;
      const top = table.box?.querySelector("th")?.getBoundingClientRect().bottom ?? box.top;
      const [down, across] = [Number(y > box.bottom) - Number(y < top), Number(x > box.right) - Number(x < box.left)];
      const onward = {
        row: clamped(far.row + down, 0, table.rows.count - 1),
        column: clamped(far.column + across, 0, width - 1),
      };
      const under = document.elementFromPoint(x, y);
      const row = under?.closest(".bb-probabilities [data-row]")?.querySelector("[data-column]") ?? null;
      const to =
        spotOf(under) ?? (mayScroll && (down || across) ? onward : { ...far, row: spotOf(row)?.row ?? far.row });
      if (to.row === far.row && to.column === far.column) return;
      far = to;
      this.#stretch(cursor, far);
    };
    const timer = setInterval(() => follow(true), DRAG_SCROLL_MS);
    const end = () => {
      clearInterval(timer);
      ending.abort();
    };
    /** @param {MouseEvent} event */
    const move = (event) => {
      pointer = event;
      if (event.buttons === 0) end();
      else follow(false);
    };
    addEventListener("mousemove", move, { signal: ending.signal, capture: true });
    addEventListener("mouseup", end, { signal: ending.signal, capture: true });
  }
}
