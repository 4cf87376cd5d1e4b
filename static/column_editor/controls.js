// Small parts that the list of columns and an opened column share.
import { html } from "../widgets/dom.js";

/** @import {Content} from "../widgets/dom.js" */

const MOST_UNFOLDED = 30;

/**
 * A list to choose from. A long one gets its options only once the user reaches for it.
 * @template Value
 * @param {string} label
 * @param {Value} chosen
 * @param {[Value, string][]} options
 * @param {(value: Value) => void} choose
 */
export function choice(label, chosen, options, choose) {
  const place = options.findIndex(([value]) => value === chosen);
  /** @param {number} at */
  const option = (at) => html("option", { value: String(at) }, options[at][1]);
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const unfold = ({ currentTarget: list }) => {
    if (list.options.length >= options.length) return;
    list.replaceChildren(...options.map((_, at) => option(at)));
    list.value = String(place);
  };
  const shown = options.length > MOST_UNFOLDED ? [Math.max(place, 0)] : [...options.keys()];
  return html(
    "select",
    {
      "aria-label": label,
      value: String(place),
      onfocus: unfold,
      onpointerdown: unfold,
      onchange: ({ currentTarget: list }) => choose(options[Number(list.value)][0]),
    },
    shown.map(option),
  );
}

/**
 * @param {string} words
 * @param {Content[]} control
 */
export const labelled = (words, ...control) => html("label", { key: words }, words, control);
