// Keeps the column editor and the server in step. Each mail holds every unanswered command, so only the last need arrive.
import { html, patch } from "../widgets/dom.js";
import { columnList } from "./column_list.js";

/** @import {ColumnCommand, ColumnMail, ColumnsView} from "../protocol/types.js" */
/** @import {Component} from "../widgets/streamlit.js" */
/** @typedef {Component<ColumnsView, {}> & {setStateValue(name: "mail", mail: ColumnMail): void}} EditorComponent */
/** @typedef {(command: ColumnCommand) => void} Send */

/** @type {WeakMap<Element, Editor>} by the element that Streamlit gives us */
const editors = new WeakMap();

class Editor {
  #element = html("div", { class: "bb-columns", onkeydown: keepKey });
  #sender = Math.random().toString(36).slice(2);
  #first = 1;
  /** @type {ColumnCommand[]} */
  #waiting = [];
  #component;
  /** @type {string | undefined} */
  #opened;

  /** @param {EditorComponent} component */
  constructor(component) {
    this.#component = component;
    component.parentElement.append(this.#element);
  }

  /** @type {Send} */
  #send = (command) => {
    this.#waiting.push(command);
    this.#element.setAttribute("aria-busy", "true");
    this.#component.setStateValue("mail", { sender: this.#sender, first: this.#first, commands: [...this.#waiting] });
  };

  /** @param {EditorComponent} component */
  receive(component) {
    const view = component.data;
    this.#component = component;
    if (view.sender === this.#sender && view.heard >= this.#first) {
      this.#waiting.splice(0, view.heard + 1 - this.#first);
      this.#first = view.heard + 1;
    }
    if (this.#waiting.length) return; // or a control would go back to what it showed before the user's last gesture
    this.#element.removeAttribute("aria-busy");
    patch(this.#element, columnList(view, this.#send));
    if (view.detail?.column !== this.#opened) {
      this.#opened = view.detail?.column;
      this.#element.querySelector(".is-open")?.scrollIntoView({ block: "nearest" });
    }
  }

  leave() {
    editors.delete(this.#component.parentElement);
    this.#element.remove();
  }
}

/**
 * Streamlit has shortcuts on plain letters.
 * @param {KeyboardEvent} event
 */
function keepKey(event) {
  if (event.key.length === 1) event.stopPropagation();
}

/** @param {EditorComponent} component */
export function update(component) {
  const editor = editors.get(component.parentElement) ?? new Editor(component);
  editors.set(component.parentElement, editor);
  editor.receive(component);
  return () => editor.leave();
}
