// Moving nodes, notes and groups, and bending arcs. A group moves by way of all that it holds.
import { turnAsShares, turnInWorld } from "../canvas/arc_geometry.js";
import { rounded } from "../canvas/points.js";

/** @import {Nesting, Thing} from "../canvas/nesting.js" */
/** @import {Point} from "../canvas/points.js" */
/** @import {Scene} from "../canvas/scene.js" */
/** @import {Fields, Send} from "../sync/channel.js" */
/** @typedef {[Thing, Point][]} Shifts how far each goes */

const NEARLY_STRAIGHT = 8; // pixels

export class Moves {
  #send;
  #nesting;
  #scene;
  #isAsDrawn;

  /**
   * @param {Send} send
   * @param {() => Nesting} nesting
   * @param {Pick<Scene, "arcs" | "hold">} scene
   * @param {() => boolean} isAsDrawn whether the canvas shows the document's own positions, and takes editing
   */
  constructor(send, nesting, scene, isAsDrawn) {
    this.#send = send;
    this.#nesting = nesting;
    this.#scene = scene;
    this.#isAsDrawn = isAsDrawn;
  }

  get areAllowed() {
    return this.#isAsDrawn();
  }

  /**
   * @param {Thing[]} things
   * @param {Point} shift
   * @param {string} [group] that they are to join
   * @param {string[]} givingWay nodes that must not stay where they would overlap something
   */
  shift(things, shift, group, givingWay = []) {
    const moved = this.#nesting().outermost(things);
    this.apply(
      moved.map((thing) => [thing, shift]),
      { joining: group === undefined ? null : { type: "JoinGroup", group, ...byKind(moved) }, giving_way: givingWay },
    );
  }

  /**
   * @param {Shifts} shifts
   * @param {Omit<Fields["MoveNodes"], "positions">} more
   */
  apply(shifts, more = {}) {
    const [positions, notes] = [this.#after("nodes", shifts), this.#after("notes", shifts)].map(Object.fromEntries);
    this.#send("MoveNodes", { positions, notes, ...more });
  }

  /**
   * Show a shift without making it.
   * @param {Thing[]} things
   * @param {Point} shift
   */
  preview(things, shift) {
    /** @type {Shifts} */
    const shifts = things.map((thing) => [thing, shift]);
    const notes = this.#after("notes", shifts).map(([key, position]) => /** @type {const} */ ([key, { position }]));
    this.#scene.hold({ nodes: new Map(this.#after("nodes", shifts)), notes: new Map(notes) });
  }

  /**
   * @param {"nodes" | "notes"} kind
   * @param {Shifts} shifts
   * @returns {[string, Point][]}
   */
  #after(kind, shifts) {
    const nesting = this.#nesting();
    return shifts.flatMap(([thing, [dx, dy]]) =>
      nesting.namesIn(kind, [thing]).flatMap((name) => {
        const position = nesting[kind].get(name)?.position;
        return position ? [[name, rounded([position[0] + dx, position[1] + dy])]] : [];
      }),
    );
  }

  /**
   * An arc's turns in the world. A straight one has one in its middle.
   * @param {string} key
   */
  turnsOf(key) {
    const { from, to, turns = [] } = this.#scene.arcs.get(key) ?? {};
    /** @type {Point[]} */
    const shares = turns.length ? turns : [[0.5, 0]];
    return from && to ? shares.map((turn) => turnInWorld(from, to, turn)) : [];
  }

  /**
   * @param {string} key
   * @param {Point[]} turns in the world; those that lie nearly on the straight line are dropped
   * @param {boolean} isPreview
   */
  bend(key, turns, isPreview = false) {
    const { from, to } = this.#scene.arcs.get(key) ?? {};
    if (!from || !to) return;
    const shares = turns.map((turn) => turnAsShares(from, to, turn));
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const kept = shares.some(([, aside]) => Math.abs(aside) * length > NEARLY_STRAIGHT) ? shares : [];
    const [parent, child] = JSON.parse(key);
    if (isPreview) this.#scene.arcs.bend(key, kept);
    else this.#send("BendArc", { parent, child, turns: kept });
  }

  /**
   * @param {string} key
   * @param {Point} shift
   */
  nudgeArc(key, [dx, dy]) {
    this.bend(
      key,
      this.turnsOf(key).map(([x, y]) => [x + dx, y + dy]),
    );
  }
}

/**
 * As the edits to groups take them.
 * @param {Thing[]} things
 */
export function byKind(things) {
  const [nodes, notes, groups] = ["nodes", "notes", "groups"].map((kind) =>
    things.filter(([own]) => own === kind).map(([, name]) => name),
  );
  return { nodes, notes, groups };
}
