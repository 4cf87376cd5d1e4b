// A column of numbers: its histogram with cuts to drag, and the other ways to place them.
import { html } from "../widgets/dom.js";
import { field } from "../widgets/field.js";
import { choice, labelled } from "./controls.js";

/** @import {Cutting} from "../protocol/types.js" */
/** @import {Send} from "./column_editor.js" */

/** @type {[Cutting["method"], string][]} */
const METHODS = [
  ["frequency", "Equally many cases each"],
  ["width", "Equally wide"],
  ["mdl", "Where they predict best"],
  ["own", "My own cuts"],
];

/** @param {number} number */
const shown = (number) => String(Number(number.toPrecision(12)));

/**
 * @param {string} column
 * @param {Cutting} plan
 * @param {string} firstState
 * @param {Send} send
 */
export function cutting(column, plan, firstState, send) {
  /** @param {number[]} cuts */
  const setCuts = (cuts) => send({ type: "TypeCuts", column, text: cuts.map(shown).join(", ") });
  const hint = `Drag a cut to move it. ${plan.needed === null ? "Click to add one; double-click one to remove it. " : ""}`;
  return html(
    "div",
    { key: "cutting", class: "bb-cutting" },
    chart(plan, setCuts),
    !plan.isFixed && [
      html("div", { class: "bb-column-tools" }, controls(column, plan, firstState, send)),
      html("p", {}, `${hint}A number on a cut goes to the higher range.`),
    ],
  );
}

/**
 * @param {string} column
 * @param {Cutting} plan
 * @param {string} firstState
 * @param {Send} send
 */
function controls(column, { method, needed, targets, target, count, text, isFalling }, firstState, send) {
  const type = "SetCutting";
  const methods = METHODS.filter(([name]) => name !== "mdl" || targets.length > 0);
  /** @type {[string | null, string][]} */
  const others = targets.map((name) => [name, name]);
  const isEven = method === "frequency" || method === "width";
  return [
    needed === null && choice("How to cut", method, methods, (chosen) => send({ type, column, method: chosen })),
    isEven &&
      labelled(
        "How many",
        field(String(count), (typed) => send({ type, column, count: typed }), { size: 3 }),
      ),
    method === "mdl" && choice("The column to predict", target, others, (name) => send({ type, column, target: name })),
    labelled(
      "Cut at",
      field(text, (typed) => send({ type: "TypeCuts", column, text: typed }), { placeholder: "18, 40, 65" }),
    ),
    needed !== null &&
      html(
        "label",
        {},
        html("input", {
          type: "checkbox",
          checked: isFalling,
          onchange: ({ currentTarget }) => send({ type, column, isFalling: currentTarget.checked }),
        }),
        isFalling ? "The states run from high to low" : `“${firstState}” is the highest`,
      ),
  ];
}

/**
 * @param {Cutting} plan
 * @param {(cuts: number[]) => void} setCuts
 */
function chart(plan, setCuts) {
  const { edges, heights, cuts, step, isFixed, needed } = plan;
  const [first, last] = [edges[0], edges[edges.length - 1]];
  const [low, high] = [Math.min(first, ...cuts), Math.max(last, ...cuts)];
  /** @param {number} number */
  const share = (number) => `${(100 * (number - low)) / (high - low)}%`;
  /** @type {(event: MouseEvent, area: Element) => number} */
  const numberAt = ({ clientX }, area) => {
    const { left, width } = area.getBoundingClientRect();
    const along = Math.min(1, Math.max(0, (clientX - left) / width));
    return Math.round((low + along * (high - low)) / step) * step;
  };
  const bars = heights.map((height, place) => {
    const width = share(low + edges[place + 1] - edges[place]);
    return html("i", { style: `left: ${share(edges[place])}; width: ${width}; height: ${100 * height}%` });
  });

  /** @type {(cut: number, place: number) => HTMLElement} */
  const handle = (cut, place) => {
    const moveTo = (/** @type {number} */ number) => setCuts(cuts.with(place, number));
    const remove = () => {
      if (needed === null && cuts.length > 1) setCuts(cuts.toSpliced(place, 1));
    };
    const label = html("span", {}, shown(cut));
    if (isFixed) return html("div", { key: "cut", class: "bb-cut", style: `left: ${share(cut)}` }, label);
    return html(
      "div",
      {
        key: "cut",
        class: "bb-cut",
        style: `left: ${share(cut)}`,
        role: "slider",
        tabindex: 0,
        "aria-label": `Cut ${place + 1}`,
        "aria-valuenow": cut,
        onclick: (event) => event.stopPropagation(),
        ondblclick: remove,
        onpointerdown: ({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId),
        onpointermove(event) {
          const { currentTarget: line } = event;
          if (!line.hasPointerCapture(event.pointerId) || !line.parentElement) return;
          const number = numberAt(event, line.parentElement);
          line.style.left = share(number);
          line.setAttribute("aria-valuenow", shown(number));
          line.firstElementChild?.replaceChildren(shown(number));
        },
        onpointerup({ currentTarget: line }) {
          const number = Number(line.getAttribute("aria-valuenow"));
          if (number !== cut) moveTo(number);
        },
        onkeydown(event) {
          const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
          if (steps) moveTo(cut + steps * step);
          if (event.key === "Delete" || event.key === "Backspace") remove();
        },
      },
      label,
    );
  };

  /** @param {MouseEvent & {currentTarget: HTMLElement}} event */
  const add = (event) => {
    if (!isFixed && needed === null) setCuts([...cuts, numberAt(event, event.currentTarget)]);
  };
  return html(
    "div",
    { class: "bb-histogram", "data-fixed": isFixed, onclick: add },
    html("div", { key: "bars" }, bars),
    html(
      "div",
      { key: "ends", class: "bb-histogram-ends" },
      [low < first ? "" : plan.ends[0], high > last ? "" : plan.ends[1]].map((end) => html("span", {}, end)),
    ),
    cuts.map(handle),
  );
}
