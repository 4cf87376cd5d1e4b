// What a right click, a long press or the menu key offers.

/** @import {Point} from "../canvas/points.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {MenuAction, MenuItem} from "../widgets/menu.js" */
/** @import {Target} from "../canvas/scene.js" */
/** @import {Actions} from "./actions.js" */
/** @import {Nodes, ShownNode} from "./expected_nodes.js" */
/** @import {Role} from "./role.js" */
/** @import {Selection} from "./selection.js" */

/**
 * @param {Actions} actions
 * @param {Send} send
 * @param {() => Nodes} nodes
 * @param {Pick<Selection, "onlyNode">} selection
 * @param {Role} role
 * @returns {(target: Target, inWorld: Point) => MenuItem[]}
 */
export function contextMenu(actions, send, nodes, selection, role) {
  const viewing = [actions.fit, actions.find, null, actions.retractAll];
  const editing = [actions.copy, actions.cut, actions.remove];
  const changing = [actions.rename, actions.editTable, actions.editStates, actions.arcTo, actions.arcFrom];
  return ({ node: name, state, arc }, point) => {
    const node = name === undefined ? undefined : nodes().get(name);
    if (!node && role.isLocked) return viewing;
    if (arc) return [actions.reverse, actions.remove];
    if (!node) {
      const addHere = { ...actions.addNode, run: () => actions.addNode.run(point) };
      return [addHere, actions.paste, actions.selectAll, null, actions.tidy, ...viewing];
    }
    const evidence = state === undefined ? [] : stateItems(send, node, state);
    const label = node.belief?.reach === "set" ? "Stop intervening" : "Retract";
    if (node.belief?.finding) evidence.push({ label, run: () => send("Retract", { nodes: [node.name] }) });
    if (role.isLocked) return evidence.length ? evidence : viewing;
    if (selection.onlyNode === null) return [actions.addHidden, null, ...editing];
    return [...evidence, actions.likelihood, null, ...changing, null, ...editing];
  };
}

/**
 * @param {Send} send
 * @param {ShownNode} node
 * @param {string} state
 * @returns {MenuAction[]}
 */
function stateItems(send, { name, states, belief }, state) {
  const [finding, fields] = [belief?.finding, { node: name, state }];
  const isRuledOut = Array.isArray(finding) && finding[states.indexOf(state)] === 0;
  const isSet = belief?.reach === "set";
  const observe = { label: `Observe ${state}`, detail: isSet ? "" : "Click", run: () => send("ToggleState", fields) };
  return [
    finding !== state && observe,
    {
      label: `${isRuledOut ? "Allow" : "Rule out"} ${state}`,
      detail: "Shift+click",
      run: () => send("ToggleRuledOut", fields),
    },
    !(isSet && finding === state) && {
      label: `Intervene: make it ${state}`,
      detail: "do()",
      run: () => send("ToggleIntervention", fields),
    },
  ].filter((item) => item !== false);
}
