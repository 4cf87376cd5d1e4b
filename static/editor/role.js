// What the canvas is there for on this page.

/** @typedef {"editor" | "board"} RoleName a board is the canvas alone, beside a page */

export class Role {
  /** @type {RoleName | null} */
  name = null;
  #mode;

  /** @param {{isOn: boolean}} presentingMode */
  constructor(presentingMode) {
    this.#mode = presentingMode;
  }

  get isBoard() {
    return this.name === "board";
  }

  get isPresenting() {
    return this.#mode.isOn && !this.isBoard;
  }

  /** Whether the canvas takes evidence but no editing. */
  get isLocked() {
    return this.isBoard || this.isPresenting;
  }
}
