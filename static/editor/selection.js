// What is selected on the canvas. This is the browser's own state, and no part of the document.
import { isField } from "../widgets/typing.js";

/** @import {Kind, Nesting, Thing} from "../canvas/nesting.js" */
/** @import {Channel} from "../sync/channel.js" */
/** @import {Nodes} from "./expected_nodes.js" */
/** @typedef {[parent: string, child: string]} ArcPair */

const KINDS = /** @type {const} */ (["nodes", "notes", "groups"]);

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
    if (type === "Paste" || type === "AddHiddenNode" || type === "AddListedNodes") turnAtAsking = selection.turn;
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
  /** @type {Set<string>} of their keys */
  notes = new Set();
  /** @type {Set<string>} */
  groups = new Set();
  turn = 0; // rises when something else is selected, but not when what is selected is renamed
  /** @type {Nodes} */
  #lastNodes = new Map();
  /** @type {Nesting["groups"]} */
  #lastGroups = new Map();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get size() {
    return this.nodes.size + this.arcs.size + this.notes.size + this.groups.size;
  }

  get isEmpty() {
    return this.size === 0;
  }

  /** @returns {Thing[]} all but the arcs */
  get things() {
    return KINDS.flatMap((kind) => [...this[kind]].map((name) => /** @type {Thing} */ ([kind, name])));
  }

  /** @param {Thing} thing */
  has([kind, name]) {
    return this[kind].has(name);
  }

  /** @param {Kind} kind */
  only(kind) {
    return this[kind].size === 1 && this.size === 1 ? [...this[kind]][0] : null;
  }

  /** @returns {ArcPair[]} */
  get arcPairs() {
    return [...this.arcs].map((key) => JSON.parse(key));
  }

  get onlyNode() {
    return this.only("nodes");
  }

  get onlyArc() {
    return this.arcs.size === 1 && this.size === 1 ? this.arcPairs[0] : null;
  }

  /**
   * @param {Iterable<string>} nodes
   * @param {Iterable<string>} arcs
   */
  set(nodes = [], arcs = []) {
    this.choose(
      [...nodes].map((name) => ["nodes", name]),
      arcs,
    );
  }

  /**
   * @param {Thing[]} things
   * @param {Iterable<string>} arcs
   */
  choose(things, arcs = []) {
    const before = this.onlyNode;
    for (const kind of KINDS) this[kind] = new Set(things.filter(([own]) => own === kind).map(([, name]) => name));
    this.arcs = new Set(arcs);
    if (before === null || before !== this.onlyNode) this.turn += 1;
    this.#onChange();
  }

  /**
   * @param {Kind | "arcs"} kind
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
   * @param {Pick<Nesting, "nodes" | "notes" | "groups">} drawing
   */
  keepOnly({ nodes, notes, groups }) {
    const [before, earlierGroups] = [this.#lastNodes, this.#lastGroups];
    [this.#lastNodes, this.#lastGroups] = [nodes, groups];
    const renamed =
      groups.size === earlierGroups.size ? [...groups.keys()].filter((one) => !earlierGroups.has(one)) : [];
    this.groups = new Set([...this.groups].flatMap((name) => (groups.has(name) ? [name] : renamed)));
    this.notes = new Set([...this.notes].filter((key) => notes.has(key)));
    const present = [...this.nodes].map((name) => (nodes.has(name) ? name : newName(name, before, nodes)));
    this.nodes = new Set(present.filter((name) => name !== undefined));
    const remaining = this.arcPairs.filter(([parent, child]) => nodes.get(child)?.parents.includes(parent));
    this.arcs = new Set(remaining.map((pair) => arcKey(...pair)));
  }
}
