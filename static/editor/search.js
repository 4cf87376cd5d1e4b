// Which nodes a piece of text stands for, best first.

/** @import {ShownNode} from "./expected_nodes.js" */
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
 * @param {ShownNode[]} nodes
 * @param {string} text
 * @param {boolean} isThorough whether states and descriptions count
 */
export function matches(nodes, text, isThorough) {
  const found = nodes.map((node) => match(node, text.trim(), isThorough));
  return found.filter((one) => one !== null).sort((a, b) => a.rank - b.rank);
}

/**
 * @param {ShownNode} node
 * @param {string} text
 * @param {boolean} isThorough
 * @returns {Match | null}
 */
function match({ name, identifier, states, description }, text, isThorough) {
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
  const notes = folded(description);
  if (!holdsAll(notes)) return null;
  const place = notes.indexOf(notes.includes(wanted) ? wanted : words[0]);
  return { name, rank: ranks.length + 2, why: `notes: ${excerpt(description, place)}` };
}

/**
 * From the start of a word a little before `place`.
 * @param {string} text
 * @param {number} place
 */
function excerpt(text, place) {
  if (place <= LEAD_IN) return text.slice(0, EXCERPT);
  const start = Math.min(place, text.indexOf(" ", place - LEAD_IN) + 1 || place);
  return `…${text.slice(start, start + EXCERPT)}`;
}
