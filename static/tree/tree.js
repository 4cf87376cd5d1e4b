// A read-only tree whose boxes can be chosen, by mouse, touch or keyboard. A crowded one zooms.
import { html, iconButton, svg } from "../widgets/dom.js";
import { Drawing } from "./drawing.js";
import { FONT, layOut } from "./layout.js";
import { View } from "./view.js";

/** @import {Box, Item, Layout} from "./layout.js" */
/** @typedef {{items: Item[], shape: string, chosen: number | null, height: number, enlargement: number}} Data */
/** @typedef {Data & {onChoose: (place: number) => void}} Wanted */

const [BUTTON_ZOOM, WHEEL_PIXELS, LEAST_DRAG] = [1.6, 400, 4];
/** @type {WeakMap<Element, Tree>} by the element that Streamlit gives us */
const trees = new WeakMap();

class Tree {
  #picture = svg("svg", { role: "group", "aria-label": "Tree. The arrow keys move from box to box." });
  #tools = html(
    "div",
    { class: "bb-tree-tools", hidden: true },
    iconButton("+", "Zoom in", () => this.#zoomBy(BUTTON_ZOOM)),
    iconButton("−", "Zoom out", () => this.#zoomBy(1 / BUTTON_ZOOM)),
    "Scroll over the tree to zoom, and drag to move it.",
  );
  #frame = html("div", { class: "bb-tree" }, this.#picture, this.#tools);
  #watcher = new ResizeObserver(() => this.#fit());
  #parent;
  #wanted;
  #tree;
  #drawing;
  /** @type {View | undefined} none until the frame has a width */
  #view;
  #fittedTo = "";
  /** @type {{x: number, y: number, isMoving: boolean} | undefined} where the pointer was last, while it is down */
  #drag;

  /**
   * @param {Element} parent
   * @param {Wanted} wanted
   */
  constructor(parent, wanted) {
    parent.append(this.#frame);
    this.#parent = parent;
    this.#wanted = wanted;
    this.#tree = this.#laidOut(wanted.items);
    this.#drawing = new Drawing(this.#picture, this.#tree.boxes);
    this.#watcher.observe(this.#frame);
    this.#picture.addEventListener("keydown", (event) => this.#press(event));
    this.#picture.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    this.#picture.addEventListener("pointerdown", ({ x, y }) => {
      this.#drag = { x, y, isMoving: false };
    });
    this.#picture.addEventListener("pointermove", (event) => this.#move(event));
    this.#picture.addEventListener("click", ({ target }) => {
      const place = placeOf(target);
      if (place !== null && !this.#drag?.isMoving) this.#wanted.onChoose(place);
      this.#drag = undefined;
    });
  }

  /** @param {Wanted} wanted */
  show(wanted) {
    if (JSON.stringify(wanted.items) !== JSON.stringify(this.#wanted.items)) {
      this.#tree = this.#laidOut(wanted.items);
      this.#drawing = new Drawing(this.#picture, this.#tree.boxes);
      this.#fittedTo = "";
    }
    this.#wanted = wanted;
    this.#frame.style.height = `${wanted.height}px`;
    this.#drawing.choose(wanted.chosen);
    this.#fit();
  }

  /**
   * A late farewell from an earlier update must not take away a later one's tree.
   * @param {Wanted} wanted
   */
  leave(wanted) {
    if (wanted !== this.#wanted) return;
    trees.delete(this.#parent);
    this.#watcher.disconnect();
    this.#frame.remove();
  }

  /**
   * @param {Item[]} items
   * @returns {Layout}
   */
  #laidOut(items) {
    const ruler = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
    ruler.font = `${FONT}px ${getComputedStyle(this.#frame).fontFamily}`;
    return layOut(items, (text) => ruler.measureText(text).width);
  }

  /** The user's zoom lasts until the tree or its frame changes. */
  #fit() {
    const [width, { height, enlargement }] = [this.#frame.clientWidth, this.#wanted];
    if (!width || this.#fittedTo === `${width} ${height}`) return; // no width while it is folded away
    this.#fittedTo = `${width} ${height}`;
    this.#view = new View(this.#tree, [width, height], enlargement);
    this.#tools.hidden = !this.#view.isCrowded;
    if (this.#view.isCrowded)
      this.#view = new View(this.#tree, [width, height - this.#tools.offsetHeight], enlargement);
    this.#drawing.place(this.#view);
  }

  /** @param {(view: View) => void} change */
  #look(change) {
    if (!this.#view?.isCrowded) return;
    change(this.#view);
    this.#drawing.place(this.#view);
  }

  /**
   * @param {number} factor
   * @param {number[]} [around]
   */
  #zoomBy(factor, around) {
    this.#look((view) => view.zoomBy(factor, around));
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    if (!this.#view?.isCrowded) return;
    event.preventDefault();
    const { left, top } = this.#picture.getBoundingClientRect();
    this.#zoomBy(Math.exp(-event.deltaY / WHEEL_PIXELS), [event.x - left, event.y - top]);
  }

  /** @param {PointerEvent} event */
  #move({ x, y, buttons, pointerId }) {
    if (!this.#drag || !buttons || !this.#view?.isCrowded) return;
    const shift = [x - this.#drag.x, y - this.#drag.y];
    if (!this.#drag.isMoving && Math.hypot(...shift) < LEAST_DRAG) return;
    this.#picture.setPointerCapture(pointerId);
    this.#drag = { x, y, isMoving: true };
    this.#look((view) => view.panBy(shift));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const place = placeOf(event.target);
    if (place === null || event.altKey || event.ctrlKey || event.metaKey) return;
    const { boxes } = this.#tree;
    if (event.key === "Enter" || event.key === " ") this.#wanted.onChoose(place);
    else if (event.key.startsWith("Arrow")) {
      const next = neighbour(boxes, place, event.key) ?? boxes[place];
      this.#look((view) => view.reveal(next));
      this.#drawing.buttons[boxes.indexOf(next)].focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

/** @param {EventTarget | null} target */
function placeOf(target) {
  const button = target instanceof Element ? target.closest("[data-place]") : null;
  return button && Number(button.getAttribute("data-place"));
}

/**
 * Up is the parent, down the first child, and left and right are along the level.
 * @param {Box[]} boxes
 * @param {number} place
 * @param {string} key
 */
function neighbour(boxes, place, key) {
  const box = boxes[place];
  if (key === "ArrowUp") return boxes[box.parent ?? place];
  if (key === "ArrowDown") return boxes.find(({ parent }) => parent === place);
  const level = boxes.filter(({ depth }) => depth === box.depth).sort((a, b) => a.x - b.x);
  return level[level.indexOf(box) + (key === "ArrowLeft" ? -1 : 1)];
}

/**
 * Streamlit calls this with each new tree or choice, and when the theme changes.
 * @param {{data: Data, parentElement: Element, setStateValue: (name: "clicked", value: string) => void}} component
 */
export async function update({ data, parentElement, setStateValue }) {
  await document.fonts.ready; // the boxes are cut to their text
  /** @type {Wanted} */
  const wanted = { ...data, onChoose: (place) => setStateValue("clicked", `${data.shape}-${place}`) };
  const tree = trees.get(parentElement) ?? new Tree(parentElement, wanted);
  trees.set(parentElement, tree);
  tree.show(wanted);
  return () => tree.leave(wanted);
}
