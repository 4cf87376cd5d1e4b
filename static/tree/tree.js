// A read-only tree whose boxes can be chosen, by mouse, touch or keyboard. One that outgrows its frame scrolls.
import { asFile, copy, onPaper } from "../share/svg_files.js";
import { html, iconButton, svg } from "../widgets/dom.js";
import { download } from "../widgets/download.js";
import { downloadMenu } from "../widgets/download_menu.js";
import { FONT } from "./boxes.js";
import { draw, outline } from "./drawing.js";
import { layOut } from "./layout.js";

/** @import {Item, Layout, Measure} from "./boxes.js" */
/** @import {Room} from "./layout.js" */
/** @typedef {{items: Item[], shape: string, chosen: number | null, room: Room}} Data */
/** @typedef {Data & {onChoose: (place: number) => void}} Wanted */

const [BUTTON_ZOOM, MOST_ZOOM, LEAST_DRAG, SCROLL_BAR] = [1.6, 2.56, 4, 16];
const MOST_SCREENS = 1.5; // a tree that may turn may also grow this tall before it scrolls
/** @type {WeakMap<Element, Tree>} by the element that Streamlit gives us */
const trees = new WeakMap();

class Tree {
  #picture = svg("svg", { role: "group", "aria-label": "Tree. The arrow keys move from box to box." });
  #window = html("div", { class: "bb-tree-window" }, this.#picture);
  #tools = html(
    "div",
    { class: "bb-tree-tools", hidden: true },
    iconButton("+", "Zoom in", () => this.#zoomBy(BUTTON_ZOOM)),
    iconButton("−", "Zoom out", () => this.#zoomBy(1 / BUTTON_ZOOM)),
    "Scroll or drag to see the rest.",
  );
  #downloads = downloadMenu("Download this tree", {
    "SVG drawing": () => this.#save("svg"),
    "PNG picture": () => this.#save("png"),
  });
  #frame = html("div", { class: "bb-tree" }, this.#window, this.#tools, this.#downloads);
  #watcher = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
  #parent;
  #wanted;
  /** @type {(Layout & {scale: number}) | undefined} none until the frame has a width */
  #layout;
  /** @type {SVGElement[]} */
  #buttons = [];
  #zoom = 1;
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
    this.#watcher.observe(this.#frame);
    this.#picture.addEventListener("keydown", (event) => this.#press(event));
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
    this.#wanted = wanted;
    this.#fit();
    outline(this.#buttons, wanted.chosen);
  }

  /** @param {"svg" | "png"} format */
  async #save(format) {
    if (!this.#layout) return;
    const [{ width, height }, title] = [this.#layout, `${document.title.split(" · ")[0]} tree`];
    this.#picture.classList.add("is-on-paper");
    const parts = [...this.#picture.children].map((part) => copy(part, "title"));
    this.#picture.classList.remove("is-on-paper");
    const name = `${title}.${format}`;
    download(name, await asFile(await onPaper(title, { x: 0, y: 0, width, height }, parts), name));
  }

  leave() {
    trees.delete(this.#parent);
    this.#watcher.disconnect();
    this.#frame.remove();
  }

  /** The user's zoom and scrolling last until the tree or its frame changes. */
  #fit() {
    const [width, { items, room, chosen }] = [this.#frame.clientWidth, this.#wanted];
    const look = JSON.stringify([width, room, items]);
    if (!width || look === this.#fittedTo) return; // no width while it is folded away
    this.#fittedTo = look;
    const ruler = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
    ruler.font = `${FONT}px ${getComputedStyle(this.#frame).fontFamily}`;
    const layout = layOut(items, remembering(ruler), width - SCROLL_BAR, room);
    const [across, down] = [layout.width * layout.scale, Math.ceil(layout.height * layout.scale - 0.01)];
    const height = Math.max(room.height, room.mayTurn ? Math.min(down, MOST_SCREENS * innerHeight) : 0);
    this.#window.style.height = `${height}px`;
    this.#tools.hidden = across <= width && down <= height;
    [this.#layout, this.#buttons, this.#zoom] = [layout, draw(this.#picture, layout), 1];
    this.#resize(layout);
    outline(this.#buttons, chosen);
    const { x, y } = layout.branches[room.mayTurn ? 0 : (chosen ?? 0)].box;
    this.#window.scrollTo(x * layout.scale - width / 2, y * layout.scale - height / 2);
  }

  /** @param {Layout & {scale: number}} layout */
  #resize({ width, height, scale }) {
    this.#picture.style.width = `${width * scale * this.#zoom}px`;
    this.#picture.style.height = `${height * scale * this.#zoom}px`;
  }

  /**
   * Out as far as the whole tree. What is in the middle stays there.
   * @param {number} factor
   */
  #zoomBy(factor) {
    if (!this.#layout) return;
    const { offsetWidth: across, offsetHeight: down, scrollLeft, scrollTop } = this.#window;
    const whole = Math.min(across / this.#layout.width, down / this.#layout.height) / this.#layout.scale;
    const change = Math.max(whole, Math.min(MOST_ZOOM, this.#zoom * factor)) / this.#zoom;
    this.#zoom *= change;
    this.#resize(this.#layout);
    this.#window.scrollTo((scrollLeft + across / 2) * change - across / 2, (scrollTop + down / 2) * change - down / 2);
  }

  /** @param {PointerEvent} event */
  #move({ x, y, buttons, pointerId }) {
    if (!this.#drag || !buttons || this.#tools.hidden) return;
    const [across, down] = [this.#drag.x - x, this.#drag.y - y];
    if (!this.#drag.isMoving && Math.hypot(across, down) < LEAST_DRAG) return;
    this.#picture.setPointerCapture(pointerId);
    this.#drag = { x, y, isMoving: true };
    this.#window.scrollBy(across, down);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const place = placeOf(event.target);
    if (place === null || !this.#layout || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") this.#wanted.onChoose(place);
    else if (event.key.startsWith("Arrow")) this.#buttons[neighbour(this.#layout, place, event.key)].focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

/**
 * Each layout that is tried measures the same words.
 * @param {CanvasRenderingContext2D} ruler
 * @returns {Measure}
 */
function remembering(ruler) {
  const widths = new Map();
  return (text) => widths.get(text) ?? widths.set(text, ruler.measureText(text).width).get(text);
}

/** @param {EventTarget | null} target */
function placeOf(target) {
  const button = target instanceof Element ? target.closest("[data-place]") : null;
  return button && Number(button.getAttribute("data-place"));
}

/**
 * Towards the root is the parent, away from it the first child, and the other two ways are along the level.
 * @param {Layout} layout
 * @param {number} place
 * @param {string} key
 */
function neighbour({ branches, isSideways }, place, key) {
  const [toParent, toChild, back] = isSideways ? ["Left", "Right", "Up"] : ["Up", "Down", "Left"];
  const [direction, own] = [key.slice("Arrow".length), branches[place]];
  const axis = isSideways ? "y" : "x";
  if (direction === toParent) return own.item.parent ?? place;
  const level = branches.filter(({ depth }) => depth === own.depth).sort((a, b) => a.box[axis] - b.box[axis]);
  const next =
    direction === toChild
      ? branches.find(({ item }) => item.parent === place)
      : level[level.indexOf(own) + (direction === back ? -1 : 1)];
  return branches.indexOf(next ?? own);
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
  return () => tree.leave();
}
