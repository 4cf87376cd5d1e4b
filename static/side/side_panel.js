// The panel beside the canvas: the results, the inspector and the outline, as three tabs.
import { button, html, patch, setAttribute } from "../widgets/dom.js";
import { commit } from "../widgets/typing.js";

/** @import {Selection} from "../editor/selection.js" */
/** @import {InspectorState} from "../inspector/state.js" */
/** @import {Content} from "../widgets/dom.js" */
/** @typedef {"Results" | "Node" | "Outline"} SideTab */

const TABS = /** @type {const} */ (["Results", "Node", "Outline"]);

export class SidePanel {
  /** @type {SideTab} */
  #tab = "Results";
  #turn = 0;
  #isLeading = false; // the selection is being changed from this panel, which must then stay as it is
  #inspecting;
  #selection;
  #panels;
  #redraw;
  #tabs = html("div", { role: "tablist", "aria-label": "Side panel" });
  #own = html("div", { class: "bb-panel", role: "tabpanel" });
  #body = html("div", { class: "bb-side-body" }, this.#own);
  /** @type {HTMLElement | undefined} */
  #inspector;
  element = html("div", { class: "bb-side", tabindex: -1 }, this.#tabs, this.#body);

  /**
   * Make it before the inspector, which can take the cursor only once this has shown it.
   * @param {InspectorState} inspecting
   * @param {Pick<Selection, "turn" | "isEmpty">} selection
   * @param {Record<"Results" | "Outline", () => Content>} panels
   * @param {() => void} redraw
   */
  constructor(inspecting, selection, panels, redraw) {
    this.#inspecting = inspecting;
    this.#selection = selection;
    this.#panels = panels;
    this.#redraw = redraw;
    inspecting.addEventListener("change", () => {
      const isForDrawer = inspecting.isDrawerOpen && inspecting.tab === "Table" && !selection.isEmpty;
      if (inspecting.wantsCursor && !isForDrawer) this.#tab = "Node";
      this.render();
    });
  }

  /** @param {HTMLElement} inspector */
  hold(inspector) {
    this.#inspector = inspector;
    this.#body.append(inspector);
  }

  /**
   * Change the selection from a list in this panel.
   * @param {() => void} select
   */
  lead(select) {
    this.#isLeading = true;
    select();
    this.#isLeading = false;
  }

  /** For another network, whose notes from opening lie below its results. */
  startAgain() {
    this.#tab = "Results";
  }

  render() {
    const [{ turn, isEmpty }, { isShowingSteps, isDrawerOpen }] = [this.#selection, this.#inspecting];
    // With its table in the drawer, a node needs no more room, and the results can stay in view.
    if (turn !== this.#turn && !this.#isLeading && this.#tab !== "Outline") {
      if (isEmpty) this.#tab = "Results";
      else if (!isDrawerOpen) this.#tab = "Node";
    }
    this.#turn = turn;
    const tab = isShowingSteps ? "Node" : this.#tab;
    const buttons = TABS.map((name) =>
      button(name, () => this.#show(name), { role: "tab", "aria-selected": String(name === tab) }),
    );
    patch(this.#tabs, buttons);
    this.#tabs.hidden = isShowingSteps;
    this.#own.hidden = tab === "Node";
    setAttribute(this.#own, "aria-label", tab);
    setAttribute(this.element, "data-tab", tab);
    const hadFocus = this.#own.contains(document.activeElement);
    patch(this.#own, tab !== "Node" && html("div", { key: tab }, this.#panels[tab]()));
    if (hadFocus && !this.element.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    // With nothing selected it tells of the network, which belongs below the results too.
    if (this.#inspector) this.#inspector.hidden = tab === "Outline" || (tab === "Results" && !isEmpty);
  }

  /** @param {SideTab} tab */
  #show(tab) {
    commit();
    this.#tab = tab;
    this.#body.scrollTop = 0;
    this.#redraw();
  }
}
