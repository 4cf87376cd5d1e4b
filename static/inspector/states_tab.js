// The States tab: add, rename, reorder and remove.
import { PRESETS } from "../editor/state_presets.js";
import { readBlock } from "../widgets/blocks.js";
import { button, html, iconButton } from "../widgets/dom.js";
import { field, isEditing } from "../widgets/field.js";
import { commit, dirty, isComposing } from "../widgets/typing.js";

/** @import {NodePanel} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Enter} from "../widgets/field.js" */

const PLAIN = "Renaming and reordering keep your numbers.";
const RANKED = "Their order says which wins when causes disagree.";
const WEIGHED = "Weighted causes rank them in this order, so moving one changes beliefs.";
const MOST_PASTED = 300; // cells that each become a state; more are no list of names

/** @type {{node: string, place: number, state: string, name: string}[]} typed down the list while another had it */
const waiting = [];
addEventListener("pointerdown", () => waiting.splice(0), true);

/**
 * @param {NodePanel} node
 * @param {Send} send
 */
export function statesTab(node, send) {
  /** @type {Enter} */
  const add = (state, input) => {
    input.value = "";
    if (state.trim()) send("AddState", { node: node.name, state, is_ranking: true });
  };
  const newState = field("", add, {
    place: { node: node.name, field: "states" },
    placeholder: "Another state",
    "aria-label": "New state",
    onpaste: (event) => pasteNames(event, node, node.states.length, send),
    onkeydown(event) {
      if (event.key !== "Tab" || event.shiftKey || !dirty.has(event.currentTarget)) return;
      event.preventDefault(); // the next name comes here too
      commit(event.currentTarget);
    },
  });
  /** @param {{currentTarget: Element}} event */
  const addTyped = ({ currentTarget }) => {
    const input = currentTarget.closest("li")?.querySelector("input");
    if (!input) return;
    input.focus();
    dirty.add(input); // its text may be from an earlier visit
    commit(input);
  };
  // Leaving the field would add the state at the press, and move the button from under the release.
  const addButton = button("Add", addTyped, { onmousedown: (event) => event.preventDefault() });
  const isRanked = node.noisy !== null && node.states.length > 2;
  const meanings = new Map(node.meanings);
  const rows = node.states.map((state, place) => stateRow(node, place, meanings.get(state), send));
  const presets = PRESETS.filter(({ states }) => String(states) !== String(node.states)).map(({ label, states }) =>
    button(label, () => send("UseStates", { nodes: [node.name], states }), { key: label, class: "bb-chip" }),
  );
  return [
    html("ul", { class: "bb-list", onkeydown: moveByArrow }, rows, html("li", { key: "new" }, newState, addButton)),
    html(
      "p",
      { class: "bb-note" },
      "Exactly one state holds at a time. ",
      isRanked ? RANKED : node.isWeighedAsListed ? WEIGHED : PLAIN,
    ),
    !node.takesNumbers && html("p", { class: "bb-inline" }, html("span", { class: "bb-note" }, "Or use"), presets),
  ];
}

/**
 * Tab goes from name to name, so that typing never lands on a button. The arrows reach those.
 * @param {KeyboardEvent} event
 */
function moveByArrow(event) {
  const { target, key } = event;
  if (!(target instanceof HTMLElement) || event.shiftKey || isComposing(event)) return;
  const row = target.closest("li");
  const parts = [...(row?.querySelectorAll("input, button:enabled") ?? [])];
  const place = parts.indexOf(target);
  /** @type {Record<string, Element | null | undefined>} */
  const neighbours = {
    ArrowUp: row?.previousElementSibling?.querySelector("input"),
    ArrowDown: row?.nextElementSibling?.querySelector("input"),
  };
  if (!(target instanceof HTMLInputElement && isEditing(target))) {
    Object.assign(neighbours, { ArrowLeft: parts[place - 1], ArrowRight: parts[place + 1] });
  }
  const next = neighbours[key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}

/**
 * Several cells name the states from `first` on, in their order, and any left over are added.
 * @param {ClipboardEvent & {currentTarget: HTMLInputElement}} event
 * @param {Pick<NodePanel, "name" | "states">} node
 * @param {number} first
 * @param {Send} send
 */
function pasteNames(event, { name: node, states }, first, send) {
  const cells = readBlock(event.clipboardData?.getData("text/plain") ?? "").flat();
  const names = [...new Set(cells.map((cell) => cell.trim()).filter(Boolean))];
  if (names.length < 2 || names.length > MOST_PASTED) return;
  event.preventDefault();
  send("NameStates", { node, names, first: states[first] ?? null });
}

/**
 * Rename a state, and then any that was waiting for its old name.
 * @param {string} node
 * @param {NodePanel["states"]} states
 * @param {string} state
 * @param {string} name
 * @param {Send} send
 */
function renameInTurn(node, states, state, name, send) {
  send("RenameState", { node, state, name });
  if (!name || states.includes(name)) return;
  const heir = waiting.findLast((one) => one.node === node && one.name === state && states[one.place] === one.state);
  if (heir) renameInTurn(node, states.with(states.indexOf(state), name), heir.state, heir.name, send);
}

/**
 * @param {NodePanel} node
 * @param {number} place
 * @param {string | undefined} meaning
 * @param {Send} send
 */
function stateRow({ name: node, states }, place, meaning, send) {
  const state = states[place];
  /** @type {(symbol: string, label: string, steps: number) => Element} */
  const move = (symbol, label, steps) =>
    iconButton(symbol, label, () => send("MoveState", { node, state, steps, is_ranking: true }), {
      disabled: states[place + steps] === undefined,
      tabindex: -1,
    });
  /** @type {Enter} */
  const rename = (name, input) => {
    // A new node has a "no" already, which someone who types "no", "weak", "strong" wants first.
    const isSwap = String(states) === "yes,no" && name.trim() === states[1 - place];
    if (states.includes(name.trim()) && name.trim() !== state) waiting.push({ node, place, state, name: name.trim() });
    if (!isSwap) return renameInTurn(node, states, state, name.trim(), send);
    input.value = state;
    send("NameStates", { node, names: ["no", "yes"], first: "yes" });
  };
  return html(
    "li",
    { subject: state, class: "bb-state-row" },
    field(state, rename, {
      "aria-label": `State ${place + 1}`,
      place: { node, field: "states", states: [[node, state]] },
      isReplacing: true,
      onpaste: (event) => pasteNames(event, { name: node, states }, place, send),
      onkeydown({ key, currentTarget }) {
        if (key === "Enter") currentTarget.closest("ul")?.children[place + 1]?.querySelector("input")?.focus();
      },
    }),
    move("↑", `Move ${state} up`, -1),
    move("↓", `Move ${state} down`, 1),
    iconButton("✕", `Remove ${state}`, () => send("RemoveState", { node, state }), {
      disabled: states.length === 1,
      tabindex: -1,
    }),
    meaning && html("span", { class: "bb-note" }, meaning),
  );
}
