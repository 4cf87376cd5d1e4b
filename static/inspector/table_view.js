// The part of one node's table that is on the screen. The panel draws all of it, and the drawer what is scrolled to.
import { Strip, StripKeys } from "../widgets/grid_strip.js";
import { commit } from "../widgets/typing.js";
import { RowChoice, ShownRows } from "./shown_rows.js";
import { clamped, drawerSizes, sum } from "./table_sizes.js";

/** @import {Sheet} from "../widgets/grid.js" */
/** @import {ShownPanel} from "./expected_panel.js" */
/** @import {InspectorState} from "./state.js" */
/** @import {Sizes} from "./table_sizes.js" */
/** @typedef {{row: number, column: number}} Spot a position among the rows that are shown, and a state's place */
/** @typedef {[start: number, stop: number]} Span */

const CELLS_AHEAD = 300; // are asked for above and below those that are drawn
const STATES_AHEAD = 10;
const COLUMN_STEP = 3; // a new column means drawing every row again
const UNMEASURED = { scrollTop: 0, scrollLeft: 0, clientWidth: 800, clientHeight: 240 };
const FIELD = ":is(input, select)";

/** @param {Element | null} element */
export function spotOf(element) {
  const cell = element?.closest(".bb-probabilities [data-column]");
  if (!(cell instanceof HTMLElement)) return null;
  return { row: Number(cell.parentElement?.dataset.row), column: Number(cell.dataset.column) };
}

/** @param {Spot} spot */
const selectorOf = ({ row, column }) => `.bb-probabilities [data-row="${row}"] [data-column="${column}"] ${FIELD}`;
/** @type {(count: number) => number[]} */
const upTo = (count) => [...Array(count).keys()];

/** Make one for each node that is selected. */
export class TableView {
  choice = new RowChoice();
  rows = new ShownRows({ parents: [], parentStates: [] }, this.choice);
  /** @type {ShownPanel | null} as it was last drawn */
  node = null;
  /** @type {[cursor: Spot, far: Spot] | null} opposite corners of the selected cells */
  range = null;
  /** @type {string[] | null} the labels of a row to bring into view at the next drawing */
  #sought = null;
  #soughtColumn = 0;
  /** @type {string[]} the labels of the row that last had the cursor */
  #lastAt = [];
  #state;
  #keys = { rows: new StripKeys(), columns: new StripKeys() };
  /** @type {{rows: Strip, columns: Strip, shift: number, spans: [Span, Span]} | null} in the drawer */
  #strips = null;
  #sized = { shape: "", sizes: /** @type {Sizes | null} */ (null) };
  #drawnFor = { view: "", height: 0 };
  #isDrawn = false;
  #isFollowing = false; // nothing has changed since the last drawing but the scroll
  #layout = "";

  /** @param {Pick<InspectorState, "look" | "request" | "arriving" | "redraw" | "dispatchEvent">} state */
  constructor(state) {
    this.#state = state;
  }

  get box() {
    return this.#isDrawn ? document.querySelector(".bb-probabilities") : null;
  }

  get pageRows() {
    return this.#strips?.rows.page ?? this.rows.count;
  }

  /**
   * The rows and columns to draw.
   * @param {ShownPanel} node
   * @param {string[]} heads those of the columns of numbers
   * @param {number[] | null} tails in the drawer, the widths of the columns after those
   */
  plan(node, heads, tails) {
    const [earlier, rows] = [this.rows, new ShownRows(node, this.choice)];
    if (JSON.stringify(rows.order) !== JSON.stringify(earlier.order) || rows.count !== earlier.count) this.range = null;
    if (heads.length !== this.node?.states.length) this.range = null;
    [this.node, this.rows] = [node, rows];
    /** @type {(name: string) => number} */
    const rowOf = (name) => rows.positionOf(JSON.parse(name));
    /** @type {(name: string) => number} */
    const columnOf = (name) => heads.indexOf(name);
    const at = this.box && spotOf(document.activeElement);
    const kept = at && {
      row: this.#keys.rows.follow(at.row, rowOf),
      column: this.#keys.columns.follow(at.column, columnOf),
    };
    if (kept) this.#lastAt = rows.labelsAt(kept.row);
    this.#strips = null;
    const drawn = tails
      ? this.#inView({ ...node, states: heads }, tails, kept)
      : { rows: upTo(rows.count), columns: upTo(heads.length), sheet: undefined };
    const layout = String([drawn.columns, drawn.sheet?.widths]);
    const isScrolled = this.#isFollowing && layout === this.#layout;
    this.#layout = layout;
    return {
      isScrolled,
      rows: this.#keys.rows.take(drawn.rows, (position) => JSON.stringify(rows.labelsAt(position)), rowOf),
      columns: this.#keys.columns.take(drawn.columns, (place) => heads[place], columnOf),
      sheet: drawn.sheet,
    };
  }

  /**
   * Call this after each drawing. Says whether another is needed, now that the table can be measured.
   * @param {boolean} isSettled whether the server has answered everything
   */
  settle(isSettled) {
    [this.#isDrawn, this.#isFollowing] = [true, false];
    if (isSettled) this.#takeNextRow();
    if (!this.box) return false;
    const { view, height } = this.#measured();
    // The box is new, or a remark has taken some of its room.
    if (this.#strips && height !== this.#drawnFor.height) return true;
    if (this.#sought) {
      this.reveal({ row: Math.max(0, this.rows.positionOf(this.#sought)), column: this.#soughtColumn });
      this.#sought = null;
      return true;
    }
    return this.#strips !== null && view !== this.#drawnFor.view;
  }

  /** Ask for the numbers round what is drawn, unless the server has been asked for those. */
  askAhead() {
    const [{ request }, { order }] = [this.#state, this.rows];
    if (!this.box || !this.node) return;
    /** @type {[Span, Span]} */
    const [rows, states] = this.#strips?.spans ?? [
      [0, this.rows.count],
      [0, this.node.states.length],
    ];
    const ahead = clamped(Math.round(CELLS_AHEAD / (states[1] - states[0])), 10, 100);
    /** @type {(span: Span, by: number, count: number) => Span} */
    const widened = ([start, stop], by, count) => [Math.max(0, start - by), Math.min(count, stop + by)];
    /** @type {(asked: Span | undefined, span: Span) => boolean} */
    const covers = (asked, [start, stop]) => asked !== undefined && asked[0] <= start && stop <= asked[1];
    const isChecked = this.#strips !== null;
    const isAsked =
      isChecked === request.is_checked &&
      JSON.stringify(order) === JSON.stringify(request.order ?? null) &&
      covers(request.row_span, widened(rows, ahead / 4, this.rows.count)) &&
      covers(request.state_span, states);
    if (isAsked) return;
    this.#state.look({
      cell: request.cell,
      order,
      is_checked: isChecked,
      row_span: widened(rows, ahead, Infinity),
      state_span: widened(states, STATES_AHEAD, Infinity),
    });
  }

  /** Draw the rows that have scrolled into view. */
  follow() {
    if (!this.#strips || this.#measured().view === this.#drawnFor.view) return;
    this.#isFollowing = true;
    this.#state.dispatchEvent(new Event("scroll"));
    this.#isFollowing = false;
  }

  showAll() {
    this.choice = new RowChoice();
    this.startAgain();
  }

  /** Call this when the filters or the sorting have changed. */
  startAgain() {
    this.box?.scrollTo({ top: 0 });
    this.#state.redraw();
  }

  /**
   * Bring a cell into view at the next drawing, filters or no.
   * @param {ShownPanel} node
   * @param {[row: number, state: string]} cell
   */
  seek(node, [row, state]) {
    this.choice = new RowChoice();
    this.#sought = new ShownRows(node, new RowChoice()).labelsAt(row);
    this.#soughtColumn = Math.max(0, node.states.indexOf(state));
  }

  /**
   * Go to the next row of that kind. The keys that follow wait until the server has said which it is.
   * @param {"unfilled" | "against"} kind
   */
  seekMarked(kind, isFromTop = false) {
    commit();
    if (this.choice.compared !== null) this.showAll();
    const after = isFromTop ? -1 : (spotOf(document.activeElement)?.row ?? this.rows.positionOf(this.#lastAt));
    [this.range, this.#state.arriving] = [null, ":not(*)"];
    this.#state.look({ order: this.rows.order, next_row: [kind, after] });
  }

  #takeNextRow() {
    const [kind] = this.#state.request.next_row ?? [];
    if (!kind) return;
    this.#state.request.next_row = null;
    const row = this.node?.table.nextRow ?? null;
    const mayBeHidden = kind === "against" || Boolean(this.node?.table.unfilledCount);
    if (row === null && mayBeHidden && this.#state.arriving && this.rows.count < this.rows.total) {
      queueMicrotask(() => {
        this.showAll();
        this.seekMarked(kind, true);
      });
    }
    if (row === null || !this.#state.arriving) return;
    [this.#sought, this.#soughtColumn] = [this.rows.labelsAt(row), 0];
    this.#state.arriving = selectorOf({ row, column: 0 });
  }

  /** @param {Spot} spot */
  reveal({ row, column }) {
    const [box, strips] = [this.box, this.#strips];
    if (!box || !strips) return;
    const [top, left] = [box.scrollTop, box.scrollLeft - strips.shift];
    box.scrollTo({ top: strips.rows.revealing(top, row), left: strips.columns.revealing(left, column) + strips.shift });
  }

  /**
   * Put the cursor in a cell.
   * @param {Spot} spot
   */
  goTo(spot) {
    commit();
    const hadRange = this.range !== null;
    this.range = null;
    this.reveal(spot);
    if (hadRange) this.#state.redraw();
    else this.follow();
    const field = document.querySelector(selectorOf(spot));
    if (field instanceof HTMLElement) field.focus({ preventScroll: true });
    if (field instanceof HTMLInputElement) field.select();
  }

  /**
   * @param {Spot} cursor
   * @param {Spot} far
   */
  select(cursor, far) {
    this.range = cursor.row === far.row && cursor.column === far.column ? null : [cursor, far];
    this.#state.redraw();
  }

  #measured() {
    const box = this.box?.matches(".bb-scroller") ? this.box : null;
    const { scrollTop: top, scrollLeft: left, clientWidth: width, clientHeight } = box ?? UNMEASURED;
    const height = clientHeight - (box?.querySelector("thead")?.offsetHeight ?? 0);
    const firsts = this.#strips && [
      this.#strips.rows.drawn(top).first,
      this.#strips.rows.drawn(top).after,
      this.#strips.columns.drawn(left - this.#strips.shift).first,
      this.#strips.columns.drawn(left - this.#strips.shift).after,
    ];
    return { top, left, width, height, view: String([firsts, width, height]) };
  }

  /**
   * @param {ShownPanel} node
   * @param {number[]} tails
   * @param {Spot | null} kept
   */
  #inView(node, tails, kept) {
    const { top, left, width, height } = this.#measured();
    const sizes = this.#sizes(node, width - sum(tails));
    const fixed = sizes.areLabelsFixed ? sum(sizes.labels) : 0;
    const shift = sum(sizes.labels) - fixed; // labels that scroll away
    const down = new Strip(this.rows.count, sizes.row, height);
    const across = new Strip(node.states.length, sizes.number, width - fixed, COLUMN_STEP);
    const [rows, columns] = [down.drawn(top, kept?.row), across.drawn(left - shift, kept?.column)];
    /** @type {(drawn: typeof rows) => Span} */
    const span = ({ first, places }) => [first, first + places.length];
    this.#strips = { rows: down, columns: across, shift, spans: [span(rows), span(columns)] };
    // A cursor that was in view stays so when the box gets shorter.
    const was = this.#drawnFor.height;
    if (kept && height < was && new Strip(this.rows.count, sizes.row, was).revealing(top, kept.row) === top) {
      [this.#sought, this.#soughtColumn] = [this.rows.labelsAt(kept.row), kept.column];
    }
    this.#drawnFor = this.#measured();
    /** @type {Sheet} */
    const sheet = {
      widths: [...sizes.labels, ...columns.places.map(() => sizes.number), ...tails],
      rowHeight: sizes.row,
      rowCount: this.rows.count,
      margins: [rows.before, columns.after, rows.after, columns.before],
      areLabelsFixed: sizes.areLabelsFixed,
    };
    return { rows: rows.places, columns: columns.places, sheet };
  }

  /**
   * Measuring a thousand names at each step of a scroll would be slow.
   * @param {ShownPanel} node
   * @param {number} room
   */
  #sizes(node, room) {
    const shape = JSON.stringify([node.states, node.parents, node.parentStates, room]);
    const sizes = (shape === this.#sized.shape && this.#sized.sizes) || drawerSizes(node, room);
    this.#sized = { shape, sizes };
    return sizes;
  }
}
