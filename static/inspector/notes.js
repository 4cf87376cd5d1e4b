// Small print.
import { html } from "../widgets/dom.js";

/** @import {Content} from "../widgets/dom.js" */

/** @param {Content[]} content */
export const note = (...content) => html("p", { class: "bb-note" }, content);
/** @param {Content[]} content */
export const warning = (...content) => html("p", { class: "bb-warning" }, content);
