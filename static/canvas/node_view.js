// One node on the canvas: built when its name, states or size change, and otherwise patched.
import { setAttribute, setText, svg } from "../widgets/dom.js";
import { measure, shortenedApart } from "./text_widths.js";
import { Title } from "./titles.js";

/** @import {PlacedNode} from "../editor/expected_nodes.js" */
/** @import {Belief, CanvasNode, Metrics} from "../protocol/types.js" */
/** @import {Box, Point} from "./points.js" */
/** @typedef {PlacedNode & {isSelected?: boolean, hasFindings?: boolean}} DrawnNode */
/**
 * @typedef {{state: string, label: string, top: number, whisker?: SVGElement}
 *   & Record<"element" | "bar" | "before" | "text", SVGElement>} Row
 */

/** @type {Record<Belief["reach"], string>} */
const REACH_TAGS = {
  set: "◆ do()",
  observed: "● observed",
  predictive: "↓ predictive",
  diagnostic: "↑ diagnostic",
  both: "↕ both",
  unreached: "unaffected",
};
/** @type {Record<CanvasNode["table"], string>} */
const TABLE_TAGS = { "": "", unfilled: "table to fill", draft: "draft rows" };

export class NodeView {
  element;
  /** @type {DrawnNode} */
  node;
  box;
  title;
  farTitle;
  #parts;
  #rows;
  #bar;
  #isNew = true;
  /** @type {(string | undefined)[]} */
  #marked = [];
  #isPlain = false;

  /**
   * @param {PlacedNode} node
   * @param {Metrics} metrics
   */
  constructor(node, metrics) {
    this.node = node;
    this.box = boxOf(node);
    const { name, states, size, isLarge } = node;
    const [width, height] = size;
    const { fontSize, titleSize, titleBaseline, margin, labelGap } = metrics;
    const longest = Math.max(metrics.leastLabel, ...states.map((state) => measure(state, fontSize)));
    const shared = width - margin - labelGap - metrics.percentWidth; // by a state's name and its bar
    const labelWidth = Math.min(longest, shared - metrics.leastBar);
    this.#bar = { x: margin + labelWidth + labelGap, width: shared - labelWidth };
    const labels = shortenedApart(states, labelWidth, fontSize);
    const secondLine = isLarge ? height - node.largeHeight : 0;
    const below = { ...metrics, firstRow: metrics.firstRow + secondLine };
    this.#rows = states.map((state, place) => this.#row(state, place, labels[place], below));
    const near = { class: "bb-name", x: margin, y: titleBaseline };
    this.title = new Title(name, near, titleSize, width - metrics.besideTitle, secondLine);
    // From afar only the name is drawn, as large as its width allows.
    const fillingSize = (titleSize * (width - 2 * margin)) / measure(name, titleSize, 700);
    const farSize = Math.max(titleSize, Math.min(30, fillingSize));
    const far = { class: "bb-far-name", x: margin, y: 27, "font-size": farSize };
    this.farTitle = new Title(name, far, titleSize, width - margin);
    this.#parts = {
      tooltip: svg("title"),
      tag: svg("text", { class: "bb-tag", x: width - 10, y: titleBaseline - 1 }),
      // Below the box, since arrowheads mostly come from above.
      caption: svg("text", { class: "bb-caption", x: 4, y: height + 18 }),
      flag: svg("text", { class: "bb-flag", x: width - 4, y: height + 13 }),
    };
    this.element = svg(
      "g",
      { class: "bb-node", "data-node": name, "data-large": isLarge, role: "group", "aria-label": name, tabindex: 0 },
      this.#parts.tooltip,
      svg("rect", { class: "bb-box", width, height, rx: 8 }),
      this.title.element,
      this.farTitle.element,
      this.#parts.tag,
      this.#parts.flag,
      this.#parts.caption,
      this.#rows.map((row) => row.element),
      svg(
        "g",
        { class: "bb-handle", "data-handle": true, transform: `translate(${width} ${height / 2})` },
        svg("title", {}, "Drag to another node to add an arc"),
        svg("circle", { class: "bb-hit", r: 13, cx: 5 }),
        svg("circle", { r: 6.5 }),
      ),
    );
  }

  /**
   * @param {string} state
   * @param {number} place
   * @param {string} shown as much of its name as fits
   * @param {Metrics} metrics
   * @returns {Row}
   */
  #row(state, place, shown, { fontSize, firstRow, row, margin }) {
    const [width] = this.node.size;
    const top = firstRow + place * row; // not a transform, each of which the browser would paint apart
    const track = { x: this.#bar.x, y: top + 4, height: row - 8, rx: 3 };
    const y = top + Math.round(row / 2 + fontSize * 0.35);
    const parts = {
      bar: svg("rect", { class: "bb-bar", ...track }),
      before: svg("rect", { class: "bb-before", y: top + 2, width: 2, height: row - 4 }),
      text: svg("text", { class: "bb-percent", x: width - 9, y, lengthAdjust: "spacingAndGlyphs" }),
    };
    const element = svg(
      "g",
      { "data-state": state, role: "button", tabindex: 0 },
      svg("rect", { class: "bb-row", x: 4, y: top, width: width - 8, height: row, rx: 4 }),
      svg("text", { class: "bb-label", x: margin, y }, shown),
      svg("rect", { class: "bb-track", ...track, width: this.#bar.width }),
      parts.bar,
      parts.before,
      parts.text,
    );
    return { element, state, label: `${this.node.name} = ${state}`, top, ...parts };
  }

  /**
   * Whether this view can be patched into showing `node`.
   * @param {PlacedNode} node
   */
  suits({ states, size, isLarge }) {
    const own = this.node;
    const hasSameStates = own.states.length === states.length && own.states.every((state, at) => state === states[at]);
    return hasSameStates && own.size[0] === size[0] && own.size[1] === size[1] && own.isLarge === isLarge;
  }

  /**
   * The element of a state, or else of the whole node.
   * @param {string | undefined} state
   */
  partFor(state) {
    return (this.#rows.find((row) => row.state === state) ?? this).element;
  }

  /** @param {DrawnNode} node */
  update(node) {
    const before = this.#isNew ? null : this.node;
    [this.node, this.#isNew] = [node, false];
    /** @param {(keyof DrawnNode)[]} keys */
    const changed = (...keys) => keys.some((key) => before?.[key] !== node[key]);
    if (changed("position")) this.#place();
    if (changed("isSelected")) setAttribute(this.element, "data-selected", node.isSelected);
    if (changed("description", "table")) {
      setText(this.#parts.tooltip, [node.name, node.description.slice(0, 400)].filter(Boolean).join("\n"));
      setText(this.#parts.flag, TABLE_TAGS[node.table]);
      setAttribute(this.element, "data-table", node.table || null);
    }
    if (changed("belief", "prior", "pressed", "hasFindings")) this.#showBeliefs();
  }

  /**
   * @param {string | undefined} tag
   * @param {string[]} states
   */
  highlight(tag, states) {
    const chosen = states.length > 0 ? JSON.stringify(states) : undefined;
    if (this.#marked[0] === tag && this.#marked[1] === chosen) return;
    this.#marked = [tag, chosen];
    setAttribute(this.element, "data-lit", tag !== undefined);
    setText(this.#parts.caption, tag ?? "");
    for (const row of this.#rows) setAttribute(row.element, "data-chosen", states.includes(row.state));
  }

  /**
   * A plain node is drawn as a bare box. Its states can still be clicked and read.
   * @param {boolean} isPlain
   */
  setPlain(isPlain) {
    if (isPlain === this.#isPlain) return;
    this.#isPlain = isPlain;
    setAttribute(this.element, "data-plain", isPlain);
    this.#showBars();
  }

  #place() {
    this.box = boxOf(this.node);
    const { x, y, halfWidth, halfHeight } = this.box;
    this.element.setAttribute("transform", `translate(${x - halfWidth} ${y - halfHeight})`);
  }

  get #before() {
    const { belief, prior, hasFindings } = this.node;
    return hasFindings && typeof belief?.finding !== "string" ? prior : undefined;
  }

  #showBars() {
    if (this.#isPlain) return;
    const [{ belief }, before, { x, width }] = [this.node, this.#before, this.#bar];
    this.#rows.forEach((row, place) => {
      const value = belief?.values[place] ?? 0;
      setAttribute(row.bar, "width", (value * width).toFixed(1));
      setAttribute(row.before, "display", before ? null : "none");
      if (before) setAttribute(row.before, "x", (x - 1 + before.values[place] * width).toFixed(1));
      this.#showMargin(row, value, belief?.margins?.[place]);
    });
  }

  /**
   * An error bar, which only estimated beliefs have.
   * @param {Row} row
   * @param {number} value
   * @param {number | undefined} margin
   */
  #showMargin(row, value, margin) {
    if (margin === undefined) return row.whisker?.remove();
    const [low, high] = [Math.max(0, value - margin), Math.min(1, value + margin)].map(
      (end) => this.#bar.x + end * this.#bar.width,
    );
    row.whisker ??= svg("path", { class: "bb-whisker" });
    row.whisker.setAttribute("d", `M${low} ${row.top + 7}v9m0 -4.5H${high}m0 -4.5v9`);
    row.element.append(row.whisker);
  }

  #showBeliefs() {
    const [{ belief, pressed, hasFindings }, before] = [this.node, this.#before];
    const finding = belief?.finding;
    const isSoft = Array.isArray(finding);
    const reach = hasFindings ? belief?.reach : null;
    const softTag = isSoft && (finding.every((value) => value === 0 || value === 1) ? "◐ narrowed" : "◐ likelihood");
    setAttribute(this.element, "data-reach", reach);
    setAttribute(this.element, "data-soft", isSoft);
    const tag = softTag || (reach ? REACH_TAGS[reach] : "");
    setText(this.#parts.tag, this.node.isLarge ? tag.replace(/[ a-z()]/g, "") : tag);
    this.#rows.forEach((row, place) => {
      const text = belief?.texts[place] ?? "–";
      setText(row.text, text);
      // A figure such as ">99.99%" is narrowed, so that it keeps clear of its bar.
      setAttribute(
        row.text,
        "textLength",
        text.length > 5 ? this.node.size[0] - 12 - this.#bar.x - this.#bar.width : null,
      );
      const earlier = before ? `, before evidence ${before.texts[place]}` : "";
      setAttribute(row.element, "aria-label", `${row.label}: ${text}${earlier}`);
      setAttribute(row.element, "aria-pressed", String(finding === row.state));
      setAttribute(row.element, "data-ruled-out", isSoft && finding[place] === 0);
      setAttribute(row.element, "data-awaited", pressed === row.state);
    });
    this.#showBars();
  }
}

/** @type {(node: {position: Point, size: Point}) => Box} */
const boxOf = ({ position: [x, y], size: [width, height] }) => ({ x, y, halfWidth: width / 2, halfHeight: height / 2 });
