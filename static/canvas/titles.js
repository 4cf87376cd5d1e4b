// A node's name, fitted to its box.
import { setText, svg } from "../widgets/dom.js";
import { measure, shortened, shortenedApart } from "./text_widths.js";

const [BOLD, LEAST_SHARE] = [700, 0.85];

export class Title {
  element;
  /** The line above the last, or nothing. */
  first = "";
  last;
  #lastElement;

  /**
   * @param {string} name
   * @param {{class: string, x: number, y: number, "font-size"?: number}} attributes
   * @param {number} size of the text, as it is measured
   * @param {number} room the width of a line
   * @param {number} secondLine how far below the first it lies; 0 for none
   */
  constructor(name, attributes, size, room, secondLine = 0) {
    this.size = size;
    this.room = room;
    if (secondLine) this.first = firstLine(name, room, size);
    this.last = name.slice(this.first.length);
    // The server can only guess a name's width, so one that just misses is drawn a little smaller.
    const share = secondLine || attributes["font-size"] ? 1 : room / measure(name, size, BOLD);
    const isShrunk = share >= LEAST_SHARE && share < 1;
    this.cut = isShrunk ? name : shortened(this.last, room, size, BOLD);
    const below = secondLine > 0 && svg("tspan", { x: attributes.x, dy: secondLine }, this.cut);
    this.element = svg("text", attributes, this.first, below || this.cut);
    if (isShrunk) this.element.style.fontSize = `${size * share}px`;
    this.#lastElement = below || this.element;
  }

  /** @param {string} text */
  endWith(text) {
    setText(this.#lastElement, text);
  }
}

/**
 * As many words as fit, with the space after them; or else as many letters.
 * @param {string} name
 * @param {number} room
 * @param {number} size
 */
function firstLine(name, room, size) {
  const starts = [...name.slice(0, 120).matchAll(/ /g)].map(({ index }) => name.slice(0, index + 1));
  const words = starts.findLast((start) => measure(start.trimEnd(), size, BOLD) <= room);
  return words ?? shortened(name, room, size, BOLD).slice(0, -1);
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
