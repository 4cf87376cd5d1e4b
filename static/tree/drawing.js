// A tree as SVG. Users' text goes in as text nodes only.
import { svg } from "../widgets/dom.js";
import { FONT, LINE_HEIGHT } from "./boxes.js";

/** @import {Block, Branch, Layout} from "./boxes.js" */

/**
 * Gives a button for each item.
 * @param {SVGSVGElement} picture what it held before is removed
 * @param {Layout} layout
 */
export function draw(picture, { branches, path, width, height }) {
  const buttons = branches.map(branchButton);
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  picture.replaceChildren(svg("path", { class: "bb-tree-lines", d: path }), ...buttons);
  return buttons;
}

/**
 * Outline one box. It, or else the root, is the tree's only stop for the Tab key.
 * @param {Element[]} buttons
 * @param {number | null} chosen
 */
export function outline(buttons, chosen) {
  for (const [place, button] of buttons.entries()) {
    button.setAttribute("aria-pressed", String(place === chosen));
    button.setAttribute("tabindex", place === (chosen ?? 0) ? "0" : "-1");
  }
}

/**
 * @param {Branch} branch
 * @param {number} place
 */
function branchButton({ item, box, edge }, place) {
  const words = item.lines.join(" ").trim() || "branch";
  return svg(
    "g",
    {
      role: "button",
      "aria-label": item.edge ? `${item.edge}: ${words}` : words,
      "data-place": place,
      style: `--tone: ${item.colour}`,
    },
    edge && block("bb-tree-edge", edge),
    block("bb-tree-box", box),
  );
}

/**
 * @param {string} kind
 * @param {Block} block
 */
const block = (kind, { lines, x, y, width, height }) => [
  svg("rect", { class: kind, x: x - width / 2, y: y - height / 2, width, height, rx: 6 }),
  ...lines.map((line, row) =>
    svg("text", { x, y: y + (row - (lines.length - 1) / 2) * LINE_HEIGHT, "font-size": FONT }, line),
  ),
];
