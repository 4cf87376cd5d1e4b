// The Evidence tab: a measured value, a likelihood for evidence that is not certain, and the belief in full.
import { button, html } from "../widgets/dom.js";
import { field } from "../widgets/field.js";
import { grid } from "../widgets/grid.js";
import { dirty, isComposing, markEntered } from "../widgets/typing.js";

/** @import {NodePanel} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Enter} from "../widgets/field.js" */
/** @import {ShownPanel} from "./expected_panel.js" */

/**
 * @param {ShownPanel} node
 * @param {Send} send
 */
export function evidenceTab(node, send) {
  if (node.isOutline) return null; // only the server knows which fields there are
  /** @type {Enter} */
  const observe = (text) => text.trim() && send("ObserveNumber", { node: node.name, text });
  const number = node.takesNumbers && field("", observe, { placeholder: "a number", size: 10 });
  const beliefs = node.belief.map((text, place) => ({ labels: [node.states[place]], cells: [{ text }] }));
  return [
    number && html("label", { class: "bb-inline" }, "Observe the value", number),
    likelihoodForm(node, send),
    beliefs.length > 0 && grid(["State"], ["Belief in full"], beliefs, "Belief"),
  ];
}

/**
 * @param {NodePanel} node
 * @param {Send} send
 */
function likelihoodForm({ name, states, likelihood, hasFinding }, send) {
  /**
   * The numbers only mean something together, so they are entered together.
   * @param {Event & {currentTarget: Element}} event
   */
  const enter = (event) => {
    event.preventDefault();
    const inputs = [...event.currentTarget.querySelectorAll("input")];
    for (const input of inputs) markEntered(input);
    send("SetLikelihood", {
      node: name,
      texts: Object.fromEntries(states.map((state, at) => [state, inputs[at].value])),
    });
  };
  /** @type {Enter} */
  const hold = (_, input) => dirty.add(input);
  const rows = states.map((state, place) => ({
    labels: [state],
    cells: [{ text: likelihood[place], label: `Likelihood of ${state}`, enter: hold }],
  }));
  return html(
    "form",
    {
      key: "likelihood",
      onsubmit: enter,
      onkeydown(event) {
        const isInLastRow = event.target instanceof Element && event.target.matches("tr:last-child input");
        if (event.key === "Enter" && isInLastRow && !isComposing(event)) enter(event);
      },
    },
    html("p", {}, "Not certain what you saw? Say how likely your observation would be under each state."),
    grid(["If the state is"], ["Likelihood"], rows, "Likelihood"),
    html("p", { class: "bb-note" }, "Only the ratios matter: 80 and 20 become 1 and 0.25. A 0 rules the state out."),
    html(
      "p",
      { class: "bb-inline" },
      html("button", { type: "submit", class: "bb-primary" }, "Enter likelihood"),
      button("Retract", () => send("Retract", { nodes: [name] }), { disabled: !hasFinding }),
    ),
  );
}
