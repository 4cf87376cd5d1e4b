// Lays a network out, off the main thread.
import { arranged } from "./arranging/arrange.js";

/** @import {Point} from "./points.js" */
/**
 * @typedef {object} Job
 * @property {{name: string, parents: string[], size: Point, group: string | null}[]} nodes notes and cards too
 * @property {{name: string, within: string | null}[]} groups the open ones
 * @property {Point} frame
 * @property {{margin: number, heading: number}} padding from a group's contents to its frame
 */
/** @typedef {[string, Point][]} Positions the answer */

/** @param {MessageEvent<Job>} event */
self.onmessage = ({ data }) => postMessage(arranged(data));
