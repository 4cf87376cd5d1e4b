// One pop-up menu at a time, with a search box when the list is long.
import { html, iconButton } from "./dom.js";
import { isComposing } from "./typing.js";

/** @import {Action} from "./action.js" */
/** @typedef {Action & {detail?: string, side?: Action & {symbol: string}}} MenuAction `side` is a second button */
/** @typedef {MenuAction | Element | string | null} MenuItem a string is a heading, null a rule, an element a finished row */
/** @typedef {Element | [number, number]} Anchor the element to hang from, or a point on the screen */

export class Menu {
  #host;
  /** @type {HTMLElement | null} */
  #element = null;
  /** @type {Element | null} */
  #opener = null;

  /** @param {Element} host */
  constructor(host) {
    this.#host = host;
    /** @param {Event} event */
    const closeIfOutside = ({ target }) => (target instanceof Node && this.#element?.contains(target)) || this.close();
    addEventListener("pointerdown", closeIfOutside, true);
  }

  /**
   * @param {MenuItem[]} items
   * @param {Anchor} at
   */
  open(items, at) {
    this.#show(at, null, this.#list(items));
  }

  /**
   * @param {string} prompt
   * @param {(text: string) => MenuItem[]} matching
   * @param {Anchor} at
   */
  search(prompt, matching, at) {
    const list = this.#list(matching(""));
    const box = html("input", {
      placeholder: prompt,
      "aria-label": prompt,
      oninput: ({ currentTarget }) =>
        list.replaceChildren(...matching(currentTarget.value).map((item) => this.#row(item))),
    });
    this.#show(at, box, list);
  }

  close() {
    const [menu, opener] = [this.#element, this.#opener];
    this.#element = null;
    if (menu?.contains(document.activeElement) && (opener instanceof HTMLElement || opener instanceof SVGElement)) {
      opener.focus({ preventScroll: true });
    }
    menu?.remove();
  }

  /**
   * @param {Anchor} at
   * @param {Element | null} box
   * @param {Element} list
   */
  #show(at, box, list) {
    this.close();
    this.#opener = document.activeElement;
    const menu = html(
      "div",
      { class: "bb-menu", onkeydown: (event) => this.#key(event), oncontextmenu: (event) => event.preventDefault() },
      box,
      list,
    );
    this.#host.append(menu);
    this.#element = menu;

    const anchor = at instanceof Element ? at.getBoundingClientRect() : { left: at[0], bottom: at[1] - 4 };
    menu.style.left = `${Math.max(8, Math.min(anchor.left, innerWidth - menu.offsetWidth - 8))}px`;
    menu.style.top = `${Math.max(56, Math.min(anchor.bottom + 4, innerHeight - menu.offsetHeight - 8))}px`;
    stopsOf(menu)[0]?.focus();
  }

  /** @param {MenuItem[]} items */
  #list(items) {
    const rows = items.map((item) => this.#row(item));
    return html("div", { role: "menu" }, rows);
  }

  /** @param {MenuItem} item */
  #row(item) {
    if (item === null) return html("hr");
    if (item instanceof Element) return item;
    if (typeof item === "string") return html("div", { class: "bb-menu-heading" }, item);
    /** @param {Action} action */
    const choose = (action) => () => {
      this.close();
      action.run();
    };
    const detail = item.detail ?? item.keys?.[0];
    const main = html(
      "button",
      { type: "button", role: "menuitem", disabled: item.isEnabled?.() === false, onclick: choose(item) },
      html("span", { dir: "auto" }, item.label),
      detail && html("small", { "aria-hidden": "true" }, detail),
    );
    const side = item.side && iconButton(item.side.symbol, item.side.label, choose(item.side), { role: "menuitem" });
    return html("div", { class: "bb-menu-row" }, main, side);
  }

  /** @param {KeyboardEvent & {currentTarget: Element}} event */
  #key(event) {
    event.stopPropagation();
    if (isComposing(event)) return;
    const { key, target } = event;
    const stops = stopsOf(event.currentTarget);
    // Typing goes on in the search box after a look through the results.
    if (stops[0] instanceof HTMLInputElement && /^(\S|Backspace)$/u.test(key)) stops[0].focus();
    const step = { ArrowDown: 1, ArrowUp: -1, Tab: event.shiftKey ? -1 : 1 }[key];
    if (step && target instanceof HTMLElement) stops.at((stops.indexOf(target) + step) % stops.length)?.focus();
    else if (key === "Escape") this.close();
    else if (key === "Enter" && target instanceof HTMLInputElement) stops[1]?.click();
    else return;
    event.preventDefault();
  }
}

/** @param {Element} menu */
const stopsOf = (menu) =>
  [...menu.querySelectorAll("input, button:enabled")].filter((stop) => stop instanceof HTMLElement);
