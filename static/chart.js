// Draws a Plotly figure over the last one. Streamlit's own chart starts afresh at each change, and draws twice.
import { html } from "./widgets/dom.js";
import { download } from "./widgets/download.js";
import { downloadMenu } from "./widgets/download_menu.js";

/** @import {Component} from "./widgets/streamlit.js" */
/** @typedef {{figure: string, name: string, onClick: ((point: number) => void) | null}} Wanted the figure is JSON */

const USUAL_FONT = 14; // pixels, as in ui/widgets/charts.py
const PNG_SCALE = 3;
/** A downloaded chart goes on paper, in a font that other programs have. */
const ON_PAPER = { color: "rgb(17,24,39)", fontFamily: "Arial, Helvetica, sans-serif", getPropertyValue: () => "" };
const CONFIG = { displayModeBar: false, showTips: false };
/** @type {WeakMap<Element, Chart>} by the element that Streamlit gives us */
const charts = new WeakMap();
/** @type {Promise<unknown> | undefined} shared, since separate imports can end in any order, and draw an old figure last */
let loading;

/**
 * What every figure takes from the page's theme.
 * @param {Pick<CSSStyleDeclaration, "color" | "fontFamily" | "getPropertyValue">} style
 * @param {number} size of the figure's own font, which is larger on a projector
 */
function template(style, size) {
  /** @param {number} opacity */
  const ink = (opacity) => `rgba(${style.color.match(/[\d.]+/g)?.slice(0, 3)},${opacity})`;
  const font = { color: ink(0.72), family: style.fontFamily };
  /** @param {number} standoff */
  const axis = (standoff) => ({
    gridcolor: ink(0.1),
    zerolinecolor: ink(0.1),
    automargin: true,
    exponentformat: "power", // or else 0.00005 reads 50μ
    minexponent: 6,
    tickfont: { size: size > USUAL_FONT ? size : 11 },
    title: { font: { size: size > USUAL_FONT ? size : 13 }, standoff },
  });
  const layout = {
    font,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    margin: { pad: 7 },
    legend: { valign: "top", font: { color: ink(1) } },
    xaxis: { ...axis(19), showgrid: false, zeroline: false },
    yaxis: axis(22),
    hoverlabel: {
      bgcolor: style.getPropertyValue("--st-background-color"),
      bordercolor: style.getPropertyValue("--st-border-color"),
      font: { ...font, color: ink(1), size: size - 1 },
    },
  };
  return { layout, data: { scatter: [{ marker: { line: { width: 0 } } }], bar: [{ marker: { line: { width: 0 } } }] } };
}

class Chart {
  #plot = /** @type {PlotlyElement} */ (html("div"));
  #frame = html(
    "div",
    { class: "bb-chart" },
    this.#plot,
    downloadMenu("Download this chart", {
      "SVG drawing": () => this.#save("svg"),
      "PNG picture": () => this.#save("png"),
    }),
  );
  #watcher = new ResizeObserver(() => this.#draw());
  #drawn = "";
  #parent;
  /** @type {Wanted} */
  #wanted = { figure: "", name: "", onClick: null };

  /** @param {Element} parent */
  constructor(parent) {
    this.#parent = parent;
    parent.append(this.#frame);
    this.#watcher.observe(this.#frame);
  }

  /** @param {Wanted} wanted */
  show(wanted) {
    this.#wanted = wanted;
    this.#draw();
  }

  #draw() {
    const width = this.#plot.clientWidth; // 0 while it is folded away
    const look = `${width} ${getComputedStyle(this.#frame).color} ${this.#wanted.figure}`;
    if (!width || look === this.#drawn) return;
    const { data, layout } = JSON.parse(this.#wanted.figure);
    const theme = template(getComputedStyle(this.#frame), layout.font.size);
    Plotly.react(this.#plot, data, { ...layout, width, template: theme }, CONFIG);
    if (!this.#drawn) this.#plot.on("plotly_click", ({ points }) => this.#wanted.onClick?.(points[0].pointIndex));
    this.#drawn = look;
  }

  /** @param {"svg" | "png"} format */
  async #save(format) {
    const { data, layout } = JSON.parse(this.#wanted.figure);
    const name = this.#wanted.name || `${document.title.split(" · ")[0]} chart`;
    const onPaper = { ...layout, paper_bgcolor: "#fff", template: template(ON_PAPER, layout.font.size) };
    const size = { width: this.#plot.clientWidth, height: layout.height, scale: format === "png" ? PNG_SCALE : 1 };
    const image = await fetch(await Plotly.toImage({ data, layout: onPaper }, { format, ...size }));
    download(`${name}.${format}`, await image.blob());
  }

  leave() {
    charts.delete(this.#parent);
    this.#watcher.disconnect();
    this.#frame.remove();
  }
}

/**
 * Streamlit calls this with each new figure, and when the theme changes.
 * @param {Component<{figure: string, name: string, version: string, isClickable: boolean}, {clicked: number}>} component
 */
export async function update({ data, parentElement, setTriggerValue }) {
  loading ??= import(new URL(`../plotly.js?${data.version}`, import.meta.url).href);
  await loading;
  const chart = charts.get(parentElement) ?? new Chart(parentElement);
  charts.set(parentElement, chart);
  /** @type {Wanted} */
  const wanted = {
    figure: data.figure,
    name: data.name,
    onClick: data.isClickable ? (at) => setTriggerValue("clicked", at) : null,
  };
  chart.show(wanted);
  return () => chart.leave();
}
