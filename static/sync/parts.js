// A stored network is a map of texts: the pieces of its file, their order, its undo steps and its sketch.
// Each is a record of its own, so that a change writes only those that it touched.
import { keysUnder, resultOf } from "./storage.js";

/** @import {Sketch} from "../protocol/types.js" */
/** @import {Stores} from "./storage.js" */
/** @typedef {Map<string, string>} Parts */

const STEP = "step ";
const WHOLE = "whole"; // the first release stored the file as one text, under the network's id

/**
 * @param {[string, string][]} pieces in order
 * @param {Iterable<[string, string]>} history
 * @param {Sketch} sketch
 * @returns {Parts}
 */
export function partsOf(pieces, history, sketch) {
  const parts = new Map(pieces.map(([key, text]) => [`piece ${key}`, text]));
  for (const [key, text] of history) parts.set(STEP + key, text);
  return parts.set("order", JSON.stringify(pieces.map(([key]) => key))).set("sketch", JSON.stringify(sketch));
}

/** @param {Parts} parts */
export function textOf(parts) {
  /** @type {string[]} */
  const order = JSON.parse(parts.get("order") ?? "[]");
  return parts.get(WHOLE) ?? order.map((key) => parts.get(`piece ${key}`)).join("");
}

/**
 * What the server needs to carry on with it.
 * @param {Parts} parts
 */
export function contentOf(parts) {
  const steps = [...parts].filter(([key]) => key.startsWith(STEP));
  return {
    text: textOf(parts),
    history: Object.fromEntries(steps.map(([key, text]) => [key.slice(STEP.length), text])),
  };
}

/**
 * @param {Stores} stores
 * @param {string} id
 * @returns {Promise<Parts>}
 */
export async function readParts({ texts }, id) {
  const range = keysUnder(id, "part");
  const [whole, keys, values] = await Promise.all([
    resultOf(texts.get(id)),
    resultOf(texts.getAllKeys(range)),
    resultOf(texts.getAll(range)),
  ]);
  const parts = new Map(keys.map((key, place) => [/** @type {string[]} */ (key)[2], values[place]]));
  return whole ? parts.set(WHOLE, whole) : parts;
}

/**
 * @param {Stores} stores
 * @param {string} id
 * @returns {Promise<Sketch | null>}
 */
export const readSketch = async ({ texts }, id) =>
  JSON.parse((await resultOf(texts.get([id, "part", "sketch"]))) ?? "null");

/**
 * Says whether any differed.
 * @param {Stores} stores
 * @param {string} id
 * @param {Parts} stored
 * @param {Parts} wanted
 */
export function writeParts({ texts }, id, stored, wanted) {
  const gone = [...stored.keys()].filter((key) => !wanted.has(key));
  const changed = [...wanted].filter(([key, text]) => stored.get(key) !== text);
  for (const key of gone) texts.delete(key === WHOLE ? id : [id, "part", key]);
  for (const [key, text] of changed) texts.put(text, [id, "part", key]);
  return gone.length + changed.length > 0;
}
