// Above the table of a noisy-OR or noisy-MAX node: the parameters that it is made from.
import { classes, html } from "../widgets/dom.js";
import { grid } from "../widgets/grid.js";

/** @import {NodePanel, NoisyPanel} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {GridRow} from "../widgets/grid.js" */

/**
 * @param {NodePanel} node
 * @param {NoisyPanel} noisy
 * @param {Send} send
 */
export function noisyParameters({ name, states, unit }, noisy, send) {
  /** @type {GridRow[]} */
  const rows = noisy.rows.map(({ cause, isOff, cells }) => {
    const label = cause ? cause.join(" = ") : "Leak (anything else)";
    return {
      labels: [label],
      className: classes(isOff && "is-minor"),
      cells: noisy.states.map((state, place) => ({
        ...cells[place],
        label: `${state} from ${label}`,
        enter: (text) => send("SetNoisyCell", { node: name, cause, state, text, unit }),
      })),
    };
  });
  const absent = html(
    "select",
    {
      value: noisy.absent,
      onchange: ({ currentTarget }) => send("MakeNoisy", { node: name, absent: currentTarget.value }),
    },
    states.map((state) => html("option", { value: state }, state)),
  );
  return html(
    "div",
    { key: "noisy" },
    html("p", {}, html("b", {}, `${noisy.kind}. `), "How likely is each cause, alone, to bring this about?"),
    grid(["Cause"], noisy.states, rows, "Noisy parameters"),
    html("label", { class: "bb-inline" }, "When no cause acts:", absent),
  );
}
