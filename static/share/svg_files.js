// Part of the page's SVG as a file that stands alone.
import { svg } from "../widgets/dom.js";

/** @import {Content} from "../widgets/dom.js" */

const [PNG_SCALE, MOST_PNG_SIDE, MOST_PNG_PIXELS] = [3, 16_000, 100e6];
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "paint-order"];
const TYPE = ["font-size", "font-weight", "text-anchor", "dominant-baseline", "text-decoration-line"];
const GEOMETRY = ["x", "y", "width", "height", "rx", "cx", "cy", "r", "d", "transform"];
const palette = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/**
 * @param {string} title
 * @param {Record<"x" | "y" | "width" | "height", number>} area
 * @param {Content} content
 */
export async function onPaper(title, { x, y, width, height }, content) {
  return svg(
    "svg",
    { viewBox: `${x} ${y} ${width} ${height}`, width, height, role: "img", "font-family": "Inter, Arial, sans-serif" },
    svg("title", {}, title),
    svg("style", {}, `@font-face { font-family: Inter; font-weight: 100 900; src: url(${await fontData()}); }`),
    svg("rect", { x, y, width, height, fill: "#fff" }),
    content,
  );
}

/** @param {SVGSVGElement} drawing */
export function serialised(drawing) {
  // XML has no way to write most control characters.
  return new XMLSerializer().serializeToString(drawing).replace(/[^\t\n\r -\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");
}

/**
 * A Blob of the kind that `name` ends in: SVG, or else PNG.
 * @param {SVGSVGElement} drawing
 * @param {string} name
 */
export async function asFile(drawing, name) {
  const vector = new Blob([serialised(drawing)], { type: "image/svg+xml" });
  return name.endsWith(".svg") ? vector : rasterised(vector, drawing.width.baseVal.value, drawing.height.baseVal.value);
}

/**
 * As red, green and blue, since few programs read other kinds.
 * @param {string} colour
 */
export function plainColour(colour) {
  if (!palette || !/^(oklch|oklab|color)\(/.test(colour)) return colour;
  palette.clearRect(0, 0, 1, 1);
  palette.fillStyle = colour;
  palette.fillRect(0, 0, 1, 1);
  return `rgb(${palette.getImageData(0, 0, 1, 1).data.slice(0, 3).join(", ")})`;
}

/**
 * With every style written out, so that other programs can read it.
 * @param {Element} element
 * @param {string} leftOut a selector
 * @returns {SVGElement | null}
 */
export function copy(element, leftOut) {
  if (element.matches(leftOut) || (element.tagName === "text" && !element.textContent)) return null;
  const attributes = Object.fromEntries(GEOMETRY.map((name) => [name, element.getAttribute(name)]));
  const style = getComputedStyle(element);
  const names = { g: ["opacity"], text: [...PAINT, ...TYPE], tspan: [] }[element.tagName] ?? PAINT;
  for (const name of names) {
    const value = style.getPropertyValue(name);
    const isDefault = name !== "fill" && ["none", "auto", "normal", "start", "1", "1px", "400"].includes(value);
    attributes[name.replace(/-line$/, "")] = isDefault ? null : plainColour(value);
  }
  const tag = /** @type {keyof SVGElementTagNameMap} */ (element.tagName);
  return svg(
    tag,
    attributes,
    element.children.length > 0 ? [...element.children].map((child) => copy(child, leftOut)) : element.textContent,
  );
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
