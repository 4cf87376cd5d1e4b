// Puts the cursor in the field that the user asked for. If the server has yet to bring that field, the keys that are
// typed meanwhile wait for it.
import { isField, isTextField } from "../widgets/typing.js";
import { unentered } from "../widgets/unentered.js";

/** @import {InspectorState} from "./state.js" */
/** @typedef {{key: string, shiftKey?: boolean, ctrlKey?: boolean, pasted?: string}} Stroke a key, or a paste */

export const OVERTAKEN = "its field was not ready";
const TABLE_CHORDS = /^(d|Enter|Arrow.+)$/i; // these act on the cell that has the cursor

export class Cursor {
  #panel;
  #drawer;
  #state;
  /** @type {Stroke[]} */
  #typedAhead = [];

  /**
   * @param {HTMLElement} panel
   * @param {HTMLElement} drawer
   * @param {Pick<InspectorState, "wantsCursor" | "arriving" | "request" | "tab" | "isDrawerOpen" | "isShowingSteps">} state
   */
  constructor(panel, drawer, state) {
    this.#panel = panel;
    this.#drawer = drawer;
    this.#state = state;
    for (const host of [panel, drawer]) host.addEventListener("keydown", (event) => this.#keep(event), true);
    addEventListener("paste", (event) => this.#keepPaste(event), true);
    addEventListener("pointerdown", () => this.#giveUp(), true);
  }

  /** Where the field will be. */
  get #host() {
    const { isDrawerOpen, isShowingSteps, tab, arriving, request } = this.#state;
    const isForTable = arriving !== null || (tab === "Table" && !isShowingSteps && request.node !== null);
    return isDrawerOpen && isForTable ? this.#drawer : this.#panel;
  }

  get #isWaiting() {
    return this.#state.wantsCursor || this.#state.arriving !== null;
  }

  /**
   * Call this after each drawing.
   * @param {boolean} isSettled whether the server has answered everything
   */
  place(isSettled) {
    if (!this.#isWaiting) return;
    const field = this.#wanted(isSettled);
    if (!isField(field)) {
      if (!this.#host.contains(document.activeElement)) this.#host.focus({ preventScroll: true });
      if (isSettled) this.#giveUp();
      return;
    }
    const keys = this.#stopWaiting();
    field.focus();
    if (field instanceof HTMLInputElement) field.select();
    queueMicrotask(() => keys.forEach(type)); // once the drawing is over, since they may send commands
  }

  /** @param {boolean} isSettled */
  #wanted(isSettled) {
    const [panel, { arriving, request }] = [this.#host, this.#state];
    if ((arriving || request.cell) && !isSettled) return null;
    if (arriving) return panel.querySelector(arriving);
    const part = panel.querySelector("[role=tabpanel], .bb-drawer-body") ?? panel;
    return (
      panel.querySelector(".is-sought input") ??
      part.querySelector("input:not(.bb-weights *), textarea, .bb-grid select")
    );
  }

  /** The field will not come, or the user has gone elsewhere. What they typed for it is shown to them. */
  #giveUp() {
    const letters = this.#stopWaiting().map(
      ({ key, ctrlKey, pasted }) => pasted ?? ([...key].length === 1 && !ctrlKey ? key : " "),
    );
    const [typed, place] = [letters.join("").trim(), { node: this.#state.request.node ?? null, field: OVERTAKEN }];
    if (typed) unentered.keep({ place, text: `${unentered.at(place)?.text ?? ""} ${typed}`.trim() });
  }

  /** Gives the keys that were waiting. */
  #stopWaiting() {
    [this.#state.wantsCursor, this.#state.arriving] = [false, null];
    return this.#typedAhead.splice(0);
  }

  /** @param {KeyboardEvent} event */
  #keep(event) {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const isChord = ctrlKey || metaKey;
    if (!this.#isWaiting || (isChord && !TABLE_CHORDS.test(key))) return;
    if (key === "Escape") return void this.#stopWaiting();
    if (key === "Backspace") this.#typedAhead.pop();
    else if (/^(.|Enter|Tab|F3|Arrow.+|Page.+)$/u.test(key)) this.#typedAhead.push({ key, shiftKey, ctrlKey: isChord });
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {ClipboardEvent} event */
  #keepPaste(event) {
    if (!this.#isWaiting) return;
    this.#typedAhead.push({ key: "Paste", pasted: event.clipboardData?.getData("text/plain") ?? "" });
    event.preventDefault();
    event.stopPropagation();
  }
}

/** @param {Stroke} stroke */
function eventOf({ pasted, ...pressed }) {
  const options = { bubbles: true, cancelable: true };
  if (pasted === undefined) return new KeyboardEvent("keydown", { ...pressed, ...options });
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", pasted);
  return new ClipboardEvent("paste", { clipboardData, ...options });
}

/** @param {Stroke} stroke */
function type(stroke) {
  const field = document.activeElement;
  if (!isTextField(field) || !field.dispatchEvent(eventOf(stroke)) || stroke.ctrlKey) return;
  const text = stroke.pasted ?? (stroke.key === "Enter" && field instanceof HTMLTextAreaElement ? "\n" : stroke.key);
  if (!stroke.pasted && [...text].length !== 1) return;
  field.setRangeText(text, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.dispatchEvent(new InputEvent("input", { bubbles: true }));
}
