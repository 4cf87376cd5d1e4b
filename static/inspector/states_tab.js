// The States tab: add, rename, reorder and remove.
import { button, html, iconButton } from "../widgets/dom.js";
import { commit, field } from "../widgets/field.js";
import { awaited } from "../widgets/typing.js";

/** @import {NodePanel} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Enter} from "../widgets/field.js" */

/** @type {WeakMap<Element, {shown: string, sent: string}>} each field's last renaming */
const renamings = new WeakMap();

/**
 * @param {NodePanel} node
 * @param {Send} send
 */
export function statesTab(node, send) {
  /** @type {Enter} */
  const add = (state, input) => {
    input.value = "";
    if (state.trim()) send("AddState", { node: node.name, state });
  };
  const newState = field("", add, { placeholder: "Another state", "aria-label": "New state" });
  const addTyped = button("Add", ({ currentTarget }) => {
    const input = fieldBeside(currentTarget);
    if (input) commit(input);
    input?.focus();
  });
  const rows = node.states.map((_, place) => stateRow(node, place, send));
  return [
    html("ul", { class: "bb-list" }, rows, html("li", { key: "new" }, newState, addTyped)),
    html("p", { class: "bb-note" }, "Exactly one state holds at a time. Renaming and reordering keep your numbers."),
  ];
}

/**
 * @param {NodePanel} node
 * @param {number} place
 * @param {Send} send
 */
function stateRow({ name: node, states }, place, send) {
  const shown = states[place];
  /**
   * The state may have been renamed a moment ago, before the server has answered.
   * @param {Element} element
   */
  const current = (element) => {
    const input = fieldBeside(element);
    return (input && awaited.has(input) && renamings.get(input)?.sent) || shown;
  };
  /** @type {Enter} */
  const rename = (text, input) => {
    const old = renamings.get(input)?.shown === shown ? current(input) : shown;
    const isFree = text.trim() && !states.some((other) => other !== shown && other === text.trim());
    renamings.set(input, { shown, sent: isFree ? text.trim() : old });
    send("RenameState", { node, state: old, name: text });
  };
  /** @type {(symbol: string, label: string, disabled: boolean, run: (state: string) => void) => Element} */
  const act = (symbol, label, disabled, run) =>
    iconButton(symbol, label, ({ currentTarget }) => run(current(currentTarget)), { disabled });
  return html(
    "li",
    {},
    field(shown, rename, {
      "aria-label": `State ${place + 1}`,
      onfocus: ({ currentTarget }) => currentTarget.select(),
      onkeydown({ key, currentTarget }) {
        if (key === "Enter") currentTarget.closest("li")?.nextElementSibling?.querySelector("input")?.focus();
      },
    }),
    act("↑", `Move ${shown} up`, place === 0, (state) => send("MoveState", { node, state, steps: -1 })),
    act("↓", `Move ${shown} down`, place === states.length - 1, (state) =>
      send("MoveState", { node, state, steps: 1 }),
    ),
    act("✕", `Remove ${shown}`, states.length === 1, (state) => send("RemoveState", { node, state })),
  );
}

/** @param {Element} element */
const fieldBeside = (element) => element.closest("li")?.querySelector("input");
