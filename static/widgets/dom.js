// Building and patching elements. Text only ever goes in as text nodes, never as markup.
import { awaited, dirty, isField } from "./typing.js";

/** @typedef {Node | string | false | null | undefined | Content[]} Content */
/** @typedef {string | number | boolean | null | undefined} AttributeValue */
/**
 * @typedef {"autocomplete" | "checked" | "class" | "colspan" | "dir" | "disabled" | "download" | "hidden" | "href"
 *   | "placeholder" | "readonly" | "rel" | "role" | "scope" | "size" | "style" | "tabindex" | "title" | "type"
 *   | `aria-${string}` | `data-${string}`} AttributeName
 */
/**
 * A handler must not return `false`, which the browser takes to cancel the event.
 * @template Target
 * @typedef {{
 *   [Name in keyof HTMLElementEventMap as `on${Name}`]?:
 *     (event: HTMLElementEventMap[Name] & {currentTarget: Target}) => void
 * }} Handlers
 */
/**
 * `key` tells an element from its siblings, for `patch`.
 * @template Target
 * @typedef {{[Name in AttributeName]?: AttributeValue} & {key?: string | number, value?: string} & Handlers<Target>}
 *   Attributes
 */

/** @type {WeakMap<Node, string>} */
const keys = new WeakMap();
/** @type {WeakMap<Node, Record<string, unknown>>} */
const handlers = new WeakMap();

/**
 * @param {Content} content
 * @param {(Node | string)[]} items
 */
function flattened(content, items = []) {
  if (Array.isArray(content)) for (const part of content) flattened(part, items);
  else if (content) items.push(content);
  return items;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes<HTMLElementTagNameMap[Tag]>} attributes
 * @param {Content[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...flattened(children));
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "key") keys.set(element, String(value));
    else if (name === "value") Object.assign(element, { value });
    else if (typeof value !== "function") setAttribute(element, name, value);
    else handlers.set(element, { ...handlers.get(element), [name]: value });
  }
  Object.assign(element, handlers.get(element));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, AttributeValue>} attributes
 * @param {Content[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...flattened(children));
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  return element;
}

/**
 * Set an attribute only if it differs. `false`, `null` and `undefined` remove it.
 * @param {Element} element
 * @param {string} name
 * @param {AttributeValue} value
 */
export function setAttribute(element, name, value) {
  if (value === false || value == null) return element.removeAttribute(name);
  const text = value === true ? "" : String(value);
  if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}

/**
 * @param {Node} element
 * @param {string} text
 */
export function setText(element, text) {
  const holder = element.firstChild ?? element; // a new text node would make the browser restyle
  if (holder.textContent !== text) holder.textContent = text;
}

/** @param {(string | false | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * @param {Content} label
 * @param {Handlers<HTMLButtonElement>["onclick"]} onclick
 * @param {Attributes<HTMLButtonElement>} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/**
 * A small button that shows a symbol, and says `label` to tooltips and screen readers.
 * @param {Content} symbol
 * @param {string} label
 * @param {Handlers<HTMLButtonElement>["onclick"]} onclick
 * @param {Attributes<HTMLButtonElement>} attributes
 */
export const iconButton = (symbol, label, onclick, attributes = {}) =>
  button(symbol, onclick, { class: "bb-icon", title: label, "aria-label": label, ...attributes });

/**
 * Make `parent` hold `children`, reusing the elements that it has, so that focus, scroll and a click in progress survive.
 * What the user is typing is never overwritten; nor is what they have entered, until `isSettled`.
 * @param {Element} parent
 * @param {Content} children
 */
export function patch(parent, children, isSettled = true) {
  const wanted = flattened(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const alike = spare.get(identity(node));
    if (alike) alike.push(node);
    else spare.set(identity(node), [node]);
  }
  const matches = wanted.map((next) => spare.get(identity(next))?.shift());
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((next, place) => {
    const node = matches[place] ?? next;
    if (node !== next) update(node, next, isSettled);
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}

/** @param {Node} node */
const identity = (node) => `${node.nodeName} ${keys.get(node) ?? ""}`;

/**
 * @param {Node} node
 * @param {Node} next
 * @param {boolean} isSettled
 */
function update(node, next, isSettled) {
  if (!(node instanceof Element && next instanceof Element)) return setText(node, next.textContent ?? "");
  for (const name of new Set([...node.getAttributeNames(), ...next.getAttributeNames()])) {
    setAttribute(node, name, next.getAttribute(name));
  }
  takeHandlers(node, next);
  const value = isField(next) ? next.value : ""; // a list forgets its choice once its options have moved
  patch(node, [...next.childNodes], isSettled);
  if (node instanceof HTMLInputElement && node.type === "checkbox" && isSettled) {
    node.checked = next.hasAttribute("checked");
  }
  if (!isField(node) || dirty.has(node) || (awaited.has(node) && !isSettled)) return;
  awaited.delete(node);
  if (node.value === value) return;
  node.value = value;
  if (node === document.activeElement && node instanceof HTMLInputElement) node.select();
}

/**
 * @param {Element} node
 * @param {Element} next
 */
function takeHandlers(node, next) {
  const [old, fresh] = [handlers.get(node), handlers.get(next)];
  if (!old && !fresh) return;
  for (const name of Object.keys({ ...old, ...fresh })) Reflect.set(node, name, fresh?.[name] ?? null);
  handlers.set(node, fresh ?? {});
}
