// Breaking text into lines, which SVG does not do by itself.
import { measure } from "./text_widths.js";

// A line may end after a space or a joining mark, and within camelCase.
const BREAKS = /(?<=[ _/-])(?![ _/-])|(?<=\p{Ll}{2})(?=\p{Lu})/u;
const MOST_REMEMBERED = 20_000;

/** @type {Map<string, number>} at a size of 1 pixel */
const widths = new Map();

/** @type {(text: string, weight: number) => number} */
function unitWidth(text, weight) {
  const key = `${weight} ${text}`;
  if (widths.size > MOST_REMEMBERED) widths.clear();
  const width = widths.get(key) ?? measure(text, 100, weight) / 100;
  widths.set(key, width);
  return width;
}

/**
 * The lines, which joined are the text again, and whether a word had to be split.
 * @param {string} text
 * @param {(line: number) => number} room each line's width
 * @param {number} size
 * @param {number} weight
 */
export function wrapped(text, room, size, weight = 400) {
  const lines = [""];
  let [used, splitsWord] = [0, false];
  /** @param {string} piece */
  const add = (piece) => {
    const needed = unitWidth(piece.trimEnd(), weight) * size;
    if (used + needed > room(lines.length - 1)) {
      if (needed > room(used ? lines.length : lines.length - 1) && [...piece].length > 1) {
        splitsWord = true;
        return [...piece].forEach(add);
      }
      if (used) lines.push("");
      used = 0;
    }
    lines[lines.length - 1] += piece;
    used += unitWidth(piece, weight) * size;
  };
  text.split(BREAKS).forEach(add);
  return { lines, splitsWord };
}
