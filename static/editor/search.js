// Which nodes or groups a piece of text stands for, best first.

/** @typedef {{name: string, description: string, identifier?: string, states?: string[]}} Named */
/** @typedef {{name: string, rank: number, why?: string}} Match `why` is for a match that is not in the name */

const LEAD_IN = 14; // letters of a description that are shown before the match
const EXCERPT = 80;

/**
 * Without capitals and accents.
 * @param {string} text
 */
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize()
    .toLowerCase();

/**
 * @param {Named[]} nodes
 * @param {string} text
 * @param {boolean} isThorough whether states and descriptions count
 */
export function matches(nodes, text, isThorough) {
  const found = nodes.map((node) => match(node, text.trim(), isThorough));
  return found.filter((one) => one !== null).sort((a, b) => a.rank - b.rank);
}

/**
 * @param {Named} node
 * @param {string} text
 * @param {boolean} isThorough
 * @returns {Match | null}
 */
function match({ name, identifier = "", states = [], description }, text, isThorough) {
  const [wanted, own] = [folded(text), folded(name)];
  const words = wanted.split(/\s+/);
  /** @param {string} whole */
  const holdsAll = (whole) => words.every((word) => whole.includes(word));
  const ranks = [name === text, own === wanted, own.startsWith(wanted), own.includes(wanted), holdsAll(own)];
  if (ranks.includes(true)) return { name, rank: ranks.indexOf(true) };
  if (holdsAll(folded(identifier))) return { name, rank: ranks.length, why: `identifier: ${identifier}` };
  if (!isThorough) return null;
  const state = states.find((one) => holdsAll(folded(one)));
  if (state !== undefined) return { name, rank: ranks.length + 1, why: `state: ${state}` };
  const excerpt = excerptWith(description, text);
  return excerpt ? { name, rank: ranks.length + 2, why: `notes: ${excerpt}` } : null;
}

/**
 * From the start of a word a little before the text. Empty unless the prose has all its words.
 * @param {string} prose
 * @param {string} text
 */
export function excerptWith(prose, text) {
  const [whole, wanted] = [folded(prose), folded(text.trim())];
  const words = wanted.split(/\s+/);
  if (!words.every((word) => whole.includes(word))) return "";
  const place = whole.indexOf(whole.includes(wanted) ? wanted : words[0]);
  if (place <= LEAD_IN) return prose.slice(0, EXCERPT);
  const start = Math.min(place, prose.indexOf(" ", place - LEAD_IN) + 1 || place);
  return `…${prose.slice(start, start + EXCERPT)}`;
}
