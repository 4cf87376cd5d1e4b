// Above the table of a noisy-OR or noisy-MAX node: the parameters that it is made from.
import { button, classes, html } from "../widgets/dom.js";
import { grid } from "../widgets/grid.js";
import { takeWaiting } from "../widgets/typed_run.js";
import { awaited } from "../widgets/typing.js";
import { unentered } from "../widgets/unentered.js";

/** @import {NodePanel, NoisyPanel} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {GridRow} from "../widgets/grid.js" */
/** @import {Place, Typed} from "../widgets/unentered.js" */

/**
 * Enter cells of one row in one step, since the row's sum may be over 1 between them.
 * @param {string} node
 * @param {Typed[]} cells
 * @param {NodePanel["unit"]} unit
 * @param {Send} send
 */
export function enterCauses(node, cells, unit, send) {
  /** @type {[string, string][]} */
  const [[state, text], ...others] = cells.map((cell) => [cell.place.states?.at(-1)?.[1] ?? "", cell.text]);
  const cause = cells[0].place.states?.at(-2) ?? null;
  unentered.attempt(cells, () => send("SetNoisyCell", { node, cause, state, text, unit, others }));
}

/**
 * @param {NodePanel} node
 * @param {NoisyPanel} noisy
 * @param {Send} send
 */
export function noisyParameters({ name, states, unit, table }, noisy, send) {
  /** @type {GridRow[]} */
  const rows = noisy.rows.map(({ cause, isOff, cells }) => {
    const label = cause ? cause.join(" = ") : "Leak (anything else)";
    /** @type {Place[]} */
    const places = noisy.states.map((state) => ({
      node: name,
      field: "causes",
      states: cause ? [cause, [name, state]] : [[name, state]],
    }));
    /** @type {(place: Place) => (text: string, input: HTMLInputElement) => void} */
    const typing = (place) => (text, input) => {
      const others = [...(input.closest("tr")?.querySelectorAll("input") ?? [])]
        .map((other, at) => ({ place: places[at], text: other === input ? "" : takeWaiting(other, places[at]) }))
        .filter((other) => other.text);
      enterCauses(name, [{ place, text }, ...others], unit, send);
    };
    return {
      labels: [label],
      className: classes(isOff && "is-minor"),
      cells: noisy.states.map((state, place) => ({
        ...cells[place],
        label: `${state} from ${label}`,
        className: classes(cells[place].isInvented && "is-unfilled"),
        place: places[place],
        enter: typing(places[place]),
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
