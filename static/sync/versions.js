// A network's earlier versions: whole saved files, thinned with age.
import { newestFirst, resultOf, transact } from "./storage.js";

/** @import {Stores, Version, WorkRecord} from "./storage.js" */

const MOST_VERSIONS = 12;
const MOST_CHARACTERS = 20_000_000; // of all of one network's versions, though the newest is kept at any size

/**
 * Keep what `record` and `text` hold as a version. Gives the network's versions after that.
 * @param {Stores} stores
 * @param {WorkRecord} record
 * @param {string} text
 */
export function addVersion({ texts }, { id, title, nodeCount, digest, savedAt, changedAt, versions = [] }, text) {
  const added = { title, nodeCount, digest, savedAt: changedAt ?? savedAt, size: text.length };
  const kept = thinned(newestFirst([added, ...versions.filter((version) => version.digest !== digest)]), Date.now());
  texts.put(text, [id, "version", digest]);
  for (const version of [added, ...versions]) {
    if (!kept.some((one) => one.digest === version.digest)) texts.delete([id, "version", version.digest]);
  }
  return kept;
}

/**
 * Each time, the version goes whose neighbours are closest together for its age. So gaps widen towards the past, and
 * the oldest and the newest stay.
 * @param {Version[]} versions newest first
 * @param {number} now
 */
export function thinned(versions, now) {
  const kept = [...versions];
  const isTooMuch = () =>
    kept.length > MOST_VERSIONS || kept.reduce((sum, { size }) => sum + size, 0) > MOST_CHARACTERS;
  while (kept.length > 1 && isTooMuch()) {
    const gaps = kept
      .slice(1, -1)
      .map(({ savedAt }, place) => (kept[place].savedAt - kept[place + 2].savedAt) / Math.max(1, now - savedAt));
    kept.splice(gaps.length ? gaps.indexOf(Math.min(...gaps)) + 1 : 1, 1);
  }
  return kept;
}

/**
 * @param {string} id
 * @param {Version} version
 * @returns {Promise<string | undefined>}
 */
export const readVersion = (id, { digest }) =>
  transact("readonly", ({ texts }) => resultOf(texts.get([id, "version", digest])));
