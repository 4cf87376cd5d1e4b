// The groups and notes of the drawing.
import { setColour } from "../widgets/colours.js";
import { setAttribute, svg } from "../widgets/dom.js";
import { counted } from "../widgets/phrases.js";
import { covers } from "./arc_route.js";
import { GroupView } from "./group_view.js";
import { NoteView } from "./note_view.js";
import { around, boxOf, boxWithin, overlap } from "./points.js";

/** @import {Selection} from "../editor/selection.js" */
/** @import {CanvasNote, PartMetrics} from "../protocol/types.js" */
/** @import {Nesting, Thing} from "./nesting.js" */
/** @import {Box, Point} from "./points.js" */
/** @typedef {{nodes: Map<string, Point>, notes: Map<string, Partial<CanvasNote>>}} Held what the pointer has changed */

const HOLE_MARGIN = 9;

export class DressLayer {
  frames = svg("g", { class: "bb-frames" }); // below the arcs
  holes = svg("g");
  cards = svg("g"); // above them, with the notes
  /** @type {Map<string, GroupView>} those that are drawn */
  groups = new Map();
  /** @type {Map<string, NoteView>} hidden ones too, since they count towards a card's place */
  notes = new Map();

  /**
   * @param {Nesting} nesting
   * @param {Held} held
   * @param {PartMetrics} metrics
   * @param {ReadonlyMap<string, number>} levels of change, by node
   */
  render(nesting, held, metrics, levels) {
    /** @type {Map<string, Box>} outer groups come after those within them */
    const boxes = new Map();
    /** @type {(thing: Thing) => Box | undefined} */
    const place = ([kind, name]) => {
      if (kind === "notes") return this.notes.get(name)?.box;
      if (kind === "nodes") {
        const node = nesting.nodes.get(name);
        return node?.position ? boxOf({ size: node.size, position: held.nodes.get(name) ?? node.position }) : undefined;
      }
      const inner = around(nesting.contents(name).map(place));
      if (!inner) return undefined;
      const { groupMargin: margin, groupHeading, card } = metrics;
      const { left, top, right, bottom } = inner;
      const frame = boxWithin({
        left: left - margin,
        top: top - groupHeading,
        right: right + margin,
        bottom: bottom + margin,
      });
      const box = nesting.groups.get(name)?.isCollapsed ? boxOf({ position: [frame.x, frame.y], size: card }) : frame;
      if (!nesting.hider([kind, name])) boxes.set(name, box);
      return box;
    };
    this.#renderNotes(nesting, held, metrics);
    for (const thing of nesting.contents(null)) if (thing[0] === "groups") place(thing);
    dropStale(this.groups, boxes);
    /** @type {Element | null} */
    let inner = null;
    for (const [name, box] of boxes) {
      const [group, view] = [nesting.groups.get(name), this.groups.get(name) ?? new GroupView(name, box)];
      if (!group) continue;
      this.groups.set(name, view);
      view.update(group, box, group.isCollapsed ? summary(nesting, name, levels) : "", metrics);
      if (group.isCollapsed) put(view.element, this.cards, null);
      else inner = put(view.element, this.frames, inner);
    }
  }

  /**
   * @param {Nesting} nesting
   * @param {Held} held
   * @param {PartMetrics} metrics
   */
  #renderNotes(nesting, held, metrics) {
    dropStale(this.notes, nesting.notes);
    for (const [key, note] of nesting.notes) {
      const view = this.notes.get(key) ?? new NoteView(key);
      this.notes.set(key, view);
      view.update({ ...note, ...held.notes.get(key) }, metrics);
      if (nesting.hider(["notes", key])) view.element.remove();
      else put(view.element, this.cards, null);
    }
  }

  /** @param {Pick<Selection, "groups" | "notes">} selection */
  select(selection) {
    for (const kind of /** @type {const} */ (["groups", "notes"])) {
      for (const [name, { element }] of this[kind]) {
        // Keys act on what has the focus, so one that is let go of must not keep it.
        const isLetGo = element.hasAttribute("data-selected") && !selection[kind].has(name);
        if (isLetGo && document.activeElement === element) element.blur();
        setAttribute(element, "data-selected", selection[kind].has(name));
      }
    }
  }

  /**
   * Cut a hole in a frame for each node that lies on it without being in the group.
   * @param {Nesting} nesting
   * @param {ReadonlyMap<string, {box: Box}>} nodes those that are drawn
   */
  cutHoles(nesting, nodes) {
    const open = [...this.groups].filter(([, { element }]) => element.parentNode === this.frames);
    const holes = [...(open.length ? nodes : [])].flatMap(([name, { box }]) => {
      const chain = nesting.chain(["nodes", name]);
      const isStranger = open.some(([group, frame]) => overlap(box, frame.box) && !chain.some((g) => g.name === group));
      if (!isStranger) return [];
      const [width, height] = [2 * (box.halfWidth + HOLE_MARGIN), 2 * (box.halfHeight + HOLE_MARGIN)];
      const hole = svg("rect", {
        class: "bb-hole",
        x: box.x - width / 2,
        y: box.y - height / 2,
        width,
        height,
        rx: 14,
      });
      setColour(hole, chain[0]?.colour);
      return [hole];
    });
    if (holes.length || this.holes.firstChild) this.holes.replaceChildren(...holes);
  }

  /**
   * The innermost open group whose frame holds the point.
   * @param {Point} point
   * @param {string[]} except
   */
  groupAt(point, except = []) {
    const holding = [...this.groups].filter(
      ([name, { box, element }]) =>
        element.parentNode === this.frames && covers(box, point, 0) && !except.includes(name),
    );
    return holding.sort(([, a], [, b]) => a.box.halfWidth - b.box.halfWidth)[0]?.[0];
  }
}

/** @type {(views: Map<string, {element: Element}>, wanted: ReadonlyMap<string, unknown>) => void} */
function dropStale(views, wanted) {
  for (const [name, { element }] of views) if (!wanted.has(name) && views.delete(name)) element.remove();
}

/**
 * Put it somewhere before `next`, unless it is there. It keeps the focus.
 * @param {SVGElement} element
 * @param {Element} layer
 * @param {Element | null} next
 */
function put(element, layer, next) {
  const isBefore = !next || element.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (element.parentNode === layer && isBefore) return element;
  const focused = document.activeElement;
  layer.insertBefore(element, next);
  if (focused instanceof SVGElement && element.contains(focused)) focused.focus({ preventScroll: true });
  return element;
}

/** @type {(nesting: Nesting, group: string, levels: ReadonlyMap<string, number>) => string} */
function summary(nesting, group, levels) {
  const names = nesting.namesIn("nodes", [["groups", group]]);
  const observed = names.filter((name) => nesting.nodes.get(name)?.belief?.finding).length;
  const changed = names.filter((name) => levels.has(name)).length;
  return [counted(names.length, "node"), observed && counted(observed, "finding"), changed && `${changed} changed`]
    .filter(Boolean)
    .join(" · ");
}
