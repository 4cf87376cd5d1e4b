// A user's colour. The style sheets make from it the shades that read well in each theme.
import { html, setAttribute } from "./dom.js";

/**
 * @param {SVGElement} element
 * @param {string | undefined} colour
 */
export function setColour(element, colour) {
  setAttribute(element, "data-coloured", Boolean(colour));
  element.style.setProperty("--colour", colour || null);
}

/** @param {string | undefined} colour an empty ring stands for none */
export const swatch = (colour) =>
  html("i", { class: "bb-swatch", "data-coloured": Boolean(colour), style: colour && `--colour: ${colour}` });
