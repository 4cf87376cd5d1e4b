// The steps of a presentation. This panel stays while the user sets up the next step on the canvas.
import { button, html, iconButton } from "../widgets/dom.js";
import { longField } from "../widgets/field.js";

/** @import {View} from "../canvas/points.js" */
/** @import {Selection} from "../editor/selection.js" */
/** @import {Presenter} from "../present/presenter.js" */
/** @import {ListedStep} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {InspectorState} from "./state.js" */

/**
 * @param {ListedStep[]} steps
 * @param {Send} send
 * @param {Pick<InspectorState, "showSteps">} inspector
 * @param {Pick<Presenter, "goTo">} presenter
 * @param {Pick<Selection, "onlyNode">} selection
 * @param {() => View | null} partInView
 */
export function stepsPanel(steps, send, inspector, presenter, selection, partInView) {
  /** @param {number | null} number */
  const record = (number) => () => send("RecordStep", { number, node: selection.onlyNode, view: partInView() });
  /** @param {{currentTarget: Element}} event */
  const add = ({ currentTarget }) => {
    record(null)();
    [...(currentTarget.closest(".bb-inspector")?.querySelectorAll("textarea") ?? [])].at(-1)?.focus();
  };
  return [
    html(
      "div",
      { class: "bb-heading" },
      html("h2", {}, "Steps"),
      iconButton("✕", "Close the steps", () => inspector.showSteps(false)),
    ),
    html(
      "p",
      { class: "bb-note" },
      "Set the findings, select a node and zoom as you want them. Then record a step. Present walks through the steps with the arrow keys or a clicker.",
    ),
    html("p", {}, button("Record a step", add, { class: "bb-primary" })),
    html(
      "ol",
      { class: "bb-steps" },
      steps.map((step, number) => stepItem(step, number, steps.length, send, presenter, record(number))),
    ),
  ];
}

/**
 * @param {ListedStep} step
 * @param {number} number
 * @param {number} count
 * @param {Send} send
 * @param {Pick<Presenter, "goTo">} presenter
 * @param {() => void} recordAgain
 */
function stepItem(step, number, count, send, presenter, recordAgain) {
  const { findings, node, caption, guessFirst, lost, isPossible } = step;
  const name = `step ${number + 1}`;
  /** @type {(symbol: string, label: string, to: number | null) => Element} */
  const move = (symbol, label, to) =>
    iconButton(symbol, label, () => send("MoveStep", { number, to }), {
      disabled: to !== null && (to < 0 || to >= count),
    });
  const accept = () => send("DescribeStep", { number, accepts_losses: true });
  const guess = html("input", {
    type: "checkbox",
    checked: guessFirst,
    onchange: ({ currentTarget }) => send("DescribeStep", { number, guess_first: currentTarget.checked }),
  });
  return html(
    "li",
    {},
    button(`${number + 1}. ${findings}${node === null ? "" : ` · ${node}`}`, () => presenter.goTo(number), {
      class: "bb-link",
      title: `Show ${name}`,
    }),
    lost && warning(`An edit took away ${lost}. `, button("That is fine", accept, { class: "bb-link" })),
    !isPossible && warning("These findings are now impossible. Change the zeros in the tables, or record it again."),
    longField(caption, (text) => send("DescribeStep", { number, caption: text }), {
      place: { node: null, field: `caption of ${name}` },
      placeholder: "Caption",
      "aria-label": `Caption of ${name}`,
    }),
    html(
      "div",
      { class: "bb-heading" },
      html("label", { class: "bb-inline", title: "Hide the beliefs until you reveal them" }, guess, "Guess first"),
      html(
        "span",
        {},
        iconButton("↻", `Record ${name} again, from the canvas`, recordAgain),
        move("↑", `Move ${name} up`, number - 1),
        move("↓", `Move ${name} down`, number + 1),
        move("✕", `Delete ${name}`, null),
      ),
    ),
  );
}

/** @param {...(string | Element)} content */
const warning = (...content) => html("p", { class: "bb-warning", role: "note" }, content);
