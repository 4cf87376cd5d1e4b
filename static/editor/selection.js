// Which nodes and arcs are selected. This is the browser's own state, and no part of the document.

/** @import {Nodes} from "./expected_nodes.js" */
/** @typedef {[parent: string, child: string]} ArcPair */

/** @type {(parent: string, child: string) => string} */
export const arcKey = (parent, child) => JSON.stringify([parent, child]);

export class Selection {
  /** @type {Set<string>} */
  nodes = new Set();
  /** @type {Set<string>} of `arcKey` */
  arcs = new Set();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isEmpty() {
    return this.nodes.size + this.arcs.size === 0;
  }

  /** @returns {ArcPair[]} */
  get arcPairs() {
    return [...this.arcs].map((key) => JSON.parse(key));
  }

  get onlyNode() {
    return this.nodes.size === 1 && this.arcs.size === 0 ? [...this.nodes][0] : null;
  }

  get onlyArc() {
    return this.arcs.size === 1 && this.nodes.size === 0 ? this.arcPairs[0] : null;
  }

  /**
   * @param {Iterable<string>} nodes
   * @param {Iterable<string>} arcs
   */
  set(nodes = [], arcs = []) {
    this.nodes = new Set(nodes);
    this.arcs = new Set(arcs);
    this.#onChange();
  }

  /**
   * @param {"nodes" | "arcs"} kind
   * @param {string} key
   */
  toggle(kind, key) {
    if (!this[kind].delete(key)) this[kind].add(key);
    this.#onChange();
  }

  /**
   * @param {string} oldName
   * @param {string} newName
   */
  follow(oldName, newName) {
    if (this.nodes.delete(oldName)) this.nodes.add(newName);
  }

  /** @param {Nodes} nodes */
  keepOnly(nodes) {
    this.nodes = new Set([...this.nodes].filter((name) => nodes.has(name)));
    const remaining = this.arcPairs.filter(([parent, child]) => nodes.get(child)?.parents.includes(parent));
    this.arcs = new Set(remaining.map((pair) => arcKey(...pair)));
  }
}
