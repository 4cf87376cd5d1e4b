// The list of questions on Analyse. Streamlit's own list has no headings, and searches only what it shows.
import { html, setAttribute, setText } from "../widgets/dom.js";
import { isComposing } from "../widgets/typing.js";

/** @import {Component} from "../widgets/streamlit.js" */
/** @typedef {{key: string, purpose: string, plain: string, term: string, also: string}} Question */

const [BOX, LIST] = ["bb-question", "bb-questions"];
/** @type {WeakMap<Element, Picker>} by the element that Streamlit gives us */
const pickers = new WeakMap();

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * Whether each typed word begins a word of `text`, in the singular or the plural.
 * @param {string} typed
 * @param {string} text
 */
function matches(typed, text) {
  const words = [...wordsOf(text), ...wordsOf(text.replaceAll("-", ""))];
  return wordsOf(typed).every((start) => words.some((word) => (word.length > 3 ? `${word}s` : word).startsWith(start)));
}

class Picker {
  /** @type {Question[]} */
  #offered = [];
  /** @type {Question[]} */
  #listed = [];
  #chosen = "";
  #active = 0;
  /** @type {(key: string) => void} */
  #send = () => {};
  #term = html("span", { "aria-hidden": "true" });
  #list = html("div", { role: "listbox", "aria-label": "Questions", onmousedown: (event) => event.preventDefault() });
  #box = html("input", {
    role: "combobox",
    autocomplete: "off",
    placeholder: "Search, or choose below",
    "aria-controls": LIST,
    "aria-autocomplete": "list",
    onclick: () => {
      if (!this.#isOpen) this.#open();
    },
    onfocus: () => this.#box.select(),
    oninput: () => this.#show(this.#box.value),
    onkeydown: (event) => this.#key(event),
    onblur: () => this.#close(),
  });
  element = html(
    "div",
    { class: "bb-question-picker" },
    Object.assign(html("label", {}, "Ask a question"), { htmlFor: BOX }),
    html("div", {}, this.#box, this.#term),
    this.#list,
  );

  constructor() {
    this.#box.id = BOX;
    Object.assign(this.#list, { id: LIST, popover: "manual" });
  }

  get #isOpen() {
    return this.#list.matches(":popover-open");
  }

  /**
   * @param {Question[]} offered
   * @param {string} chosen
   * @param {(key: string) => void} send
   */
  update(offered, chosen, send) {
    [this.#offered, this.#chosen, this.#send] = [offered, chosen, send];
    if (!this.#isOpen) this.#close();
  }

  #open() {
    this.#box.value = "";
    this.#show("");
  }

  /** @param {string} typed */
  #show(typed) {
    const { left, bottom } = this.element.getBoundingClientRect();
    Object.assign(this.#list.style, {
      left: `${left}px`,
      top: `${bottom - 6}px`,
      width: `${this.element.clientWidth}px`,
    });
    this.#list.style.maxHeight = `${innerHeight - bottom}px`;
    this.#listed = this.#offered.filter(({ plain, term, also }) => matches(typed, `${plain} ${term} ${also}`));
    if (this.#listed.length === 0) this.#listed = this.#offered.filter(({ purpose }) => matches(typed, purpose));
    const groups = [...new Set(this.#listed.map(({ purpose }) => purpose))].map((purpose) =>
      html(
        "div",
        { role: "group", "aria-label": purpose },
        html("b", { "aria-hidden": "true" }, purpose),
        this.#listed.filter((question) => question.purpose === purpose).map((question) => this.#row(question)),
      ),
    );
    const nothing = html("p", { role: "status" }, "No question has those words. Clear them to see every question.");
    this.#list.replaceChildren(...(groups.length ? groups : [nothing]));
    this.#list.togglePopover(true);
    this.#box.ariaExpanded = "true";
    this.#activate(
      Math.max(
        0,
        this.#listed.findIndex(({ key, plain, term }) =>
          typed ? matches(typed, `${plain} ${term}`) : key === this.#chosen,
        ),
      ),
    );
  }

  /** @param {Question} question */
  #row({ key, plain, term }) {
    const row = html(
      "div",
      { role: "option", "data-chosen": key === this.#chosen, onclick: () => this.#choose(key) },
      html("span", {}, plain),
      html("small", {}, term),
    );
    return Object.assign(row, { id: `${LIST}-${key}` });
  }

  /** @param {number} place among those listed */
  #activate(place) {
    const rows = [...this.#list.querySelectorAll("[role=option]")];
    this.#active = (place + rows.length) % rows.length;
    for (const [at, row] of rows.entries()) row.ariaSelected = String(at === this.#active);
    setAttribute(this.#box, "aria-activedescendant", rows[this.#active]?.id);
    rows[this.#active]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} key */
  #choose(key) {
    this.#chosen = key;
    this.#close();
    this.#send(key);
  }

  #close() {
    const question = this.#offered.find(({ key }) => key === this.#chosen);
    if (this.#isOpen) this.#list.hidePopover();
    this.#box.value = question?.plain ?? "";
    this.#box.ariaExpanded = "false";
    this.#box.removeAttribute("aria-activedescendant");
    setText(this.#term, question?.term ?? "");
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (isComposing(event)) return;
    const { key } = event;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (!this.#isOpen && (key.length === 1 || key === "Backspace")) this.#box.select(); // so that typing starts afresh
    if (!step && key !== "Enter" && key !== "Escape") return;
    event.preventDefault();
    if (key === "Escape") this.#close();
    else if (!this.#isOpen) this.#open();
    else if (step) this.#activate(this.#active + step);
    else if (this.#listed.length) this.#choose(this.#listed[this.#active].key);
  }
}

/** @param {Component<{offered: Question[], chosen: string}, {chosen: string}>} component */
export function update({ data, parentElement, setTriggerValue }) {
  const picker = pickers.get(parentElement) ?? new Picker();
  if (!picker.element.isConnected) parentElement.append(picker.element);
  pickers.set(parentElement, picker);
  picker.update(data.offered, data.chosen, (key) => setTriggerValue("chosen", key));
  return () => picker.element.remove();
}
