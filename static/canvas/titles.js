// A name, fitted to its box.
import { setText, svg } from "../widgets/dom.js";
import { shortened, shortenedApart } from "./text_widths.js";
import { wrapped } from "./wrapping.js";

/**
 * @typedef {object} Fit
 * @property {number[]} sizes of text to try, the largest first
 * @property {(size: number) => number} lines how many there may be
 * @property {(line: number) => number} room a line's width
 * @property {(size: number, line: number, count: number) => number} baseline
 */

const BOLD = 700;
const LONGEST = 240; // letters that could ever show
const LEADING = 1.08;

/**
 * For a name that is to be as large as it can be in the middle of a rectangle.
 * @param {number} width
 * @param {number} top
 * @param {number} height
 * @param {number[]} sizes
 * @returns {Fit}
 */
export const filling = (width, top, height, sizes) => ({
  sizes,
  lines: (size) => Math.max(1, Math.floor(height / (size * LEADING))),
  room: () => width,
  baseline: (size, line, count) => top + height / 2 + size * (0.35 + LEADING * (line - (count - 1) / 2)),
});

export class Title {
  element;
  /** The lines above the last, joined. */
  first;
  last;
  #lastElement;

  /**
   * @param {string} name
   * @param {string} className
   * @param {number} x
   * @param {Fit} fit
   */
  constructor(name, className, x, fit) {
    /** @param {number} size */
    const wrap = (size) => wrapped(name.slice(0, LONGEST), fit.room, size, BOLD);
    /** @param {number} size */
    const fits = (size, { lines, splitsWord } = wrap(size)) => !splitsWord && lines.length <= fit.lines(size);
    this.size = fit.sizes.find((size) => fits(size)) ?? Math.min(...fit.sizes);
    const above = wrap(this.size).lines.slice(0, fit.lines(this.size)).slice(0, -1);
    this.room = fit.room(above.length);
    this.first = above.join("");
    this.last = name.slice(this.first.length);
    this.cut = shortened(this.last, this.room + 1, this.size, BOLD);
    const lines = [...above, this.cut].map((text, line) =>
      svg("tspan", { x, y: fit.baseline(this.size, line, above.length + 1).toFixed(1) }, text),
    );
    this.element = svg("text", { class: className, "font-size": this.size }, lines);
    this.#lastElement = lines[above.length];
  }

  /** @param {string} text */
  endWith(text) {
    setText(this.#lastElement, text);
  }
}

/**
 * Cut the names that would read the same in their middles instead.
 * @param {Title[]} titles
 */
export function tellApart(titles) {
  /** @type {Map<string, Title[]>} */
  const byText = new Map();
  for (const title of titles.filter(({ cut, last }) => cut !== last)) {
    const text = title.first + title.cut;
    if (!byText.get(text)?.push(title)) byText.set(text, [title]);
  }
  for (const alike of byText.values()) {
    const lasts = alike.map(({ last }) => last);
    const texts = shortenedApart(lasts, alike[0].room, alike[0].size, BOLD);
    for (const [place, title] of alike.entries()) title.endWith(texts[place]);
  }
}
