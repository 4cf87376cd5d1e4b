// A tree's words, wrapped and measured. Lengths are in pixels at the text's natural size.

/** @typedef {{lines: string[], parent: number | null, edge: string, colour: string}} Item */
/** @typedef {(text: string) => number} Measure a text's width at the size `FONT` */
/** @typedef {{lines: string[], x: number, y: number, width: number, height: number}} Block `x` and `y` are its centre */
/** @typedef {{item: Item, depth: number, box: Block, edge: Block | null}} Branch `edge` labels the line to it */
/** @typedef {{branches: Branch[], path: string, width: number, height: number, isSideways: boolean}} Layout */

export const [FONT, LINE_HEIGHT] = [17, 20];

/**
 * Each item's blocks, which have no place yet.
 * @param {Item[]} items each after its parent
 * @param {Measure} measure
 * @param {(place: number) => number} widest of an item's lines, unless one word is wider
 * @param {number} padding above and below a box's text
 */
export function measured(items, measure, widest, padding) {
  /** @type {Branch[]} */
  const branches = [];
  for (const [place, item] of items.entries()) {
    /**
     * @param {string[]} texts
     * @param {number} across
     * @param {number} down
     */
    const block = (texts, across, down) => {
      const lines = texts.flatMap((text) => wrapped(text, measure, widest(place)));
      const width = Math.max(...lines.map(measure)) + 2 * across;
      return { lines, x: 0, y: 0, width, height: lines.length * LINE_HEIGHT + 2 * down };
    };
    const depth = item.parent === null ? 0 : branches[item.parent].depth + 1;
    const [box, edge] = [block(item.lines, 7, padding), item.edge ? block([item.edge], 4, 1) : null];
    branches.push({ item, depth, box, edge });
  }
  return branches;
}

/**
 * @param {string} text
 * @param {Measure} measure
 * @param {number} widest
 */
function wrapped(text, measure, widest) {
  if (measure(text) <= widest) return [text];
  const lines = [""];
  for (const word of text.split(/(?<=[ _…])(?![?·,])/)) {
    const line = lines[lines.length - 1];
    if (line && measure((line + word).trimEnd()) > widest) lines.push(word);
    else lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trimEnd());
}
