// The field in which a note is written, on top of it.
import { html, patch } from "../widgets/dom.js";
import { longField } from "../widgets/field.js";
import { commit, isComposing, isInterruption } from "../widgets/typing.js";

/** @import {Send} from "../sync/channel.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Viewport} from "./viewport.js" */

const LEAST_HEIGHT = 82; // of the field, as in dress.css

export class NoteBox {
  /** @type {string | null} */
  #key = null;
  #send;
  #scene;
  #viewport;
  /** The note's top left corner when the writing began, so that the field stays put as the note grows. */
  #corner = [0, 0];
  element = html("div", {
    class: "bb-note-box",
    onkeydown: (event) => {
      const isDone = event.key === "Escape" || (event.key === "Enter" && (event.ctrlKey || event.metaKey));
      if (!isDone || isComposing(event) || this.#key === null) return;
      event.preventDefault();
      this.#scene.focus(["notes", this.#key]);
    },
  });

  /**
   * @param {Send} send
   * @param {Pick<Scene, "boxOf" | "boundsOf" | "focus" | "picture">} scene
   * @param {Pick<Viewport, "addEventListener" | "reveal" | "toCanvas" | "scale">} viewport
   */
  constructor(send, scene, viewport) {
    this.#send = send;
    this.#scene = scene;
    this.#viewport = viewport;
    viewport.addEventListener("change", () => this.follow());
    // Not at once, since a field must not be taken away while it is losing the focus.
    this.element.addEventListener(
      "focusout",
      (event) => isInterruption(event) || setTimeout(() => this.#closeIfLeft()),
    );
  }

  get #note() {
    return this.#scene.picture?.nesting.notes.get(this.#key ?? "");
  }

  /** @param {string} key */
  open(key) {
    commit();
    const bounds = this.#scene.boundsOf([["notes", key]]);
    if (!bounds) return;
    [this.#key, this.#corner] = [key, [bounds.left, bounds.top]];
    // From afar the field is larger than the note.
    const larger = Math.max(1, 1 / this.#viewport.scale);
    const [width, height] = [bounds.right - bounds.left, Math.max(LEAST_HEIGHT, bounds.bottom - bounds.top)];
    this.#viewport.reveal({ ...bounds, right: bounds.left + width * larger, bottom: bounds.top + height * larger });
    this.follow();
    const area = this.element.querySelector("textarea");
    area?.focus({ preventScroll: true });
    area?.setSelectionRange(area.value.length, area.value.length);
  }

  follow() {
    const note = this.#note;
    if (!note) return patch(this.element, null);
    const { key, text, width } = note;
    const [left, top] = this.#viewport.toCanvas([this.#corner[0], this.#corner[1]]);
    const scale = Math.max(1, this.#viewport.scale);
    const area = longField(text, (typed) => this.#send("ChangeNote", { key, text: typed }), {
      key,
      place: { node: null, field: `note ${key}` },
      "aria-label": "Note",
      placeholder: "Write a note",
      style: `left: ${left}px; top: ${top}px; width: ${width}px; scale: ${scale}`,
    });
    patch(this.element, area);
  }

  #closeIfLeft() {
    if (this.element.contains(document.activeElement)) return;
    const note = this.#note;
    this.#key = null;
    this.follow();
    if (note && !note.text.trim()) this.#send("Delete", { notes: [note.key] });
  }
}
