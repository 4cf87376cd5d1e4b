// Decides what is in view: the whole network, a step's part of it, or the nodes that a page speaks of.

/** @import {Role} from "../editor/role.js" */
/** @import {Sight} from "../editor/sight.js" */
/** @import {Highlights} from "../protocol/types.js" */
/** @import {Thing} from "./nesting.js" */
/** @import {Bounds, View} from "./points.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Viewport} from "./viewport.js" */

export const MOST_BESIDE_A_PAGE = 20; // nodes that the board rearranges, so that all can be read
const [BOARD_SCALE, PROJECTOR_SCALE] = [0.9, 2.4]; // the largest that a fit takes
const [READABLE_SCALE, NAMES_SCALE] = [0.7, 0.3]; // at which figures can be read, and at which names still can
const ELBOW_ROOM = 20; // round a node, for its dot and its halo
const NEARLY_ALL = 0.75; // of the way from a node's centre to its edge
const [MAP_WIDTH, MAP_HEIGHT] = [160, 106]; // the corner that the minimap may cover
const TAG_FOOT = 14; // for what a page writes below a node
const NOTICE_HEAD = 24; // how far a neighbourhood's notice reaches below the margin
const CONTROLS_FOOT = 14; // how far the zoom buttons reach above the margin

// P(evidence) lies in the margin, and on a tall screen its text outgrows that.
const projectorFoot = () => Math.max(0, 0.036 * innerHeight - 26);

export class Framing {
  #scene;
  #viewport;
  #role;
  #sight;
  /** @type {string[] | null} */
  #wanted = null;
  #framedNames = "";
  #keepsLayout = false;
  /** @type {(() => void) | null} */
  #onceAnswered = null;

  /**
   * @param {Pick<Scene, "bounds" | "boundsOf" | "picture" | "extent" | "box" | "element">} scene
   * @param {Pick<Viewport, "fit" | "partOf" | "scale" | "inView">} viewport
   * @param {Role} role
   * @param {Pick<Sight, "nesting" | "centre">} sight
   */
  constructor(scene, viewport, role, sight) {
    this.#scene = scene;
    this.#viewport = viewport;
    this.#role = role;
    this.#sight = sight;
  }

  /**
   * Frame these nodes, or else the whole network.
   * @param {string[]} names
   */
  fit(names = []) {
    this.frame(this.#scene.bounds(names) ?? this.#scene.extent());
  }

  /** @param {Bounds | null} bounds */
  frame(bounds) {
    const head = this.#sight.centre === null ? 0 : NOTICE_HEAD;
    if (this.#role.isPresenting) this.#viewport.fit(bounds, PROJECTOR_SCALE, projectorFoot(), 2 * head);
    else if (this.#role.isBoard) this.#viewport.fit(bounds, BOARD_SCALE, CONTROLS_FOOT + TAG_FOOT);
    else this.#viewport.fit(bounds, undefined, CONTROLS_FOOT, head);
  }

  /**
   * Frame the group that holds this, or else the whole network.
   * @param {Thing} thing
   */
  fitAround(thing) {
    const holder = this.#scene.picture?.nesting.holderOf(thing);
    this.frame(holder ? this.#scene.boundsOf([["groups", holder]]) : this.#scene.extent());
  }

  /**
   * Frame it, unless it is in view already. If no name could then be read, show its top left part.
   * @param {Thing} thing
   */
  keepInView(thing) {
    const bounds = this.#scene.boundsOf([thing]);
    if (!bounds || !this.#viewport.partOf(bounds)) return;
    this.frame(bounds);
    const share = this.#viewport.scale / NAMES_SCALE;
    if (share > 0.6) return;
    const { left, top, right, bottom } = this.#viewport.inView;
    const [width, height] = [(right - left) * share, (bottom - top) * share];
    const part = {
      right: Math.min(bounds.right, bounds.left + width),
      bottom: Math.min(bounds.bottom, bounds.top + height),
    };
    this.frame({ ...bounds, ...part });
  }

  /** @param {Bounds} bounds */
  isReadable({ left, top, right, bottom }) {
    const roomy = {
      left: left - ELBOW_ROOM,
      top: top - ELBOW_ROOM,
      right: right + ELBOW_ROOM,
      bottom: bottom + ELBOW_ROOM,
    };
    const { inView, scale } = this.#viewport;
    const isInCorner = left < inView.left + MAP_WIDTH / scale && bottom > inView.bottom - MAP_HEIGHT / scale;
    const mayBeCovered = isInCorner && this.#viewport.partOf(this.#scene.bounds()) !== null;
    return scale >= READABLE_SCALE && !mayBeCovered && this.#viewport.partOf(roomy) === null;
  }

  /**
   * As `fit`, at the next drawing.
   * @param {string[]} names
   */
  fitSoon(names = []) {
    [this.#wanted, this.#framedNames] = [names, ""];
  }

  /**
   * Choose the view once the server has said where things now are.
   * @param {() => void} choose
   */
  whenAnswered(choose) {
    this.#onceAnswered = choose;
  }

  /** If all is in view now, it will be so again after the edit that is about to be sent. */
  keepWhole() {
    if (!this.#viewport.partOf(this.#scene.bounds())) this.whenAnswered(() => this.fit());
  }

  /**
   * What a step should show: the part in view, less the nodes that its edges cut. Null for the whole network.
   * @param {string | null} selected stays if any of it is in view
   * @returns {View | null}
   */
  closeUp(selected) {
    const view = this.#viewport.partOf(this.#scene.bounds());
    if (!view) return null;
    const whole = [...this.#sight.nesting.nodes.keys()].filter((name) => {
      const box = this.#scene.box(name);
      if (!box) return false;
      const share = name === selected ? -1 : NEARLY_ALL;
      const [across, down] = [box.halfWidth * share, box.halfHeight * share];
      return (
        view[0] <= box.x - across && box.x + across <= view[2] && view[1] <= box.y - down && box.y + down <= view[3]
      );
    });
    const bounds = this.#scene.bounds(whole);
    return bounds ? [bounds.left, bounds.top, bounds.right, bounds.bottom] : view;
  }

  /**
   * Call this after each drawing in which every node has a place.
   * @param {Highlights} highlights
   * @param {boolean} isAnswered
   */
  follow(highlights, isAnswered) {
    if (highlights.keepsLayout !== this.#keepsLayout) this.#wanted ??= [];
    this.#keepsLayout = highlights.keepsLayout;
    if (this.#wanted) this.fit(this.#wanted);
    this.#wanted = null;
    if (isAnswered) {
      const choose = this.#onceAnswered;
      this.#onceAnswered = null;
      choose?.();
    }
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
    // While the user is clicking findings there, the next state must stay where they are aiming.
    const isInUse = this.#framedNames !== "" && this.#scene.element.matches(":focus-within");
    this.#framedNames = signature;
    if (!isInUse && names.length && this.#sight.nesting.nodes.size > MOST_BESIDE_A_PAGE) {
      this.#viewport.fit(this.#scene.bounds(names), BOARD_SCALE, CONTROLS_FOOT);
    }
  }
}
