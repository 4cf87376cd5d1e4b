// What a drag on the canvas does: it draws an arc, moves nodes, selects an area or pans.
import { pointOf } from "./points.js";

/** @import {GraphEdits} from "../editor/graph_edits.js" */
/** @import {Role} from "../editor/role.js" */
/** @import {Selection} from "../editor/selection.js" */
/** @import {Bounds, Point} from "./points.js" */
/** @import {Scene, Target} from "./scene.js" */
/** @import {Viewport} from "./viewport.js" */
/** @typedef {{move: (onScreen: Point) => void, end?: (onScreen: Point) => void}} Drag */

export class Drags {
  isSelectingArea = false;
  #scene;
  #viewport;
  #selection;
  #role;
  #edits;
  #redraw;

  /**
   * @param {Pick<Scene, "targetAt" | "drag" | "sketchArc" | "sketchArea" | "clearSketch" | "nodesTouching">} scene
   * @param {Pick<Viewport, "toWorld" | "panBy" | "scale">} viewport
   * @param {Selection} selection
   * @param {Role} role
   * @param {Pick<GraphEdits, "addArc" | "shifted" | "moveSelection">} edits
   * @param {() => void} redraw
   */
  constructor(scene, viewport, selection, role, edits, redraw) {
    this.#scene = scene;
    this.#viewport = viewport;
    this.#selection = selection;
    this.#role = role;
    this.#edits = edits;
    this.#redraw = redraw;
  }

  toggleArea() {
    this.isSelectingArea = !this.isSelectingArea;
    this.#redraw();
  }

  /**
   * @param {PointerEvent} press
   * @param {Target} target
   * @returns {Drag}
   */
  begin(press, { node, isHandle }) {
    const start = this.#viewport.toWorld(pointOf(press));
    if (node !== undefined && isHandle) return this.#drawArc(node);
    if (node !== undefined && !this.#role.isLocked) return this.#moveNodes(node, start, press.shiftKey);
    if (press.button === 0 && (press.shiftKey || this.isSelectingArea)) return this.#selectArea(start, press.shiftKey);
    return this.#pan(start);
  }

  /** Take away whatever a drag was showing. */
  clear() {
    this.#scene.clearSketch();
    this.#scene.drag();
    queueMicrotask(this.#redraw);
  }

  /** @type {(parent: string) => Drag} */
  #drawArc(parent) {
    /** @param {Point} point */
    const childAt = (point) => {
      const { node } = this.#scene.targetAt(point);
      return node === parent ? undefined : node;
    };
    return {
      move: (point) => this.#scene.sketchArc(parent, this.#viewport.toWorld(point), childAt(point)),
      end: (point) => {
        const child = childAt(point);
        if (child !== undefined) this.#edits.addArc(parent, child);
      },
    };
  }

  /** @type {(node: string, start: Point, isAdding: boolean) => Drag} */
  #moveNodes(node, start, isAdding) {
    const selection = this.#selection;
    if (!selection.nodes.has(node)) selection.set([node, ...(isAdding ? selection.nodes : [])]);
    return {
      move: (point) => this.#scene.drag(this.#edits.shifted(this.#travelled(start, point))),
      end: (point) => this.#edits.moveSelection(this.#travelled(start, point)),
    };
  }

  /** @type {(start: Point, isAdding: boolean) => Drag} */
  #selectArea([startX, startY], isAdding) {
    /** @type {(point: Point) => Bounds} */
    const area = (point) => {
      const [x, y] = this.#viewport.toWorld(point);
      return {
        left: Math.min(x, startX),
        right: Math.max(x, startX),
        top: Math.min(y, startY),
        bottom: Math.max(y, startY),
      };
    };
    return {
      move: (point) => this.#scene.sketchArea(area(point)),
      end: (point) => {
        this.isSelectingArea = false;
        this.#selection.set([...(isAdding ? this.#selection.nodes : []), ...this.#scene.nodesTouching(area(point))]);
      },
    };
  }

  /** @type {(start: Point) => Drag} */
  #pan(start) {
    return {
      move: (point) => {
        const [dx, dy] = this.#travelled(start, point);
        this.#viewport.panBy(dx * this.#viewport.scale, dy * this.#viewport.scale);
      },
    };
  }

  /** @type {(startInWorld: Point, onScreen: Point) => Point} */
  #travelled([startX, startY], onScreen) {
    const [x, y] = this.#viewport.toWorld(onScreen);
    return [x - startX, y - startY];
  }
}
