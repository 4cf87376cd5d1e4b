// The canvas as a true SVG, a sharp PNG, or the picture in the report.
import { setAttribute, svg } from "../widgets/dom.js";

/** @import {Scene} from "../canvas/scene.js" */
/** @import {SavePicture} from "../protocol/types.js" */

const MARGIN = 30;
const [PNG_SCALE, MOST_PNG_SIDE, MOST_PNG_PIXELS] = [3, 16_000, 100e6];
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "paint-order"];
const TYPE = ["font-size", "font-weight", "text-anchor", "text-decoration-line"];
const GEOMETRY = ["x", "y", "width", "height", "rx", "d", "transform"];
const NOT_DRAWN = ".bb-hit, .bb-handle, .bb-sketch, .bb-far-name, .bb-row, title, [display=none]";

/**
 * A Blob of the kind that `name` ends in.
 * @param {Scene} scene
 * @param {string} title
 * @param {SavePicture} request
 */
export async function picture(scene, title, { name, page }) {
  const drawing = await standalone(scene, title);
  // XML has no way to write most control characters.
  const text = new XMLSerializer()
    .serializeToString(drawing)
    .replace(/[^\t\n\r -\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");
  if (page) return new Blob([page[0], text, page[1]], { type: "text/html" });
  const vector = new Blob([text], { type: "image/svg+xml" });
  return name.endsWith(".svg") ? vector : rasterised(vector, drawing.width.baseVal.value, drawing.height.baseVal.value);
}

/**
 * In the light theme, with no selection, and with every style written out, so that other programs can read it.
 * @param {Scene} scene
 * @param {string} title
 */
async function standalone(scene, title) {
  const font = await fontData();
  const { left, top, right, bottom } = scene.extent() ?? { left: 0, top: 0, right: 0, bottom: 0 };
  const distances = ["data-far", "data-distant"].filter((name) => scene.element.hasAttribute(name));
  const selected = [...scene.element.querySelectorAll("[data-selected]")];
  // Why? lights these for the selected node.
  const lit = [...scene.element.querySelectorAll("[data-tone]:not([data-tone=cut])")];
  const tones = lit.map((arc) => arc.getAttribute("data-tone"));
  /** @param {boolean} isPosing */
  const pose = (isPosing) => {
    scene.element.style.colorScheme = isPosing ? "light" : "";
    scene.element.toggleAttribute("data-posing", isPosing);
    scene.detail(isPosing ? null : undefined);
    for (const name of distances) scene.element.toggleAttribute(name, !isPosing);
    for (const item of selected) item.toggleAttribute("data-selected", !isPosing);
    for (const [place, arc] of lit.entries()) setAttribute(arc, "data-tone", isPosing ? null : tones[place]);
  };
  pose(true);
  const layers = [...scene.world.children].map(copy);
  pose(false);
  const [x, y] = [left - MARGIN, top - MARGIN].map(Math.floor);
  const [width, height] = [right + MARGIN - x, bottom + MARGIN - y].map(Math.ceil);
  return svg(
    "svg",
    { viewBox: `${x} ${y} ${width} ${height}`, width, height, role: "img", "font-family": "Inter, Arial, sans-serif" },
    svg("title", {}, title),
    svg("style", {}, `@font-face { font-family: Inter; font-weight: 100 900; src: url(${font}); }`),
    svg("rect", { x, y, width, height, fill: "#fff" }),
    layers,
  );
}

/**
 * @param {Element} element
 * @returns {SVGElement | null}
 */
function copy(element) {
  if (element.matches(NOT_DRAWN) || (element.tagName === "text" && !element.textContent)) return null;
  const attributes = Object.fromEntries(GEOMETRY.map((name) => [name, element.getAttribute(name)]));
  const style = getComputedStyle(element);
  const names = element.tagName === "g" ? ["opacity"] : element.tagName === "text" ? [...PAINT, ...TYPE] : PAINT;
  for (const name of names) {
    const value = style.getPropertyValue(name);
    const isDefault = name !== "fill" && ["none", "normal", "start", "1", "1px", "400"].includes(value);
    attributes[name.replace("-line", "")] = isDefault ? null : value;
  }
  const tag = /** @type {keyof SVGElementTagNameMap} */ (element.tagName);
  return svg(tag, attributes, tag === "text" ? element.textContent : [...element.children].map(copy));
}

async function fontData() {
  const response = await fetch(new URL("../vendor/inter/inter-latin-wght-normal.woff2", import.meta.url));
  const bytes = new Uint8Array(await response.arrayBuffer());
  return `data:font/woff2;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}

/**
 * @param {Blob} vector
 * @param {number} width
 * @param {number} height
 */
async function rasterised(vector, width, height) {
  const scale = Math.min(
    PNG_SCALE,
    MOST_PNG_SIDE / Math.max(width, height),
    Math.sqrt(MOST_PNG_PIXELS / (width * height)),
  );
  const image = Object.assign(new Image(), { src: URL.createObjectURL(vector) });
  await image.decode();
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
