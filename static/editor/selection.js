// Which nodes and arcs are selected. This is the browser's own state, and no part of the document.
import { isField } from "../widgets/typing.js";

/** @import {Channel} from "../sync/channel.js" */
/** @import {Nodes} from "./expected_nodes.js" */
/** @typedef {[parent: string, child: string]} ArcPair */

/** @type {(parent: string, child: string) => string} */
export const arcKey = (parent, child) => JSON.stringify([parent, child]);

/**
 * A node that has gone from a place just as another has come to it has been renamed.
 * @param {string} name
 * @param {Nodes} before
 * @param {Nodes} after
 */
function newName(name, before, after) {
  const place = before.get(name)?.position;
  if (!place || before.size !== after.size) return undefined;
  return [...after.values()].find((node) => !before.has(node.name) && `${node.position}` === `${place}`)?.name;
}

/**
 * The server selects what it has just made, unless the user has gone on to something else since asking for it.
 * @param {Pick<Channel, "on">} channel
 * @param {Pick<Selection, "turn">} selection
 * @param {(names: string[]) => void} show
 */
export function selectWhatArrives(channel, selection, show) {
  /** @type {number | null} */
  let turnAtAsking = null;
  channel.on("command", ({ type }) => {
    if (type === "Paste" || type === "AddHiddenNode") turnAtAsking = selection.turn;
  });
  channel.on("select", ({ nodes }) => {
    const hasMovedOn = turnAtAsking !== null && (turnAtAsking !== selection.turn || isField(document.activeElement));
    turnAtAsking = null;
    if (!hasMovedOn) show(nodes);
  });
}

export class Selection {
  /** @type {Set<string>} */
  nodes = new Set();
  /** @type {Set<string>} of `arcKey` */
  arcs = new Set();
  turn = 0; // rises when something else is selected, but not when what is selected is renamed
  /** @type {Nodes} */
  #lastNodes = new Map();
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
    const before = this.onlyNode;
    this.nodes = new Set(nodes);
    this.arcs = new Set(arcs);
    if (before === null || before !== this.onlyNode) this.turn += 1;
    this.#onChange();
  }

  /**
   * @param {"nodes" | "arcs"} kind
   * @param {string} key
   */
  toggle(kind, key) {
    if (!this[kind].delete(key)) this[kind].add(key);
    this.turn += 1;
    this.#onChange();
  }

  /**
   * @param {string} oldName
   * @param {string} name
   */
  follow(oldName, name) {
    if (this.nodes.delete(oldName)) this.nodes.add(name);
  }

  /**
   * Let go of what has gone, and stay with what Undo or Redo has renamed.
   * @param {Nodes} nodes
   */
  keepOnly(nodes) {
    const before = this.#lastNodes;
    this.#lastNodes = nodes;
    const present = [...this.nodes].map((name) => (nodes.has(name) ? name : newName(name, before, nodes)));
    this.nodes = new Set(present.filter((name) => name !== undefined));
    const remaining = this.arcPairs.filter(([parent, child]) => nodes.get(child)?.parents.includes(parent));
    this.arcs = new Set(remaining.map((pair) => arcKey(...pair)));
  }
}
