// What each kind of click on the canvas does.

/** @import {Role} from "../editor/role.js" */
/** @import {Selection} from "../editor/selection.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {NameBox} from "./name_box.js" */
/** @import {Point} from "./points.js" */
/** @import {Target} from "./scene.js" */

export class Clicks {
  #send;
  #selection;
  #role;
  #nameBox;
  #addNode;
  #openMenu;

  /**
   * @param {Send} send
   * @param {Selection} selection
   * @param {Role} role
   * @param {Pick<NameBox, "open">} nameBox
   * @param {(inWorld: Point) => void} addNode
   * @param {(target: Target, onScreen: Point) => void} openMenu
   */
  constructor(send, selection, role, nameBox, addNode, openMenu) {
    this.#send = send;
    this.#selection = selection;
    this.#role = role;
    this.#nameBox = nameBox;
    this.#addNode = addNode;
    this.#openMenu = openMenu;
  }

  /**
   * Enter and Space do this too.
   * @param {Target} target
   * @param {boolean} withShift
   */
  single({ node, state, arc }, withShift) {
    if (node !== undefined && state !== undefined) {
      if (withShift) this.#send("ToggleRuledOut", { node, state });
      else this.#send("ToggleState", { node, state, keeps_setting: true });
    } else if (!withShift) this.#selection.set(node === undefined ? [] : [node], arc ? [arc] : []);
    else if (arc) this.#selection.toggle("arcs", arc);
    else if (node !== undefined) this.#selection.toggle("nodes", node);
  }

  /**
   * @param {Target} target
   * @param {Point} inWorld
   */
  double({ node, state }, inWorld) {
    if (this.#role.isLocked) return;
    if (node === undefined) this.#addNode(inWorld);
    else if (state === undefined) this.#nameBox.open(node);
  }

  /**
   * A right click, a long press or the menu key.
   * @param {Target} target
   * @param {Point} onScreen
   */
  secondary(target, onScreen) {
    const [{ node, arc }, selection] = [target, this.#selection];
    if (arc && !(selection.onlyArc && selection.arcs.has(arc))) selection.set([], [arc]);
    if (node !== undefined && !selection.nodes.has(node)) selection.set([node]);
    this.#openMenu(target, onScreen);
  }
}
