// The panel beside the canvas. It follows the selection, and is otherwise only patched, so that the focus stays.
import { html, patch, setAttribute } from "../widgets/dom.js";
import { watchEdges } from "../widgets/grid_edges.js";
import { awaited, commit } from "../widgets/typing.js";
import { unentered } from "../widgets/unentered.js";
import { Cursor } from "./cursor.js";
import { ExpectedPanel } from "./expected_panel.js";
import { followNetwork } from "./unentered_texts.js";

/** @import {Selection} from "../editor/selection.js" */
/** @import {NetworkPanel, NodePanel, Numbered} from "../protocol/types.js" */
/** @import {Channel, Queue} from "../sync/channel.js" */
/** @import {Mirror} from "../sync/mirror.js" */
/** @import {Content} from "../widgets/dom.js" */
/** @import {InspectorState} from "./state.js" */
/**
 * @typedef {{node: (node: NodePanel) => Content, network: (network: NetworkPanel) => Content}
 *   & Record<"selection" | "steps", () => Content>} Panels
 */

export class Inspector {
  // It takes the focus from a click on anything in it that does not, so that keys pressed here stay here.
  element = html("aside", { class: "bb-inspector", "aria-label": "Inspector", tabindex: -1 });
  drawer = html("section", { class: "bb-drawer", "aria-label": "Table", tabindex: -1, hidden: true });
  #state;
  #selection;
  #mirror;
  #queue;
  #panels;
  #cursor;
  #expected;
  /** @type {number | null} the selection's turn, while it is one node */
  #turn = null;
  /** @type {Set<Numbered> | null} while a button is held down, the commands that have been drawn */
  #held = null;
  /** @type {{key?: string, tab?: string, node?: NodePanel | null}} */
  #measured = {};
  #overflow = 0; // pixels
  #isRendering = false;
  #markEdges = watchEdges(this.element);

  /**
   * @param {InspectorState} state
   * @param {Pick<Selection, "onlyNode" | "isEmpty" | "turn">} selection
   * @param {Pick<Mirror, "get" | "has" | "nodes" | "beliefs" | "priors">} mirror
   * @param {Queue & Pick<Channel, "on" | "submit">} queue
   * @param {Panels} panels
   */
  constructor(state, selection, mirror, queue, panels) {
    this.#state = state;
    this.#selection = selection;
    this.#mirror = mirror;
    this.#queue = queue;
    this.#panels = panels;
    this.#cursor = new Cursor(this.element, state);
    this.#expected = new ExpectedPanel(mirror);
    state.addEventListener("change", () => this.render());
    followNetwork(queue, mirror);
    // Texts come and go in the middle of an edit, which must be whole before it is drawn.
    unentered.addEventListener("change", () => queueMicrotask(() => this.#isShown && this.render()));
    // A list keeps the user's choice until it is answered, as a text field keeps what was entered.
    this.element.addEventListener(
      "change",
      ({ target }) => target instanceof HTMLSelectElement && awaited.add(target),
      true,
    );
    this.#holdStillUnderClicks();
  }

  get #isShown() {
    return this.#mirror.has("networkPanel") && this.element.checkVisibility();
  }

  render() {
    // Sending a command redraws the editor, which would come back here.
    if (this.#isRendering) return;
    if (this.#held && this.#queue.pending.every((command) => this.#held?.has(command))) return;
    this.#isRendering = true;
    try {
      this.#followSelection();
      this.#draw();
    } finally {
      this.#isRendering = false;
    }
    this.#held &&= new Set(this.#queue.pending);
  }

  /** A reply that came between the press and the release could move the button away, or give it another job. */
  #holdStillUnderClicks() {
    this.element.addEventListener("pointerdown", ({ target, button }) => {
      if (button === 0 && target instanceof Element && target.closest("button")) {
        this.#held = new Set(this.#queue.pending);
      }
    });
    const release = () => {
      if (!this.#held) return;
      this.#held = null;
      setTimeout(() => this.element.isConnected && this.render()); // after the click
    };
    for (const type of ["pointerup", "pointercancel", "keydown"]) addEventListener(type, release, true);
  }

  #followSelection() {
    const node = this.#selection.onlyNode;
    const turn = node === null ? null : this.#selection.turn;
    if (turn !== this.#turn) {
      if (this.element.contains(document.activeElement)) commit();
      [this.#turn, this.#expected] = [turn, new ExpectedPanel(this.#mirror)];
      this.#state.turnTo(node);
    } else if (node !== this.#state.request.node) this.#state.look({ node });
  }

  #draw() {
    const [{ isShowingSteps, isWide, request }, { onlyNode, isEmpty }] = [this.#state, this.#selection];
    const [{ pending }, focused] = [this.#queue, document.activeElement];
    const hadFocus = this.element.contains(focused);
    const node = onlyNode === null || isShowingSteps ? null : this.#expected.get(onlyNode, pending, request);
    const overview = isShowingSteps ? "steps" : isEmpty ? "network" : "selection";
    const key = node ? `node ${this.#turn}` : overview;
    const content = node ? this.#panels.node(node) : this.#panels[overview](this.#network());
    if (node && pending.length === 0) request.page = node.table.page; // the server may have had to choose another
    const isTurning = node !== null && node.table.page !== request.page;
    const attributes = { key, "aria-busy": node?.isOutline && "true", "data-turning": isTurning };
    patch(this.element, html("div", attributes, content), pending.length === 0);
    if (hadFocus && (!focused?.isConnected || focused.matches(":disabled"))) {
      commit(focused);
      this.element.focus({ preventScroll: true });
    }
    setAttribute(this.element, "data-wide", isWide && node !== null);
    if (!node?.isOutline) this.#makeRoom(key, node && (this.#expected.answer?.panel ?? null));
    this.#markEdges();
    this.#cursor.place(this.#queue.pending.length === 0);
  }

  /** The network's panel, with what has been typed in it but not yet answered. */
  #network() {
    const network = { ...this.#mirror.get("networkPanel") };
    for (const { body } of this.#queue.pending) {
      if (body.type !== "DescribeNetwork") continue;
      network.title = body.title?.trim() || network.title;
      network.description = body.description ?? network.description;
    }
    return network;
  }

  /**
   * Grow a little for a table that would not fit. Measuring is slow, so it waits for a new node, tab or numbers.
   * @param {string} key
   * @param {NodePanel | null} node
   */
  #makeRoom(key, node) {
    const { tab } = this.#state;
    if (this.#measured.key === key && this.#measured.tab === tab && this.#measured.node === node) return;
    if (this.#measured.key !== key) this.#overflow = 0;
    this.#measured = { key, tab, node };
    this.element.style.setProperty("--overflow", `${this.#overflow}px`);
    const grid = this.element.querySelector(".bb-grid");
    if (grid) this.#overflow = Math.min(innerWidth, this.#overflow + grid.scrollWidth - grid.clientWidth);
    this.element.style.setProperty("--overflow", `${this.#overflow}px`);
  }
}
