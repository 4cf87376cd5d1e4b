// Takes the user to a node or a group, wherever it is: off the screen, in a collapsed group, or outside a neighbourhood.

/** @import {Framing} from "../canvas/framing.js" */
/** @import {Thing} from "../canvas/nesting.js" */
/** @import {Scene} from "../canvas/scene.js" */
/** @import {Viewport} from "../canvas/viewport.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Selection} from "./selection.js" */
/** @import {Sight} from "./sight.js" */

export class Guide {
  #send;
  #sight;
  #selection;
  #scene;
  #viewport;
  #framing;
  #redraw;

  /**
   * @param {Send} send
   * @param {Pick<Sight, "nesting" | "centre">} sight
   * @param {Selection} selection
   * @param {Pick<Scene, "bounds" | "boundsOf" | "boxOf" | "focus">} scene
   * @param {Pick<Viewport, "reveal" | "centreOn" | "partOf" | "scale">} viewport
   * @param {Framing} framing
   * @param {() => void} redraw
   */
  constructor(send, sight, selection, scene, viewport, framing, redraw) {
    this.#send = send;
    this.#sight = sight;
    this.#selection = selection;
    this.#scene = scene;
    this.#viewport = viewport;
    this.#framing = framing;
    this.#redraw = redraw;
  }

  /**
   * Select these nodes, and pan just enough to show them, or the cards that hold them.
   * @param {string[]} names
   */
  show(names) {
    const isOutside = this.#sight.centre !== null && names.some((name) => !this.#scene.boxOf(["nodes", name]));
    this.#selection.set(names);
    if (isOutside) this.narrowTo(names.length === 1 ? names[0] : null);
    else this.#viewport.reveal(this.#scene.bounds(names));
  }

  /** @param {Thing} thing that the server is about to make */
  revealSoon(thing) {
    this.#framing.whenAnswered(() => this.#viewport.reveal(this.#scene.boundsOf([thing])));
  }

  /**
   * Select it and bring it to the middle, large enough to read.
   * @param {Thing} thing
   * @param {boolean} takesFocus
   */
  goTo(thing, takesFocus = false) {
    const [[kind, name], scene] = [thing, this.#scene];
    const arrive = () => {
      const bounds = scene.boundsOf([thing]);
      if (takesFocus) scene.focus(thing);
      if (!bounds || this.#sight.centre !== null) return;
      if (kind === "groups") this.#framing.frame(bounds);
      else if (!this.#framing.isReadable(bounds)) this.#viewport.centreOn(bounds);
    };
    this.#selection.choose([thing]);
    if (this.#sight.centre !== null && !scene.boxOf(thing)) this.narrowTo(kind === "nodes" ? name : null);
    if (scene.boxOf(thing)) return arrive();
    const closed = this.#sight.nesting.chain(thing).filter(({ isCollapsed }) => isCollapsed);
    this.#send("CollapseGroups", { groups: closed.map((group) => group.name), are_collapsed: false });
    this.#framing.whenAnswered(arrive);
  }

  /**
   * Show only this node's neighbourhood; or everything again. Says whether that changed anything.
   * @param {string | null} centre
   */
  narrowTo(centre) {
    if (centre === this.#sight.centre) return false;
    this.#sight.centre = centre;
    this.#framing.fitSoon();
    this.#redraw();
    return true;
  }

  /**
   * @param {string[]} groups
   * @param {boolean} areCollapsed
   */
  collapse(groups, areCollapsed) {
    const { nesting } = this.#sight;
    this.narrowTo(null);
    if (groups.length > 1) this.#framing.whenAnswered(() => this.#framing.fit());
    else if (areCollapsed) this.#framing.whenAnswered(() => this.#framing.fitAround(["groups", groups[0]]));
    else this.#framing.whenAnswered(() => this.#framing.keepInView(["groups", groups[0]]));
    this.#send("CollapseGroups", { groups, are_collapsed: areCollapsed });
    // Keys must not act on what can no longer be seen.
    const isHidden = (/** @type {Thing} */ thing) => nesting.chain(thing).some(({ name }) => groups.includes(name));
    if (areCollapsed && this.#selection.things.some(isHidden)) this.#selection.set();
  }
}
