// The drawing: keeps one element per node and arc, and touches only those that changed.
import { isPlaced } from "../editor/expected_nodes.js";
import { arcKey } from "../editor/selection.js";
import { html, setAttribute, svg } from "../widgets/dom.js";
import { arcShape } from "./arc_geometry.js";
import { NodeView } from "./node_view.js";
import { tellApart } from "./titles.js";

/** @import {Nodes, PlacedNode} from "../editor/expected_nodes.js" */
/** @import {Selection} from "../editor/selection.js" */
/** @import {Highlights, NodeStyle} from "../protocol/types.js" */
/** @import {Bounds, Box, Point} from "./points.js" */
/**
 * What an element belongs to. The background has none of these.
 * @typedef {{node?: string, state?: string, arc?: string, isHandle?: boolean}} Target
 */
/**
 * @typedef {{element: SVGElement, paths: SVGElement[], parent: string, child: string, number: number}
 *   & {from?: Box, to?: Box}} Arc
 */

const LARGE = 100; // nodes; beyond this arcs stay straight, and what is off the screen is not drawn in full
const MOST_DETAILED = 250; // nodes; with more on screen their insides are too small to read, and slow to draw

export class Scene {
  /** @type {Map<string, NodeView>} */
  #views = new Map();
  /** @type {Map<string, Arc>} */
  #arcs = new Map();
  #nodeLayer = svg("g");
  #arcLayer = svg("g");
  #sketch = svg("g", { class: "bb-sketch" });
  /** @type {Map<string, Point>} where nodes are while the pointer holds them */
  #dragged = new Map();
  /** @type {Element | undefined} */
  #arcEnd;
  /** @type {Bounds | null} */
  #inSight = null;
  world = svg("g", {}, this.#arcLayer, this.#nodeLayer, this.#sketch);
  sheet = html("div", { class: "bb-sheet" }, svg("svg", { role: "presentation" }, this.world));
  element = html("div", { class: "bb-canvas", role: "application", "aria-label": "Network", tabindex: 0 }, this.sheet);

  /** @param {string} name */
  box(name) {
    return this.#views.get(name)?.box;
  }

  /** @param {string} name */
  #hasFocus(name) {
    return this.#views.get(name)?.element.contains(document.activeElement) ?? false;
  }

  /**
   * Put the keyboard's focus on a node, or else on the canvas.
   * @param {string | null} name
   */
  focus(name) {
    const view = name === null ? undefined : this.#views.get(name);
    (view ?? this).element.focus({ preventScroll: true });
  }

  /**
   * @param {EventTarget | null} element
   * @returns {Target}
   */
  targetOf(element) {
    if (!(element instanceof Element)) return {};
    /** @param {string} name */
    const data = (name) => element.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;
    return { node: data("node"), state: data("state"), arc: data("arc"), isHandle: data("handle") !== undefined };
  }

  /** @param {Point} point on the screen */
  targetAt(point) {
    return this.targetOf(document.elementFromPoint(...point));
  }

  /**
   * The rectangle around these nodes, or null if none is drawn.
   * @param {Iterable<string>} names
   * @returns {Bounds | null}
   */
  bounds(names = this.#views.keys()) {
    const boxes = [...names].map((name) => this.box(name)).filter((box) => box !== undefined);
    if (boxes.length === 0) return null;
    return {
      left: Math.min(...boxes.map((box) => box.x - box.halfWidth)),
      right: Math.max(...boxes.map((box) => box.x + box.halfWidth)),
      top: Math.min(...boxes.map((box) => box.y - box.halfHeight)),
      bottom: Math.max(...boxes.map((box) => box.y + box.halfHeight)),
    };
  }

  /** The rectangle around everything, bent arcs included. */
  extent() {
    const nodes = this.bounds();
    if (!nodes || this.#arcs.size === 0) return nodes;
    const { x, y, width, height } = this.#arcLayer.getBBox();
    return {
      left: Math.min(nodes.left, x),
      right: Math.max(nodes.right, x + width),
      top: Math.min(nodes.top, y),
      bottom: Math.max(nodes.bottom, y + height),
    };
  }

  /** @param {Bounds} area */
  nodesTouching({ left, right, top, bottom }) {
    /** @param {Box} box */
    const touches = ({ x, y, halfWidth, halfHeight }) =>
      x + halfWidth > left && x - halfWidth < right && y + halfHeight > top && y - halfHeight < bottom;
    return [...this.#views].filter(([, view]) => touches(view.box)).map(([name]) => name);
  }

  /**
   * @param {Nodes} nodes
   * @param {NodeStyle} style
   * @param {Pick<Selection, "nodes" | "arcs">} selection
   * @param {boolean} hasFindings
   */
  render(nodes, style, selection, hasFindings) {
    this.#sizeText(style);
    let [hasMoved, hasNewViews] = [false, false];
    for (const [name, view] of this.#views) {
      if (nodes.get(name)?.position) continue;
      if (this.#hasFocus(name)) this.focus(null);
      view.element.remove();
      this.#views.delete(name);
      hasMoved = true;
    }
    for (const [name, node] of nodes) {
      if (!isPlaced(node)) continue;
      const old = this.#views.get(name);
      const view = this.#viewFor(node, style);
      hasNewViews ||= view !== old;
      const box = view.box;
      const position = this.#dragged.get(name) ?? node.position;
      const isSelected = selection.nodes.has(name);
      // Keys act on the node that has the focus, so one that is let go of must not keep it.
      if (view.node.isSelected && !isSelected && this.#hasFocus(name)) this.focus(null);
      view.update({ ...node, position, isSelected, hasFindings });
      hasMoved ||= view.box !== box;
    }
    if (hasNewViews) {
      const views = [...this.#views.values()];
      tellApart(views.map((view) => view.title));
      tellApart(views.map((view) => view.farTitle));
    }
    this.#renderArcs(selection.arcs, hasMoved);
    if (hasMoved) this.detail();
  }

  /**
   * Draw in full only the nodes that touch this rectangle; or all of them, for `null`.
   * @param {Bounds | null} area
   */
  detail(area = this.#inSight) {
    this.#inSight = area ?? this.#inSight;
    const isChoosy = area !== null && this.#views.size > LARGE;
    const inSight = isChoosy ? this.nodesTouching(area) : [];
    const detailed = new Set(inSight.length > MOST_DETAILED ? [] : inSight);
    for (const [name, view] of this.#views) view.setPlain(isChoosy && !detailed.has(name));
  }

  /**
   * The style sheets take their sizes of text from here.
   * @param {NodeStyle} style
   */
  #sizeText({ normal, large }) {
    const sizes = {
      text: normal.fontSize,
      title: normal.titleSize,
      "large-text": large.fontSize,
      "large-title": large.titleSize,
    };
    for (const [name, size] of Object.entries(sizes)) this.element.style.setProperty(`--${name}-size`, `${size}px`);
  }

  /**
   * @param {PlacedNode} node
   * @param {NodeStyle} style
   */
  #viewFor(node, style) {
    const old = this.#views.get(node.name);
    if (old?.suits(node)) return old;
    const view = new NodeView(node, node.isLarge ? style.large : style.normal);
    const focused = this.#hasFocus(node.name) && this.targetOf(document.activeElement);
    if (old) old.element.replaceWith(view.element);
    else this.#nodeLayer.append(view.element);
    this.#views.set(node.name, view);
    if (focused) view.partFor(focused.state).focus({ preventScroll: true });
    return view;
  }

  /**
   * @param {Set<string>} selected
   * @param {boolean} hasMoved
   */
  #renderArcs(selected, hasMoved) {
    const stale = new Set(this.#arcs.keys());
    const obstacles = this.#obstacles();
    for (const [child, view] of this.#views) {
      for (const parent of view.node.parents) {
        if (!this.#views.has(parent)) continue;
        const key = arcKey(parent, child);
        stale.delete(key);
        const arc = this.#arcs.get(key) ?? this.#addArc(key, parent, child);
        const isCurrent = arc.from === this.box(parent) && arc.to === view.box && !(hasMoved && obstacles.length);
        if (!isCurrent) this.#shape(arc, obstacles);
        setAttribute(arc.element, "data-selected", selected.has(key));
      }
    }
    for (const key of stale) {
      this.#arcs.get(key)?.element.remove();
      this.#arcs.delete(key);
    }
  }

  /**
   * Mark what the page or the inspector is talking about.
   * @param {Highlights | null} highlights
   */
  highlight(highlights) {
    const [tags, chosen] = [new Map(highlights?.nodes), Map.groupBy(highlights?.states ?? [], ([node]) => node)];
    const tones = new Map(highlights?.arcs.map(([parent, child, tone]) => [arcKey(parent, child), tone]));
    for (const [name, view] of this.#views) {
      view.highlight(tags.get(name), chosen.get(name)?.map(([, state]) => state) ?? []);
    }
    for (const [key, arc] of this.#arcs) {
      const isCut = this.#views.get(arc.child)?.node.belief?.reach === "set";
      setAttribute(arc.element, "data-tone", isCut ? "cut" : tones.get(key));
    }
  }

  #obstacles() {
    return this.#views.size > LARGE ? [] : [...this.#views.values()].map((view) => view.box);
  }

  /**
   * @param {string} key
   * @param {string} parent
   * @param {string} child
   * @returns {Arc}
   */
  #addArc(key, parent, child) {
    const paths = ["bb-hit", "bb-line", "bb-head"].map((name) => svg("path", { class: name }));
    const element = svg("g", { class: "bb-arc", "data-arc": key }, svg("title", {}, `${parent} → ${child}`), paths);
    const arc = { element, paths, parent, child, number: this.#arcs.size };
    this.#arcLayer.append(element);
    this.#arcs.set(key, arc);
    return arc;
  }

  /**
   * @param {Arc} arc
   * @param {Box[]} obstacles
   */
  #shape(arc, obstacles) {
    [arc.from, arc.to] = [this.box(arc.parent), this.box(arc.child)];
    if (!arc.from || !arc.to) return;
    const { line, head } = arcShape(arc.from, arc.to, obstacles, arc.number);
    for (const [place, data] of [line, line, head].entries()) setAttribute(arc.paths[place], "d", data);
  }

  /**
   * Hold nodes at these positions, whatever the server says meanwhile, until called with none.
   * @param {Map<string, Point>} positions
   */
  drag(positions = new Map()) {
    this.#dragged = positions;
    for (const [name, position] of positions) {
      const view = this.#views.get(name);
      view?.update({ ...view.node, position });
    }
    const obstacles = this.#obstacles();
    for (const arc of this.#arcs.values()) {
      if (positions.has(arc.parent) || positions.has(arc.child)) this.#shape(arc, obstacles);
    }
  }

  /**
   * An arc that is being dragged out: to `child`, or else to a point in the world.
   * @param {string} parent
   * @param {Point} point
   * @param {string | undefined} child
   */
  sketchArc(parent, [x, y], child) {
    const [from, end] = [this.box(parent), child === undefined ? undefined : this.#views.get(child)];
    if (!from) return;
    const { line, head } = arcShape(from, end?.box ?? { x, y, halfWidth: 0, halfHeight: 0 });
    this.clearSketch();
    this.#sketch.append(svg("path", { class: "bb-line", d: line }), svg("path", { class: "bb-head", d: head }));
    this.#arcEnd = end?.element;
    this.#arcEnd?.classList.add("is-target");
  }

  /** @param {Bounds} area */
  sketchArea({ left, right, top, bottom }) {
    this.#sketch.replaceChildren(svg("rect", { x: left, y: top, width: right - left, height: bottom - top }));
  }

  clearSketch() {
    this.#sketch.replaceChildren();
    this.#arcEnd?.classList.remove("is-target");
  }
}
