// The whole drawing in small, while part of it is out of view. A click or a drag on it moves the view.
import { isOn } from "../editor/preferences.js";
import { setColour } from "../widgets/colours.js";
import { setAttribute, svg } from "../widgets/dom.js";
import { touches } from "./points.js";

/** @import {Thing} from "./nesting.js" */
/** @import {Box} from "./points.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Viewport} from "./viewport.js" */

const FEWEST = 4; // boxes that are out of view; for fewer, it would hide more than it shows
const LEAST_HEIGHT = 260; // of the canvas, in pixels; likewise
const [MOST_FOLLOWED, PAUSE_MS] = [250, 120]; // with more nodes, the map follows only when the view pauses
const MARGIN = 0.05; // of the drawing's size

export class Minimap {
  #scene;
  #viewport;
  #boxes = svg("g");
  #window = svg("rect", { class: "bb-window" });
  #pause = 0;
  #isDue = false;
  #isStale = true;
  #isHeld = false;
  element = svg("svg", { class: "bb-minimap", role: "img", "aria-label": "Minimap", hidden: true });

  /**
   * @param {Pick<Scene, "addEventListener" | "element" | "things" | "bounds" | "picture">} scene
   * @param {Pick<Viewport, "addEventListener" | "inView" | "panBy" | "centre" | "scale">} viewport
   */
  constructor(scene, viewport) {
    this.#scene = scene;
    this.#viewport = viewport;
    this.element.append(this.#boxes, this.#window);
    viewport.addEventListener("change", () => this.#follow());
    new ResizeObserver(() => this.#drawSoon()).observe(scene.element);
    scene.addEventListener("change", () => {
      this.#isStale = true;
      this.#drawSoon();
    });
    this.element.addEventListener("pointerdown", (event) => {
      this.element.setPointerCapture(event.pointerId);
      this.#isHeld = true;
      this.#goTo(event);
    });
    this.element.addEventListener("pointermove", (event) => this.#isHeld && this.#goTo(event));
    this.element.addEventListener("lostpointercapture", () => {
      this.#isHeld = false;
    });
  }

  /** @param {PointerEvent} event */
  #goTo({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    const [[atX, atY], { scale }] = [this.#viewport.centre(), this.#viewport];
    this.#viewport.panBy((atX - x) * scale, (atY - y) * scale);
  }

  /** Any change to the map makes the browser go through the whole drawing again, so for a large one it waits. */
  #follow() {
    clearTimeout(this.#pause);
    if ((this.#scene.picture?.nesting.nodes.size ?? 0) <= MOST_FOLLOWED) this.#drawSoon();
    else this.#pause = setTimeout(() => this.#drawSoon(), PAUSE_MS);
  }

  #drawSoon() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  #draw() {
    const [things, bounds] = [this.#scene.things(true), this.#scene.bounds()];
    const { inView } = this.#viewport;
    const unseen = things.filter(({ box }) => !touches(box, inView));
    const height = (inView.bottom - inView.top) * this.#viewport.scale;
    const isNeeded = isOn("minimap") && height >= LEAST_HEIGHT && (this.#isHeld || unseen.length >= FEWEST);
    setAttribute(this.element, "hidden", !isNeeded);
    if (!isNeeded || !bounds) return;
    const { left, top, right, bottom } = inView;
    for (const [name, value] of Object.entries({ x: left, y: top, width: right - left, height: bottom - top })) {
      setAttribute(this.#window, name, value);
    }
    if (!this.#isStale) return;
    this.#isStale = false;
    const [across, down] = [bounds.right - bounds.left, bounds.bottom - bounds.top];
    const corner = [bounds.left - MARGIN * across, bounds.top - MARGIN * down];
    setAttribute(this.element, "viewBox", [...corner, across * (1 + 2 * MARGIN), down * (1 + 2 * MARGIN)].join(" "));
    const paths = [...Map.groupBy(things, ({ thing }) => JSON.stringify(this.#lookOf(thing)))].map(([look, alike]) => {
      const [kind, colour] = JSON.parse(look);
      const path = svg("path", { "data-kind": kind, d: alike.map(({ box }) => outline(box)).join("") });
      setColour(path, colour);
      return path;
    });
    this.#boxes.replaceChildren(...paths);
  }

  /** @param {Thing} thing */
  #lookOf([kind, name]) {
    const { nesting, colours, levels } = this.#scene.picture ?? {};
    if (kind !== "nodes") return [kind, kind === "groups" && nesting?.groups.get(name)?.colour];
    return [levels?.has(name) ? "changed" : kind, colours?.get(nesting?.nodes.get(name)?.colourSet ?? "")];
  }
}

/** @param {Box} box */
const outline = ({ x, y, halfWidth, halfHeight }) =>
  `M${x - halfWidth} ${y - halfHeight}h${2 * halfWidth}v${2 * halfHeight}h${-2 * halfWidth}z`;
