// A group on the canvas: a frame round what it holds or, when it is collapsed, a card in their place.
import { setColour } from "../widgets/colours.js";
import { setAttribute, svg } from "../widgets/dom.js";
import { isSameBox } from "./points.js";
import { measure, shortened } from "./text_widths.js";
import { filling, Title } from "./titles.js";

/** @import {CanvasGroup, PartMetrics} from "../protocol/types.js" */
/** @import {Box} from "./points.js" */

const [NAME_X, NAME_SIZE] = [32, 14];

export class GroupView {
  element;
  box;
  #drawn = "";
  #body = svg("g");
  #toggle;

  /**
   * @param {string} name
   * @param {Box} box
   */
  constructor(name, box) {
    this.box = box;
    this.#toggle = svg(
      "g",
      { class: "bb-toggle", "data-toggle": true, role: "button", tabindex: 0, transform: "translate(17 17)" },
      svg("circle", { class: "bb-hit", r: 14 }),
      svg("path", { d: "M-5 -3h10l-5 7z" }),
    );
    const attributes = { class: "bb-group", "data-group": name, role: "group", "aria-label": name, tabindex: 0 };
    this.element = svg("g", attributes, this.#body, this.#toggle);
  }

  /**
   * @param {CanvasGroup} group
   * @param {Box} box
   * @param {string} summary of what it holds
   * @param {PartMetrics} metrics
   */
  update({ name, colour, description, isCollapsed }, box, summary, metrics) {
    if (!isSameBox(box, this.box)) this.box = box;
    const [width, height] = [2 * box.halfWidth, 2 * box.halfHeight];
    setAttribute(this.element, "transform", `translate(${box.x - box.halfWidth} ${box.y - box.halfHeight})`);
    const drawn = JSON.stringify([width, height, colour, description, isCollapsed, summary]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    setColour(this.element, colour);
    setAttribute(this.element, "data-collapsed", isCollapsed);
    setAttribute(this.#toggle, "aria-expanded", String(!isCollapsed));
    setAttribute(this.#toggle, "aria-label", `${isCollapsed ? "Open" : "Collapse"} ${name}`);
    this.#body.replaceChildren(
      svg("title", {}, [name, summary, description.slice(0, 400)].filter(Boolean).join("\n")),
      ...(isCollapsed ? card(name, summary, width, height) : frame(name, width, height, metrics.groupHeading)),
    );
  }
}

/** @type {(name: string, summary: string, width: number, height: number) => SVGElement[]} */
function card(name, summary, width, height) {
  const title = new Title(name, "bb-group-name", width / 2, filling(width - 60, 10, height - 42, [24, 21, 18, 15]));
  return [
    svg("rect", { class: "bb-frame", x: 8, y: 8, width: width - 16, height: height - 8, rx: 12 }), // a second sheet, to show that there is more
    svg("rect", { class: "bb-frame", width, height: height - 6, rx: 12 }),
    title.element,
    svg("text", { class: "bb-summary", x: width / 2, y: height - 20 }, shortened(summary, width - 20, 13)),
  ];
}

/** @type {(name: string, width: number, height: number, heading: number) => SVGElement[]} */
function frame(name, width, height, heading) {
  const shown = shortened(name, width - NAME_X - 10, NAME_SIZE, 700);
  // From afar the name grows, until it is as wide as the frame.
  const largest = (width - NAME_X - 10) / measure(shown, 1, 700);
  return [
    svg("rect", { class: "bb-frame", width, height, rx: 12 }),
    svg("rect", { class: "bb-hit", width, height: heading }),
    svg("text", { class: "bb-group-name", x: NAME_X, y: 22, style: `--largest: ${largest}px` }, shown),
  ];
}
