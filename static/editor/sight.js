// What of the document the canvas shows just now, and in what form.
import { neighbourhood } from "../canvas/neighbourhood.js";
import { Nesting } from "../canvas/nesting.js";
import { enlarged } from "../present/arrangement.js";
import { expectedDress } from "./expected_dress.js";
import { expectedNodes, isPlaced, withoutBeliefs } from "./expected_nodes.js";
import { isOn } from "./preferences.js";

/** @import {Picture} from "../canvas/scene.js" */
/** @import {Presenter} from "../present/presenter.js" */
/** @import {Dress, Numbered} from "../protocol/types.js" */
/** @import {Mirror} from "../sync/mirror.js" */
/** @import {Role} from "./role.js" */

/** @type {Dress} */
const BARE = { groups: [], notes: [], colours: [], showsStrength: false };

export class Sight {
  /** The whole document, as the user expects it. */
  nesting = new Nesting(new Map(), BARE);
  dress = BARE;
  /** @type {string | null} the node whose neighbourhood alone is shown */
  centre = null;
  isByLastChange = false; // what the beliefs are compared with
  #mirror;
  #role;

  /**
   * @param {Mirror} mirror
   * @param {Role} role
   */
  constructor(mirror, role) {
    this.#mirror = mirror;
    this.#role = role;
  }

  /** @param {Numbered[]} pending */
  expect(pending) {
    this.dress = expectedDress(this.#mirror.get("dress"), pending);
    this.nesting = new Nesting(expectedNodes(this.#mirror, pending), this.dress);
  }

  /**
   * Leave a neighbourhood that can no longer be shown. Says whether it did.
   * @param {string | null} selected takes over from a centre that has gone, since that may only have been renamed
   */
  checkCentre(selected) {
    const [{ centre }, { nodes }] = [this, this.nesting];
    if (centre === null) return false;
    // New nodes are placed beside what is drawn, which must then be the document itself.
    if (this.#role.isBoard || ![...nodes.values()].every(isPlaced)) this.centre = null;
    else if (!nodes.has(centre)) this.centre = selected;
    return this.centre !== centre;
  }

  /** Null beside a page, which is sent none. */
  get comparison() {
    if (this.#role.isBoard) return null;
    const { byFindings, byLastChange } = this.#mirror.get("results");
    return (this.isByLastChange && byLastChange) || byFindings;
  }

  /**
   * @param {Pick<Presenter, "isHiding" | "view">} presenter
   * @param {Element} canvas
   * @returns {Picture}
   */
  picture(presenter, canvas) {
    const [mirror, role, { dress }] = [this.#mirror, this.#role, this];
    const [style, { hidesBeliefs, keepsLayout }] = [mirror.get("nodeStyle"), mirror.get("highlights")];
    const isHiding = presenter.isHiding || hidesBeliefs;
    const all = isHiding ? withoutBeliefs(this.nesting.nodes, !role.isBoard) : this.nesting.nodes;
    const centre = all.get(this.centre ?? "");
    let nodes = centre ? neighbourhood(all, centre) : all;
    // An audience sees groups, notes and bare names as their author set them, and a close-up as it was recorded.
    const isDressed = dress.groups.length + dress.notes.length > 0 || [...all.values()].some((one) => one.isNameOnly);
    const isKept = keepsLayout || (role.isPresenting && !centre && (isDressed || presenter.view.length > 0));
    if (role.isLocked && !isKept)
      nodes = enlarged(nodes, style.large, canvas.getBoundingClientRect(), role.isPresenting);
    return {
      nesting: nodes === this.nesting.nodes ? this.nesting : new Nesting(nodes, nodes === all ? dress : BARE),
      style,
      colours: new Map(dress.colours.map(({ name, colour }) => [name, colour])),
      levels: new Map(isOn("halos") && !isHiding ? this.comparison?.levels : []),
      hasFindings: mirror.get("status").findings.length > 0,
    };
  }
}
