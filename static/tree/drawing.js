// A tree as SVG. Users' text goes in as text nodes only.
import { svg } from "../widgets/dom.js";
import { EDGE_FONT, EDGE_HEIGHT, FONT, LINE_HEIGHT } from "./layout.js";

/** @import {Box} from "./layout.js" */
/** @import {View} from "./view.js" */

const EDGE_RISE = 19; // from a box's top to the middle of its edge's label

export class Drawing {
  #boxes;
  #lines = svg("path", { class: "bb-tree-lines" });

  /**
   * @param {SVGSVGElement} picture what it held before is removed
   * @param {Box[]} boxes
   */
  constructor(picture, boxes) {
    this.#boxes = boxes;
    /** One for each box. */
    this.buttons = boxes.map(boxButton);
    picture.replaceChildren(this.#lines, ...this.buttons);
  }

  /** @param {View} view */
  place(view) {
    const { scale } = view;
    const centres = this.#boxes.map((box) => view.centreOf(box));
    const lines = this.#boxes.map(({ parent, edge, height }, place) => {
      const [x, y] = centres[place];
      this.buttons[place].setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
      if (parent === null) return "";
      const [fromX, fromY] = centres[parent];
      const start = `M${fromX} ${fromY + (this.#boxes[parent].height / 2) * scale}`;
      return `${start} L${x} ${y - (height / 2 + (edge ? EDGE_RISE : 0)) * scale} V${y}`;
    });
    this.#lines.setAttribute("d", lines.join(""));
    this.#lines.setAttribute("stroke-width", String(Math.max(0.6, 1.5 * scale)));
  }

  /**
   * Outline one box. It, or else the root, is the tree's only stop for the Tab key.
   * @param {number | null} chosen
   */
  choose(chosen) {
    for (const [place, button] of this.buttons.entries()) {
      button.setAttribute("aria-pressed", String(place === chosen));
      button.setAttribute("tabindex", place === (chosen ?? 0) ? "0" : "-1");
    }
  }
}

/**
 * @param {Box} box
 * @param {number} place
 */
function boxButton({ lines, edge, colour, width, height, edgeWidth }, place) {
  const words = lines.join(" ").trim() || "branch";
  const edgeY = -height / 2 - EDGE_RISE;
  return svg(
    "g",
    {
      role: "button",
      "aria-label": edge ? `${edge}: ${words}` : words,
      "data-place": place,
      style: `--tone: ${colour}`,
    },
    edge && [
      rectangle("bb-tree-edge", edgeY, edgeWidth, EDGE_HEIGHT),
      svg("text", { y: edgeY, "font-size": EDGE_FONT }, edge),
    ],
    rectangle("bb-tree-box", 0, width, height),
    lines.map((line, row) => svg("text", { y: (row - (lines.length - 1) / 2) * LINE_HEIGHT, "font-size": FONT }, line)),
  );
}

/**
 * @param {string} kind
 * @param {number} middle its y
 * @param {number} width
 * @param {number} height
 */
const rectangle = (kind, middle, width, height) =>
  svg("rect", { class: kind, x: -width / 2, y: middle - height / 2, width, height, rx: 6 });
