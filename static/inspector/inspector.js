// The panel beside the canvas. It follows the selection, and keeps the cursor and its own width in order.
import { html, patch, setAttribute } from "../widgets/dom.js";
import { commit } from "../widgets/field.js";
import { isField } from "../widgets/typing.js";

/** @import {Selection} from "../editor/selection.js" */
/** @import {NodePanel} from "../protocol/types.js" */
/** @import {Queue} from "../sync/channel.js" */
/** @import {Mirror} from "../sync/mirror.js" */
/** @import {Content} from "../widgets/dom.js" */
/** @import {InspectorState} from "./state.js" */
/** @typedef {{node: (node: NodePanel) => Content} & Record<"network" | "selection" | "steps", () => Content>} Panels */

export class Inspector {
  element = html("aside", { class: "bb-inspector", "aria-label": "Inspector" });
  #state;
  #selection;
  #mirror;
  #queue;
  #panels;
  /** @type {{key?: string, node?: NodePanel | null}} */
  #measured = {};
  #overflow = 0; // pixels
  #isRendering = false;

  /**
   * @param {InspectorState} state
   * @param {Pick<Selection, "onlyNode" | "isEmpty">} selection
   * @param {Pick<Mirror, "get">} mirror
   * @param {Queue} queue
   * @param {Panels} panels
   */
  constructor(state, selection, mirror, queue, panels) {
    this.#state = state;
    this.#selection = selection;
    this.#mirror = mirror;
    this.#queue = queue;
    this.#panels = panels;
    state.addEventListener("change", () => this.render());
  }

  render() {
    // Sending a command redraws the editor, which would come back here.
    if (this.#isRendering) return;
    this.#isRendering = true;
    try {
      this.#followSelection();
      this.#draw();
    } finally {
      this.#isRendering = false;
    }
  }

  #followSelection() {
    const [node, focused] = [this.#selection.onlyNode, document.activeElement];
    if (node === this.#state.request.node) return;
    if (focused && this.element.contains(focused)) commit(focused);
    this.#state.isChoosing = false;
    this.#state.look({ node, page: 0, state: null });
  }

  #draw() {
    const [{ isShowingSteps, isWide }, { onlyNode, isEmpty }] = [this.#state, this.#selection];
    const wantsNode = onlyNode !== null && !isShowingSteps;
    const node = wantsNode ? this.#mirror.get("nodePanel") : null;
    // Until the node arrives the last panel stays, but takes no typing that was meant for the next.
    if (wantsNode && node?.name !== onlyNode) {
      return setAttribute(this.element.firstElementChild ?? this.element, "disabled", true);
    }
    const overview = isShowingSteps ? "steps" : isEmpty ? "network" : "selection";
    const key = node ? `node ${node.name}` : overview;
    const content = node ? this.#panels.node(node) : this.#panels[overview]();
    const isSettled = this.#queue.pending.length === 0;
    patch(this.element, html("fieldset", { key: `${this.#mirror.get("summary").id} ${key}` }, content), isSettled);
    setAttribute(this.element, "data-wide", isWide && node !== null);
    this.#makeRoom(key, node);
    this.#placeCursor(this.#queue.pending.length === 0);
  }

  /** @param {boolean} isSettled */
  #placeCursor(isSettled) {
    const state = this.#state;
    if (state.arriving && isSettled) {
      const arrived = this.element.querySelector(state.arriving);
      if (isField(arrived)) arrived.focus();
      state.arriving = null;
    }
    if (!state.wantsCursor || (state.request.cell && !isSettled)) return;
    state.wantsCursor = false;
    const first =
      this.element.querySelector(".is-sought input") ??
      (this.element.querySelector("[role=tabpanel]") ?? this.element).querySelector("input, textarea, select");
    if (!isField(first)) return;
    first.focus();
    if (!(first instanceof HTMLSelectElement)) first.select();
  }

  /**
   * Grow a little for a table that would not fit. Measuring is slow, so it waits for a new node or new numbers.
   * @param {string} key
   * @param {NodePanel | null} node
   */
  #makeRoom(key, node) {
    if (this.#measured.key === key && this.#measured.node === node) return;
    if (this.#measured.key !== key) this.#overflow = 0;
    this.#measured = { key, node };
    this.element.style.setProperty("--overflow", `${this.#overflow}px`);
    const grid = this.element.querySelector(".bb-grid");
    if (grid) this.#overflow = Math.min(innerWidth, this.#overflow + grid.scrollWidth - grid.clientWidth);
    this.element.style.setProperty("--overflow", `${this.#overflow}px`);
  }
}
