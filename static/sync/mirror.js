// The browser's copy of what the server publishes.

/** @import {Bars, Belief, CanvasNode, Sections, Values} from "../protocol/types.js" */

export class Mirror {
  /** @type {Map<string, CanvasNode>} */
  nodes = new Map();
  /** @type {Map<string, Belief>} */
  beliefs = new Map();
  /** @type {Map<string, Bars>} */
  priors = new Map();
  /** @type {Map<string, string>} */
  pieces = new Map();
  /** @type {Map<string, string>} */
  history = new Map();
  /** @type {Map<string, string>} */
  settings = new Map();
  /** @type {Partial<Required<Values>>} */
  #values = {};

  /** @param {keyof Values} name */
  has(name) {
    return name in this.#values;
  }

  /**
   * @template {keyof Values} Name
   * @param {Name} name
   * @returns {Required<Values>[Name]}
   */
  get(name) {
    const value = this.#values[name];
    if (value === undefined) throw new Error(`The server has not sent ${name}.`);
    return value;
  }

  /**
   * The saved file is their texts, end to end.
   * @returns {[string, string][]}
   */
  orderedPieces() {
    return this.get("pieceOrder").map((key) => [key, this.pieces.get(key) ?? ""]);
  }

  /**
   * @param {Sections} sections
   * @param {Values} values
   * @param {boolean} isWhole whether they replace what is here, as a new session's first ones do
   */
  apply(sections, values, isWhole) {
    change(this.nodes, sections.nodes, isWhole);
    change(this.beliefs, sections.beliefs, isWhole);
    change(this.priors, sections.priors, isWhole);
    change(this.pieces, sections.pieces, isWhole);
    change(this.history, sections.history, isWhole);
    change(this.settings, sections.settings, isWhole);
    this.#values = isWhole ? values : { ...this.#values, ...values };
  }
}

/**
 * @template Item
 * @param {Map<string, Item>} section
 * @param {[string, Item | null][]} changes
 * @param {boolean} isWhole
 */
function change(section, changes, isWhole) {
  if (isWhole) section.clear();
  for (const [key, item] of changes) {
    if (item === null) section.delete(key);
    else section.set(key, item);
  }
}
