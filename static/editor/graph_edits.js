// Edits to nodes and arcs, each of which leaves the selection and the keyboard's focus where the user will want them.
import { freePlace } from "../canvas/free_place.js";
import { rounded } from "../canvas/points.js";

/** @import {Point} from "../canvas/points.js" */
/** @import {Scene} from "../canvas/scene.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Nodes} from "./expected_nodes.js" */
/** @import {Selection} from "./selection.js" */

export class GraphEdits {
  #send;
  #nodes;
  #selection;
  #scene;

  /**
   * @param {Send} send
   * @param {() => Nodes} nodes
   * @param {Selection} selection
   * @param {Pick<Scene, "focus">} scene
   */
  constructor(send, nodes, selection, scene) {
    this.#send = send;
    this.#nodes = nodes;
    this.#selection = selection;
    this.#scene = scene;
  }

  /**
   * Gives the new node's name.
   * @param {Point} position
   * @param {boolean} avoidsOthers
   */
  addNode(position, avoidsOthers) {
    const nodes = this.#nodes();
    let number = nodes.size + 1;
    while (nodes.has(`Node ${number}`)) number += 1;
    const name = `Node ${number}`;
    const place = rounded(avoidsOthers ? freePlace(position, nodes) : position);
    this.#send("AddNode", { name, position: place, avoid_others: avoidsOthers });
    this.#selection.set([name]);
    return name;
  }

  /**
   * @param {string} parent
   * @param {string} child
   */
  addArc(parent, child) {
    this.#send("AddArc", { parent, child });
    this.#selection.set([child]);
  }

  /**
   * @param {string} node
   * @param {string} name
   */
  rename(node, name) {
    if (name === node) return;
    const isFree = name && !this.#nodes().has(name);
    if (isFree) this.#selection.follow(node, name);
    this.#send("RenameNode", { node, name });
  }

  deleteSelection() {
    this.#send("Delete", { nodes: [...this.#selection.nodes], arcs: this.#selection.arcPairs });
    this.#letGo();
  }

  cutSelection() {
    this.#send("Copy", { nodes: [...this.#selection.nodes], is_cut: true });
    this.#letGo();
  }

  #letGo() {
    this.#selection.set();
    this.#scene.focus(null);
  }

  /** @param {Point} shift */
  moveSelection(shift) {
    this.#send("MoveNodes", { positions: Object.fromEntries(this.shifted(shift)) });
  }

  /**
   * Where the selected nodes would be after a move.
   * @param {Point} shift
   */
  shifted([dx, dy]) {
    /** @type {Map<string, Point>} */
    const positions = new Map();
    for (const name of this.#selection.nodes) {
      const position = this.#nodes().get(name)?.position;
      if (position) positions.set(name, rounded([position[0] + dx, position[1] + dy]));
    }
    return positions;
  }
}
