// Which stored records are in use by an open tab. A tab that finds one taken works on a copy.
import { browserNotes } from "./notes.js";

/** @type {Set<string>} */
const mine = new Set();

// crypto.randomUUID is missing over plain http.
const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);

/** @param {string} id */
export const isTaken = (id) => browserNotes.get(`taken.${id}`) !== null;

/**
 * The id under which this tab may write what it read from `id`.
 * @param {string | undefined} id
 */
export function claim(id) {
  const own = id && (mine.has(id) || !isTaken(id)) ? id : newId();
  mine.add(own);
  browserNotes.set(`taken.${own}`, Date.now());
  return own;
}

/** @param {string} id */
export function release(id) {
  if (mine.delete(id)) browserNotes.set(`taken.${id}`, null);
}

addEventListener("pagehide", () => [...mine].forEach(release));
addEventListener("pageshow", (event) => event.persisted && location.reload());
