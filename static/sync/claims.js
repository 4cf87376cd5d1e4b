// Which tabs' settings are in use by an open tab. A tab that finds them taken works on a copy.
import { browserNotes } from "./notes.js";
import { newId } from "./storage.js";

/** @param {string} id */
export const isTaken = (id) => browserNotes.get(`taken.${id}`) !== null;

/**
 * The id under which this tab may write what it read from `id`.
 * @param {string | undefined} id
 */
export function claim(id) {
  const own = id && !isTaken(id) ? id : newId();
  browserNotes.set(`taken.${own}`, Date.now());
  addEventListener("pagehide", () => browserNotes.set(`taken.${own}`, null));
  return own;
}

addEventListener("pageshow", (event) => event.persisted && location.reload());
