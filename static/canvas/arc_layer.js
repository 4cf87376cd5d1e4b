// The arcs of the drawing. Those between the same two boxes, as at a collapsed group's card, are drawn as one.
import { arcKey } from "../editor/selection.js";
import { setAttribute, setText, svg } from "../widgets/dom.js";
import { counted } from "../widgets/phrases.js";
import { arcShape, turnInWorld } from "./arc_geometry.js";

/** @import {Highlights} from "../protocol/types.js" */
/** @import {Nesting, Thing} from "./nesting.js" */
/** @import {Box, Point} from "./points.js" */
/**
 * `turns` are shares of the straight line. `count` is 0 for an arc between two nodes.
 * @typedef {{parent: Thing, child: Thing, count: number, turns?: Point[], strength?: number}} Link
 */
/**
 * @typedef {Link & {paths: SVGElement[], number: number, from?: Box, to?: Box}
 *   & Record<"element" | "tooltip" | "handles", SVGElement>} Arc
 */

const [THINNEST, THICKEST] = [0.8, 9];
const MANY_OUTWARD = 20;

/** @param {Link} link between a node and a card */
const isOutward = ({ parent, child }) => parent[0] !== child[0];

export class ArcLayer {
  element = svg("g");
  /** @type {Map<string, Arc>} */
  #arcs = new Map();
  #boxOf;

  /** @param {(thing: Thing) => Box | undefined} boxOf */
  constructor(boxOf) {
    this.#boxOf = boxOf;
  }

  get isEmpty() {
    return this.#arcs.size === 0;
  }

  /**
   * Its ends, and its turns as they are drawn.
   * @param {string} key
   * @returns {Pick<Arc, "from" | "to" | "turns"> | undefined}
   */
  get(key) {
    return this.#arcs.get(key);
  }

  /**
   * @param {Nesting} nesting
   * @param {Set<string>} selected
   * @param {Box[]} obstacles
   * @param {boolean} hasMoved
   */
  render(nesting, selected, obstacles, hasMoved) {
    const wanted = this.#links(nesting);
    setAttribute(this.element, "data-crowded", [...wanted.values()].filter(isOutward).length > MANY_OUTWARD);
    for (const [key, { element }] of this.#arcs) if (!wanted.has(key) && this.#arcs.delete(key)) element.remove();
    for (const [key, link] of wanted) {
      const arc = this.#arcs.get(key) ?? this.#add(key, link);
      const isChanged = arc.turns !== link.turns || arc.strength !== link.strength || arc.count !== link.count;
      if (isChanged || !arc.from) this.#describe(Object.assign(arc, link));
      const isTurning = arc.element.hasAttribute("data-selected") !== selected.has(key);
      setAttribute(arc.element, "data-selected", selected.has(key));
      if (isChanged || isTurning || this.#isAdrift(arc) || (hasMoved && obstacles.length)) this.#shape(arc, obstacles);
    }
  }

  /**
   * Shape again the arcs whose ends have moved.
   * @param {Box[]} obstacles
   */
  follow(obstacles) {
    for (const arc of this.#arcs.values()) if (this.#isAdrift(arc)) this.#shape(arc, obstacles);
  }

  /**
   * Draw an arc with these turns, until the next rendering.
   * @param {string} key
   * @param {Point[]} turns
   */
  bend(key, turns) {
    const arc = this.#arcs.get(key);
    if (arc) this.#shape(Object.assign(arc, { turns }), []);
  }

  /**
   * @param {Highlights["arcs"]} toned
   * @param {(node: string) => boolean} isSet
   */
  highlight(toned, isSet) {
    const tones = new Map(toned.map(([parent, child, tone]) => [arcKey(parent, child), tone]));
    for (const [key, { element, child }] of this.#arcs) {
      setAttribute(element, "data-tone", child[0] === "nodes" && isSet(child[1]) ? "cut" : tones.get(key));
    }
  }

  /** @param {Arc} arc */
  #isAdrift({ from, to, parent, child }) {
    return from !== this.#boxOf(parent) || to !== this.#boxOf(child);
  }

  /** @param {Nesting} nesting */
  #links(nesting) {
    /** @type {Map<string, Thing>} */
    const ends = new Map();
    for (const name of nesting.nodes.keys()) {
      const hider = nesting.hider(["nodes", name]);
      /** @type {Thing} */
      const end = hider === undefined ? ["nodes", name] : ["groups", hider];
      if (this.#boxOf(end)) ends.set(name, end);
    }
    /** @type {Map<string, Link>} */
    const links = new Map();
    for (const [name, { parents, bends, strengths }] of nesting.nodes) {
      for (const other of parents) {
        const [parent, child] = [ends.get(other), ends.get(name)];
        if (!parent || !child) continue;
        const strength = strengths.find(([own]) => own === other)?.[1];
        if (parent[0] === "nodes" && child[0] === "nodes") {
          const turns = bends.find(([own]) => own === other)?.[1];
          links.set(arcKey(other, name), { parent, child, count: 0, turns, strength });
        } else if (String(parent) !== String(child)) {
          const key = JSON.stringify([parent, child]);
          const { count = 0, strength: most = 0 } = links.get(key) ?? {};
          links.set(key, { parent, child, count: count + 1, strength: strength && Math.max(most, strength) });
        }
      }
    }
    return links;
  }

  /**
   * @param {string} key
   * @param {Link} link
   * @returns {Arc}
   */
  #add(key, link) {
    const paths = ["bb-hit", "bb-line", "bb-head"].map((name) => svg("path", { class: name }));
    const [tooltip, handles] = [svg("title"), svg("g", { class: "bb-turns" })];
    const element = svg("g", { class: "bb-arc", "data-arc": link.count === 0 && key }, tooltip, paths, handles);
    setAttribute(element, "data-outward", isOutward(link));
    const arc = { ...link, element, tooltip, handles, paths, number: this.#arcs.size };
    this.element.append(element);
    this.#arcs.set(key, arc);
    return arc;
  }

  /** @param {Arc} arc */
  #describe({ element, tooltip, parent, child, count, strength }) {
    const details = [count > 0 && counted(count, "arc"), strength !== undefined && `strength ${strength.toFixed(2)}`];
    setText(tooltip, [`${parent[1]} → ${child[1]}`, ...details].filter(Boolean).join(", "));
    const thickness = strength === undefined ? null : `${THINNEST + (THICKEST - THINNEST) * strength}px`;
    element.style.setProperty("--thickness", thickness);
  }

  /**
   * @param {Arc} arc
   * @param {Box[]} obstacles
   */
  #shape(arc, obstacles) {
    const [from, to] = [this.#boxOf(arc.parent), this.#boxOf(arc.child)];
    [arc.from, arc.to] = [from, to];
    if (!from || !to) return;
    const turns = (arc.turns ?? []).map((turn) => turnInWorld(from, to, turn));
    const { line, head } = arcShape(from, to, obstacles, arc.number, turns, 1 + (arc.strength ?? 0));
    for (const [place, data] of [line, line, head].entries()) setAttribute(arc.paths[place], "d", data);
    const handles = arc.element.hasAttribute("data-selected") ? turns : [];
    if (handles.length || arc.handles.firstChild) {
      arc.handles.replaceChildren(...handles.map(([cx, cy]) => svg("circle", { cx, cy, r: 6 })));
    }
  }
}
