// The editor's outer elements, and their style sheets.
import { html } from "../widgets/dom.js";

/** The canvas measures text as it draws, so it must wait for its fonts too. */
export function loadLook() {
  return Promise.all([
    ...["editor", "canvas", "inspector", "present"].map(loadStyles),
    ...["400 1em Inter", "700 1em Inter"].map((font) => document.fonts.load(font).catch(() => {})),
  ]);
}

/** @param {string} name */
function loadStyles(name) {
  const href = new URL(`../styles/${name}.css`, import.meta.url).href;
  return new Promise((done) =>
    document.head.append(html("link", { rel: "stylesheet", href, onload: done, onerror: done })),
  );
}

export class Frame {
  root = html("div", { class: "bb", hidden: true });
  toolbar = html("div", { class: "bb-toolbar" });
  overlay = html("div", { class: "bb-overlay" });
  findings = html("div", { class: "bb-findings" });
  presenter = html("div", { class: "bb-presenter" });

  /**
   * @param {Element} canvas
   * @param {Element[]} overCanvas
   * @param {Element[]} besideCanvas
   */
  hold(canvas, overCanvas, besideCanvas) {
    const stage = html("div", { class: "bb-stage" }, canvas, this.overlay, overCanvas);
    const board = html("div", { class: "bb-board" }, stage, this.findings);
    this.root.append(this.toolbar, board, this.presenter, ...besideCanvas);
  }
}
