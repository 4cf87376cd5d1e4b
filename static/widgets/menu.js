// One pop-up menu at a time, with a search box when the list is long.
import { swatch } from "./colours.js";
import { html, iconButton } from "./dom.js";
import { isComposing } from "./typing.js";

/** @import {Action} from "./action.js" */
/**
 * `side` is a second button.
 * @typedef {Action & {detail?: string, colour?: string, side?: Action & {symbol: string}}} MenuAction
 */
/** @typedef {MenuAction | Element | string | null} MenuItem a string is a heading, null a rule, an element a finished row */
/** @typedef {Element | [number, number]} Anchor the element to hang from, or a point on the screen */

export class Menu {
  #host;
  /** @type {HTMLElement | null} */
  #element = null;
  /** @type {Element | null} */
  #opener = null;
  /** @type {Anchor | null} while an item is being carried out, so that a menu which it opens takes its place */
  #parent = null;
  /** @type {Anchor} */
  #anchor = [0, 0];

  /** @param {Element} host */
  constructor(host) {
    this.#host = host;
    /** @param {Event} event */
    const closeIfOutside = ({ target }) => (target instanceof Node && this.#element?.contains(target)) || this.close();
    addEventListener("pointerdown", closeIfOutside, true);
  }

  /**
   * @param {MenuItem[]} items
   * @param {Anchor} [at]
   */
  open(items, at) {
    this.#show(at, null, this.#list(items));
  }

  /**
   * @param {string} prompt
   * @param {(text: string) => MenuItem[]} matching
   * @param {Anchor} [at]
   */
  search(prompt, matching, at, text = "") {
    const list = this.#list(matching(text));
    const box = html("input", {
      value: text,
      placeholder: prompt,
      "aria-label": prompt,
      oninput: ({ currentTarget }) =>
        list.replaceChildren(...matching(currentTarget.value).map((item) => this.#row(item))),
    });
    this.#show(at, box, list);
    box.select();
  }

  /**
   * Ask for a name.
   * @param {string} prompt
   * @param {(name: string) => MenuAction} offer what Enter will do with the one that is typed so far
   * @param {Anchor} [at]
   */
  ask(prompt, offer, at, name = "") {
    this.search(prompt, (text) => (text.trim() ? [offer(text.trim())] : ["Type a name, and press Enter."]), at, name);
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
   * @param {Anchor | undefined} wanted
   * @param {Element | null} box
   * @param {Element} list
   */
  #show(wanted, box, list) {
    const at = wanted ?? this.#parent ?? [innerWidth / 2 - 380, 120];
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
    this.#anchor = at;
    // A menu at the foot of the window opens upwards, clear of its button.
    const isUpwards = "top" in anchor && anchor.bottom + menu.offsetHeight + 12 > innerHeight;
    const top = isUpwards ? anchor.top - menu.offsetHeight - 4 : anchor.bottom + 4;
    menu.style.left = `${Math.max(8, Math.min(anchor.left, innerWidth - menu.offsetWidth - 8))}px`;
    menu.style.top = `${Math.max(56, Math.min(top, innerHeight - menu.offsetHeight - 8))}px`;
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
      this.#parent = this.#anchor;
      action.run();
      this.#parent = null;
    };
    const detail = item.detail ?? item.keys?.[0];
    const main = html(
      "button",
      {
        type: "button",
        role: item.isOn ? "menuitemcheckbox" : "menuitem",
        "aria-checked": item.isOn && String(item.isOn()),
        disabled: item.isEnabled?.() === false,
        onclick: choose(item),
      },
      html("span", { dir: "auto" }, item.colour !== undefined && swatch(item.colour), item.label),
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
