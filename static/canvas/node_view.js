// One node on the canvas: built when its name, states or size change, and otherwise patched.
import { setColour } from "../widgets/colours.js";
import { setAttribute, setText, svg } from "../widgets/dom.js";
import { boxOf } from "./points.js";
import { measure, shortenedApart } from "./text_widths.js";
import { filling, Title } from "./titles.js";

/** @import {PlacedNode} from "../editor/expected_nodes.js" */
/** @import {Belief, CanvasNode, Metrics} from "../protocol/types.js" */
/** @typedef {PlacedNode & {isSelected?: boolean, hasFindings?: boolean, colour?: string}} DrawnNode */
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
const FAR_SIZES = [39, 34, 30, 26, 23, 20];
const BARE_FAR_SIZES = [...FAR_SIZES, 18, 16, 14]; // a box without bars is low, and the name is all that it has
const FAR_ROW = 10;
const SHRINKING = [1, 0.95, 0.9, 0.85]; // the server can only guess a name's width, so one may just miss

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
    const { name, states, size, isLarge, isNameOnly } = node;
    const [width, height] = size;
    const { fontSize, titleBaseline, margin, labelGap } = metrics;
    const longest = Math.max(metrics.leastLabel, ...states.map((state) => measure(state, fontSize)));
    const shared = width - margin - labelGap - metrics.percentWidth; // by a state's name and its bar
    const labelWidth = Math.min(longest, shared - metrics.leastBar);
    this.#bar = { x: margin + labelWidth + labelGap, width: shared - labelWidth };
    const labels = isNameOnly ? [] : shortenedApart(states, labelWidth, fontSize);
    const firstRow = height - metrics.foot - states.length * metrics.row;
    this.#rows = labels.map((label, place) => this.#row(states[place], place, label, { ...metrics, firstRow }));
    this.title = nearTitle(node, metrics, firstRow);
    // From afar the name takes most of the box, and the bars, without their words, lie along its foot.
    const farRows = isNameOnly ? 0 : Math.min(FAR_ROW * states.length, height * 0.4);
    const farFit = filling(
      width - 16,
      2,
      height - farRows - (isNameOnly ? 4 : 9),
      isNameOnly ? BARE_FAR_SIZES : FAR_SIZES,
    );
    // A title that a file repeats has had its identifier added, for which there is no room from afar.
    this.farTitle = new Title(name.replace(` (${node.identifier})`, ""), "bb-far-name", width / 2, farFit);
    const [across, down] = [(width - 2 * margin) / this.#bar.width, farRows / (states.length * metrics.row)];
    const shift = [margin - across * this.#bar.x, height - 6 - farRows - down * firstRow];
    const rows = svg(
      "g",
      { class: "bb-rows", style: `--afar: matrix(${[across, 0, 0, down, ...shift]})` },
      this.#rows.map((row) => row.element),
    );
    this.#parts = {
      tooltip: svg("title"),
      tag: svg("text", {
        class: "bb-tag",
        x: isNameOnly ? 4 : width - 10,
        y: isNameOnly ? height + 13 : titleBaseline - 1,
      }),
      // Below the box, since arrowheads mostly come from above.
      caption: svg("text", { class: "bb-caption", x: 4, y: height + 18 }),
      flag: svg("text", { class: "bb-flag", x: width - 4, y: height + 13 }),
      marks: svg("g", { class: "bb-marks" }),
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
      this.#parts.marks,
      rows,
      svg(
        "g",
        { class: "bb-handle", "data-handle": true, transform: `translate(${width} ${height / 2})` },
        svg("title", {}, "Drag to another node to add an arc"),
        svg("circle", { class: "bb-hit", r: 13, cx: 5 }),
        svg("circle", { r: 6.5 }),
      ),
    );
    setAttribute(this.element, "data-name-only", isNameOnly);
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
  suits({ states, size, isLarge, isNameOnly }) {
    const own = this.node;
    const hasSameStates = own.states.length === states.length && own.states.every((state, at) => state === states[at]);
    const hasSameLook = own.isLarge === isLarge && own.isNameOnly === isNameOnly;
    return hasSameStates && hasSameLook && own.size[0] === size[0] && own.size[1] === size[1];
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
    if (changed("colour", "isTarget")) this.#mark();
    if (changed("description", "table", "colourSet")) {
      const lines = [node.name, node.colourSet && `Colour: ${node.colourSet}`, node.description.slice(0, 400)];
      setText(this.#parts.tooltip, lines.filter(Boolean).join("\n"));
      setText(this.#parts.flag, TABLE_TAGS[node.table]);
      setAttribute(this.element, "data-table", node.table || null);
    }
    if (changed("belief", "prior", "pressed", "hasFindings", "isTarget")) this.#showBeliefs();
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

  /** Its colour's tab, and the rings of a target. */
  #mark() {
    const { colour, isTarget, size } = this.node;
    setColour(this.element, colour);
    setAttribute(this.element, "data-target", isTarget);
    const rings = isTarget ? [8, 3.5].map((r) => svg("circle", { cx: size[0] - 2, cy: 2, r })) : [];
    const tab = colour ? [svg("rect", { class: "bb-tab", x: 1, y: 10, width: 5, height: 17, rx: 2 })] : [];
    this.#parts.marks.replaceChildren(...tab, ...rings);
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
    if (this.node.isNameOnly) setText(this.#parts.tag, typeof finding === "string" ? `= ${finding}` : softTag || "");
    else if (this.node.isLarge) setText(this.#parts.tag, tag.replace(/[ a-z()]/g, ""));
    else setText(this.#parts.tag, tag || (this.node.isTarget ? "target" : ""));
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

/**
 * @param {PlacedNode} node
 * @param {Metrics} metrics
 * @param {number} firstRow its top, which says how many lines the name has been given
 */
function nearTitle({ name, size: [width, height], isNameOnly }, metrics, firstRow) {
  const { titleSize, titleBaseline, titleLine, margin } = metrics;
  const sizes = SHRINKING.map((share) => share * titleSize);
  if (isNameOnly) return new Title(name, "bb-name", width / 2, filling(width - 2 * margin, 4, height - 8, sizes));
  return new Title(name, "bb-name", margin, {
    sizes,
    lines: () => 1 + Math.round((firstRow - metrics.firstRow) / titleLine),
    room: (line) => width - (line === 0 ? metrics.besideTitle : 2 * margin),
    baseline: (_, line, count) =>
      titleBaseline + line * titleLine + (firstRow - metrics.firstRow - (count - 1) * titleLine) / 2,
  });
}
