// What a drag shows until it ends.
import { svg } from "../widgets/dom.js";
import { arcShape } from "./arc_geometry.js";

/** @import {Bounds, Box, Point} from "./points.js" */

export class Sketch {
  element = svg("g", { class: "bb-sketch" });
  /** @type {Element | undefined} */
  #end;

  /**
   * An arc that is being dragged out.
   * @param {Box} from
   * @param {Box} to
   */
  arc(from, to) {
    const { line, head } = arcShape(from, to);
    this.element.replaceChildren(
      svg("path", { class: "bb-line", d: line }),
      svg("path", { class: "bb-head", d: head }),
    );
  }

  /** @param {Bounds} area */
  area({ left, right, top, bottom }) {
    this.element.replaceChildren(svg("rect", { x: left, y: top, width: right - left, height: bottom - top }));
  }

  /** @param {[Point, Point][]} lines along which things line up */
  guides(lines) {
    const d = lines.map(([start, end]) => `M${start}L${end}`).join("");
    this.element.replaceChildren(svg("path", { class: "bb-guides", d }));
  }

  /** @param {Element | undefined} end what the drag would land on */
  aimAt(end) {
    this.#end?.classList.remove("is-target");
    this.#end = end;
    end?.classList.add("is-target");
  }

  clear() {
    this.element.replaceChildren();
    this.aimAt(undefined);
  }
}
