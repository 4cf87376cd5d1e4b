// The canvas as a true SVG, a sharp PNG, or the picture in the report.
import { measure } from "../canvas/text_widths.js";
import { setAttribute, svg } from "../widgets/dom.js";

/** @import {Scene} from "../canvas/scene.js" */
/** @import {SavePicture} from "../protocol/types.js" */

const MARGIN = 30;
const [PNG_SCALE, MOST_PNG_SIDE, MOST_PNG_PIXELS] = [3, 16_000, 100e6];
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "paint-order"];
const TYPE = ["font-size", "font-weight", "text-anchor", "text-decoration-line"];
const GEOMETRY = ["x", "y", "width", "height", "rx", "cx", "cy", "r", "d", "transform"];
const KEY_LINE = 26; // of the legend
const palette = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const NOT_DRAWN =
  ".bb-hit, .bb-handle, .bb-grip, .bb-turns, .bb-halos, .bb-toggle, .bb-sketch, .bb-far-name, .bb-row, title, [display=none]";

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
  const legend = legendOf(scene, left, bottom + MARGIN, Math.max(400, right - left));
  pose(false);
  const [x, y] = [left - MARGIN, top - MARGIN].map(Math.floor);
  const [width, height] = [Math.max(right, legend.right) + MARGIN - x, legend.bottom - y].map(Math.ceil);
  return svg(
    "svg",
    { viewBox: `${x} ${y} ${width} ${height}`, width, height, role: "img", "font-family": "Inter, Arial, sans-serif" },
    svg("title", {}, title),
    svg("style", {}, `@font-face { font-family: Inter; font-weight: 100 900; src: url(${font}); }`),
    svg("rect", { x, y, width, height, fill: "#fff" }),
    layers,
    legend.entries,
  );
}

/**
 * What each colour stands for, in lines below the drawing.
 * @param {Scene} scene
 * @param {number} left
 * @param {number} top
 * @param {number} width
 */
function legendOf(scene, left, top, width) {
  /** @type {Map<string, string>} */
  const fills = new Map();
  for (const { name, colourSet } of scene.picture?.nesting.nodes.values() ?? []) {
    const tab = colourSet && !fills.has(colourSet) && scene.viewOf(["nodes", name])?.element.querySelector(".bb-tab");
    if (tab) fills.set(colourSet, plainColour(getComputedStyle(tab).fill));
  }
  const size = Math.max(14, width / 90); // a wide drawing is printed small
  const line = (KEY_LINE * size) / 14;
  let [x, y, right] = [left, top + line / 2, left];
  const entries = [...fills].map(([name, fill]) => {
    const length = measure(name, size) + 3 * size;
    if (x > left && x + length > left + width) [x, y] = [left, y + line];
    const entry = [
      svg("circle", { cx: x + size / 2, cy: y - size * 0.35, r: size * 0.45, fill }),
      svg("text", { x: x + 1.4 * size, y, "font-size": size, fill: "#111827" }, name),
    ];
    x += length;
    right = Math.max(right, x - size);
    return entry;
  });
  return { entries, right, bottom: fills.size > 0 ? y + MARGIN : top };
}

/**
 * As red, green and blue, since few programs read other kinds.
 * @param {string} colour
 */
function plainColour(colour) {
  if (!palette || !/^(oklch|oklab|color)\(/.test(colour)) return colour;
  palette.clearRect(0, 0, 1, 1);
  palette.fillStyle = colour;
  palette.fillRect(0, 0, 1, 1);
  return `rgb(${palette.getImageData(0, 0, 1, 1).data.slice(0, 3).join(", ")})`;
}

/**
 * @param {Element} element
 * @returns {SVGElement | null}
 */
function copy(element) {
  if (element.matches(NOT_DRAWN) || (element.tagName === "text" && !element.textContent)) return null;
  const attributes = Object.fromEntries(GEOMETRY.map((name) => [name, element.getAttribute(name)]));
  const style = getComputedStyle(element);
  const names = { g: ["opacity"], text: [...PAINT, ...TYPE], tspan: [] }[element.tagName] ?? PAINT;
  for (const name of names) {
    const value = style.getPropertyValue(name);
    const isDefault = name !== "fill" && ["none", "normal", "start", "1", "1px", "400"].includes(value);
    attributes[name.replace("-line", "")] = isDefault ? null : plainColour(value);
  }
  const tag = /** @type {keyof SVGElementTagNameMap} */ (element.tagName);
  return svg(tag, attributes, element.children.length > 0 ? [...element.children].map(copy) : element.textContent);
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
