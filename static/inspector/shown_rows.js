// Which of a table's rows are shown, and in what order. Their labels follow from the parents' states alone, so any row
// can be drawn and typed in before the server has sent its numbers.

/** @import {NodePanel} from "../protocol/types.js" */
/** @import {MenuItem} from "../widgets/menu.js" */
/** @typedef {Pick<NodePanel, "parents" | "parentStates">} Family */

/** The user's filters and sorting. They outlast states and parents that go, in case those come back. */
export class RowChoice {
  /** @type {Map<string, string[]>} by parent, the only states to show */
  only = new Map();
  /** @type {Map<string, boolean>} the parents to sort by, the latest last, and whether from the last state up */
  sorts = new Map();
  /** @type {string | null} the parent whose push the filters are set to show */
  compared = null;

  /**
   * The menu in a parent's heading.
   * @param {string} parent
   * @param {string[]} states
   * @param {() => void} changed
   * @returns {MenuItem[]}
   */
  menu(parent, states, changed) {
    const shown = this.shown(parent, states);
    const isFiltered = shown.length < states.length;
    /** @param {string[]} others */
    const show = (others) => () => {
      this.only.set(parent, others);
      this.compared = null;
      changed();
    };
    /** @param {boolean} isReversed */
    const sort = (isReversed) => () => {
      this.sorts.delete(parent);
      this.sorts.set(parent, isReversed);
      changed();
    };
    /** @param {string} state */
    const side = (state) =>
      shown.includes(state)
        ? { symbol: "−", label: `Hide ${state}`, run: show(shown.filter((other) => other !== state)) }
        : { symbol: "+", label: `Show ${state} too`, run: show([...shown, state]) };
    return [
      { label: "Sort from first state to last", run: sort(false) },
      { label: "Sort from last state to first", run: sort(true) },
      null,
      `Show the rows where ${parent} is`,
      { label: "anything", isOn: () => !isFiltered, run: show([]) },
      ...states.map((state) => ({
        label: state,
        isOn: () => isFiltered && shown.includes(state),
        run: show([state]),
        side: side(state),
      })),
    ];
  }

  /**
   * @param {string} parent
   * @param {string[]} states
   */
  shown(parent, states) {
    const only = this.only.get(parent);
    const left = only ? states.filter((state) => only.includes(state)) : [];
    return left.length > 0 ? left : states;
  }
}

/** @param {string[][]} lists */
export const combinations = (lists) => lists.reduce((count, list) => count * list.length, 1);

export class ShownRows {
  /** @type {[parent: string, states: string[]][] | null} as the server takes it; null for all rows as they stand */
  order;
  count;
  total;
  /** @type {{place: number, states: string[]}[]} the parent that changes fastest comes first */
  #axes;

  /**
   * @param {Family} family
   * @param {RowChoice} choice
   */
  constructor({ parents, parentStates }, choice) {
    const sorted = [...choice.sorts.keys()].filter((parent) => parents.includes(parent)).reverse();
    const axes = [...new Set([...sorted, ...parents])].map((parent) => {
      const place = parents.indexOf(parent);
      const states = choice.shown(parent, parentStates[place]);
      return { place, states: choice.sorts.get(parent) ? states.toReversed() : states };
    });
    const isAsItStands = axes.every(({ place, states }, turn) => place === turn && states === parentStates[place]);
    this.order = isAsItStands ? null : axes.map(({ place, states }) => [parents[place], states]);
    this.count = combinations(axes.map(({ states }) => states));
    this.total = combinations(parentStates);
    this.#axes = axes.reverse();
  }

  /**
   * Each parent's state, in the parents' own order.
   * @param {number} position
   */
  labelsAt(position) {
    /** @type {string[]} */
    const labels = [];
    let rest = position;
    for (const { place, states } of this.#axes) {
      labels[place] = states[rest % states.length];
      rest = Math.floor(rest / states.length);
    }
    return labels;
  }

  /**
   * -1 for a row that is not shown.
   * @param {string[]} labels
   */
  positionOf(labels) {
    if (labels.length !== this.#axes.length) return -1;
    let [position, step] = [0, 1];
    for (const { place, states } of this.#axes) {
      const turn = states.indexOf(labels[place]);
      if (turn < 0) return -1;
      position += turn * step;
      step *= states.length;
    }
    return position;
  }
}
