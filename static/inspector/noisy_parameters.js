// Above the table of a noisy-OR or noisy-MAX node: the parameters that it is made from.
import { button, classes, html } from "../widgets/dom.js";
import { grid } from "../widgets/grid.js";
import { awaited } from "../widgets/typing.js";

/** @import {NodePanel, NoisyPanel} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {GridRow} from "../widgets/grid.js" */

/**
 * @param {NodePanel} node
 * @param {NoisyPanel} noisy
 * @param {Send} send
 */
export function noisyParameters({ name, states, unit, table }, noisy, send) {
  /** @type {GridRow[]} */
  const rows = noisy.rows.map(({ cause, isOff, cells }) => {
    const label = cause ? cause.join(" = ") : "Leak (anything else)";
    return {
      labels: [label],
      className: classes(isOff && "is-minor"),
      cells: noisy.states.map((state, place) => ({
        ...cells[place],
        label: `${state} from ${label}`,
        className: classes(cells[place].isInvented && "is-unfilled"),
        place: { node: name, field: "causes", states: cause ? [cause, [name, state]] : [[name, state]] },
        enter: (text) => send("SetNoisyCell", { node: name, cause, state, text, unit }),
      })),
    };
  });
  const hasInvented = noisy.rows.some(({ cells }) => cells.some(({ isInvented }) => isInvented));
  const unfit = button(
    table.hasCases ? "Use the counted rows" : "Use the table as it was",
    () => send("MakePlain", { node: name, is_unfitted: true }),
    {
      class: "bb-link",
    },
  );
  const resting = [
    ...noisy.parents.map((parent) =>
      choice(`${parent.name} does nothing when`, parent.states, parent.off, (state) =>
        send("MakeNoisy", { node: name, off: [parent.name, state] }),
      ),
    ),
    choice(`When no cause acts, ${name} is`, states, noisy.absent, (absent) =>
      send("MakeNoisy", { node: name, absent, is_swap: true }),
    ),
    noisy.states.length > 1 &&
      choice("When causes disagree, the winner is", noisy.states, noisy.states[0], (winner) =>
        send("MakeNoisy", { node: name, winner }),
      ),
  ];
  return html(
    "div",
    { key: "noisy" },
    html("p", {}, html("b", {}, `${noisy.kind}. `), "How likely is each cause, alone, to bring this about?"),
    grid(["Cause"], noisy.states, rows, "Noisy parameters"),
    hasInvented &&
      html("p", { key: "invented", class: "bb-warning" }, "Numbers in italics are stand-ins for your own."),
    noisy.fit && html("p", { key: "fit", class: "bb-note" }, noisy.fit, " ", unfit),
    html("div", { key: "resting" }, resting),
  );
}

/**
 * @param {string} label
 * @param {string[]} states
 * @param {string} value
 * @param {(state: string) => void} choose
 */
function choice(label, states, value, choose) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget: list }) => {
    awaited.add(list);
    choose(list.value);
  };
  const none = value === "" && html("option", { key: "none", value, disabled: true }, "choose…");
  const options = states.map((state) => html("option", { value: state }, state));
  return html(
    "label",
    { class: "bb-inline" },
    label,
    html("select", { value, onchange, "aria-label": label }, none, options),
  );
}
