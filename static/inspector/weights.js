// Beside the table of a node with weighted causes: the directions and weights that it is made from.

import { menuButton } from "../widgets/action.js";
import { button, classes, html } from "../widgets/dom.js";
import { field } from "../widgets/field.js";
import { counted } from "../widgets/phrases.js";
import { slider } from "../widgets/slider.js";
import { unentered } from "../widgets/unentered.js";
import { note } from "./notes.js";

/** @import {NodePanel, Preview, Scale, WeightedPanel} from "../protocol/types.js" */
/** @import {MenuItem} from "../widgets/menu.js" */
/** @import {Place} from "../widgets/unentered.js" */
/** @import {TableParts} from "./assembly.js" */

const PLAINLY_MORE = /^(yes|true|present|(very )?high)$|\d/i; // any other top of a scale must be said
const WEIGHT = { most: 10, step: 0.5 };
const UNCERTAINTY = { most: 0.5, step: 0.01 };
/** @type {[WeightedPanel["rule"], string][]} */
const RULES = [
  ["mean", "a good cause makes up for a poor one"],
  ["minimum", "the lowest cause holds it down"],
  ["maximum", "the highest cause lifts it"],
];

/**
 * @param {NodePanel} node
 * @param {WeightedPanel} weighted
 * @param {TableParts} parts
 */
export function weights(node, weighted, parts) {
  const [{ name }, { send, menu }] = [node, parts];
  const [own, { rule: chosen }] = [weighted.scales[weighted.causes.length], weighted];
  const causes = weighted.causes.map(({ name: parent, weight, lowers }, place) => {
    const way = lowers ? "lowers" : "raises";
    const sense = `${parent} going ${weighted.scales[place].words} ${way} ${name}.`;
    const top = weighted.scales[place].states.at(-1) ?? "";
    const label = PLAINLY_MORE.test(top) ? parent : `${parent}: ${top}`;
    return html(
      "div",
      { subject: parent, class: classes(Number(weight) === 0 && "is-idle") },
      html("span", { title: Number(weight) === 0 ? `${parent} has no effect until it has a weight.` : sense }, label),
      button(`${lowers ? "↓" : "↑"} ${way}`, () => send("SetDirection", { node: name, parent, lowers: !lowers }), {
        title: `${sense} Click to turn that round.`,
        "aria-label": `${parent} ${way} it`,
      }),
      number(`Weight of ${parent}`, weight, WEIGHT, name, parts, (text) => ({
        type: "SetWeight",
        node: name,
        parent,
        text,
      })),
    );
  });
  const rules = () =>
    RULES.map(([rule, detail]) => ({
      label: `The ${rule}`,
      detail,
      isOn: () => rule === chosen,
      run: () => send("SetRule", { node: name, rule }),
    }));
  const refusals = unentered.left.filter(({ place, refusal }) => refusal && place.node === name && isOfNumber(place));
  return html(
    "div",
    { key: "weights" },
    html(
      "div",
      { class: "bb-weights" },
      causes,
      html(
        "div",
        { key: "uncertainty", class: "is-last" },
        html("span", { title: "How far the result strays from what the causes point to" }, "Uncertainty"),
        number("Uncertainty", weighted.uncertainty, UNCERTAINTY, name, parts, (text) => ({
          type: "SetUncertainty",
          node: name,
          text,
        })),
      ),
    ),
    refusals.map(({ refusal }) => html("p", { class: "bb-refusal" }, refusal)),
    html(
      "div",
      { key: "choices", class: "bb-inline bb-tools" },
      menuButton(`Take the ${chosen}`, (at) => menu.open(rules(), at)),
      menuButton(`Rises ${own.words}`, (at) => menu.open(scaleItems(node, weighted.scales, parts), at)),
    ),
  );
}

/** @param {Place} place */
const isOfNumber = ({ field }) => /^(Weight of |Uncertainty$)/.test(field);

/**
 * A slider, and a field for the same number.
 * @param {string} label
 * @param {string} value
 * @param {typeof WEIGHT} range
 * @param {string} node
 * @param {TableParts} parts
 * @param {(text: string) => Preview["edit"]} edit
 */
function number(label, value, range, node, { previews }, edit) {
  const place = { node, field: label };
  /** @param {string} text */
  const enter = (text) => unentered.attempt([{ place, text }], () => previews.enter(edit(text)));
  return [
    slider(value, range, (text) => previews.show(edit(text)), enter, { "aria-label": label, "aria-valuetext": value }),
    field(value, enter, { place, isReplacing: true, key: "typed", "aria-label": `${label}, as a number` }),
  ];
}

/**
 * The node's own scale comes first.
 * @param {NodePanel} node
 * @param {Scale[]} scales
 * @param {TableParts} parts
 * @returns {MenuItem[]}
 */
function scaleItems({ name, states, parentStates }, scales, { send }) {
  const items = scales.map(({ of, states: ranked }, place) => {
    const listed = parentStates[place] ?? states;
    const orders = new Map([ranked, ranked.toReversed(), listed].map((order) => [JSON.stringify(order), order]));
    return [
      `${of}, from lowest to highest`,
      ...[...orders.values()].map((order, turn) => ({
        label: order.join(", "),
        isOn: () => turn === 0,
        run: () => send("SetScale", { node: name, of, states: order }),
      })),
    ];
  });
  return [...items.slice(-1), ...items.slice(0, -1)].flat();
}

/**
 * It grows as rows are typed, so it must not stand above them.
 * @param {NodePanel} node
 * @param {WeightedPanel} weighted
 * @param {TableParts} parts
 */
export function pins({ name, table }, { pinnedCount, fit, canGoBack }, { send }) {
  const goBack = button(
    table.hasCases ? "Use the counted rows" : "Use the table as it was",
    () => send("MakePlain", { node: name, is_unfitted: true }),
    { class: "bb-link" },
  );
  return html(
    "div",
    { key: "pins" },
    pinnedCount === 0
      ? note("Type in any row to pin it.")
      : html(
          "div",
          { class: "bb-inline bb-tools" },
          button(`Fit to the pinned ${pinnedCount === 1 ? "row" : "rows"}`, () => send("FitWeights", { node: name })),
          button(`Unpin ${counted(pinnedCount, "row")}`, () => send("Unpin", { node: name })),
        ),
    fit && note(fit, " ", canGoBack && goBack),
  );
}
