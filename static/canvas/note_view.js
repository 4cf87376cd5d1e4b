// A note on the canvas.
import { setAttribute, svg } from "../widgets/dom.js";
import { boxOf } from "./points.js";
import { filling, Title } from "./titles.js";
import { wrapped } from "./wrapping.js";

/** @import {CanvasNote, PartMetrics} from "../protocol/types.js" */

const [TEXT_SIZE, MOST_LETTERS] = [13, 20_000];
const FAR_SIZES = [34, 28]; // for as many of its first words as fit

export class NoteView {
  element;
  box = boxOf({ position: [0, 0], size: [0, 0] });
  #height = 0;
  #written = "";

  /** @param {string} key */
  constructor(key) {
    this.element = svg("g", { class: "bb-sticky", "data-note": key, role: "note", tabindex: 0 });
  }

  /**
   * @param {CanvasNote} note
   * @param {PartMetrics} metrics
   */
  update({ text, width, position }, metrics) {
    const written = `${width} ${text}`;
    if (written !== this.#written) this.#write(text, width, metrics);
    else if (position[0] === this.box.x && position[1] === this.box.y) return;
    this.#written = written;
    this.box = boxOf({ position, size: [width, this.#height] });
    this.element.setAttribute("transform", `translate(${position[0] - width / 2} ${position[1] - this.#height / 2})`);
  }

  /**
   * @param {string} text
   * @param {number} width
   * @param {PartMetrics} metrics
   */
  #write(text, width, { noteMargin, noteLine }) {
    const lines = text
      .slice(0, MOST_LETTERS)
      .split(/\r?\n/)
      .flatMap((paragraph) => wrapped(paragraph, () => width - 2 * noteMargin, TEXT_SIZE).lines);
    const height = lines.length * noteLine + 2 * noteMargin;
    this.#height = height;
    setAttribute(this.element, "aria-label", `Note: ${text.slice(0, 300)}`);
    this.element.replaceChildren(
      svg("title", {}, text.slice(0, 1000)), // from afar it is too small to read
      svg("rect", { class: "bb-paper", width, height, rx: 5 }),
      svg(
        "text",
        { class: "bb-prose", "font-size": TEXT_SIZE },
        lines.map((line, place) => svg("tspan", { x: noteMargin, y: noteMargin + 14 + place * noteLine }, line)),
      ),
      new Title(text.replace(/\s+/g, " "), "bb-far-name", width / 2, filling(width - 12, 4, height - 8, FAR_SIZES))
        .element,
      svg(
        "g",
        { class: "bb-grip", "data-handle": true, transform: `translate(${width} ${height / 2})` },
        svg("title", {}, "Drag to make the note wider or narrower"),
        svg("rect", { class: "bb-hit", x: -8, y: -height / 2, width: 16, height }),
        svg("rect", { x: -3, y: -10, width: 6, height: 20, rx: 3 }),
      ),
    );
  }
}
