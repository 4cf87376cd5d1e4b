// Decides what is in view: the whole network, a step's part of it, or the nodes that a page speaks of.

/** @import {Nodes, ShownNode} from "../editor/expected_nodes.js" */
/** @import {Role} from "../editor/role.js" */
/** @import {Highlights} from "../protocol/types.js" */
/** @import {View} from "./points.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Viewport} from "./viewport.js" */

const MOST_READABLE_NODES = 15;
const [BOARD_SCALE, PROJECTOR_SCALE] = [0.9, 2.4]; // the largest that a fit takes

export class Framing {
  #scene;
  #viewport;
  #role;
  #nodes;
  /** @type {{view: View | null} | null} */
  #wanted = null;
  #framedNames = "";

  /**
   * @param {Pick<Scene, "bounds" | "extent">} scene
   * @param {Pick<Viewport, "fit">} viewport
   * @param {Role} role
   * @param {() => Nodes} nodes
   */
  constructor(scene, viewport, role, nodes) {
    this.#scene = scene;
    this.#viewport = viewport;
    this.#role = role;
    this.#nodes = nodes;
  }

  /**
   * Frame `view`, or else the whole network.
   * @param {View | null} view
   */
  fit(view = null) {
    // Presenting may move the nodes, so a view stands for the nodes that it shows.
    const shown = view ? [...this.#nodes().values()].filter((node) => isWithin(node, view)) : [];
    const bounds = this.#scene.bounds(shown.map(({ name }) => name)) ?? this.#scene.extent();
    if (this.#role.isPresenting) this.#viewport.fit(bounds, PROJECTOR_SCALE);
    else this.#viewport.fit(bounds, this.#role.isBoard ? BOARD_SCALE : undefined);
  }

  /**
   * The same, at the next drawing.
   * @param {View | null} view
   */
  fitSoon(view = null) {
    [this.#wanted, this.#framedNames] = [{ view }, ""];
  }

  /**
   * Call this after each drawing in which every node has a place.
   * @param {Highlights} highlights
   */
  follow(highlights) {
    if (this.#wanted) this.fit(this.#wanted.view);
    this.#wanted = null;
    if (this.#role.isBoard) this.#frameHighlights(highlights);
  }

  /**
   * A large network is unreadable on the board, so there the view goes to the nodes that the page speaks of.
   * @param {Highlights} highlights
   */
  #frameHighlights({ nodes, arcs }) {
    const names = [...new Set([...nodes.map(([name]) => name), ...arcs.flatMap((arc) => arc.slice(0, 2))])];
    const signature = JSON.stringify(names.toSorted());
    if (signature === this.#framedNames) return;
    this.#framedNames = signature;
    if (names.length && this.#nodes().size > MOST_READABLE_NODES) {
      this.#viewport.fit(this.#scene.bounds(names), BOARD_SCALE);
    }
  }
}

/**
 * @param {ShownNode} node
 * @param {View} view
 */
function isWithin({ position }, [left, top, right, bottom]) {
  return position !== null && position[0] > left && position[0] < right && position[1] > top && position[1] < bottom;
}
