// What the toolbar's Add, Arrange and View menus offer.

/** @import {MenuItem} from "../widgets/menu.js" */
/** @import {Actions} from "./actions.js" */

/** @type {(actions: Actions) => MenuItem[]} */
export const addItems = (actions) => [
  { ...actions.addNode, label: "Node" },
  actions.addList,
  { ...actions.addNote, label: "Note" },
  { ...actions.makeGroup, label: "Group of what is selected…" },
];

/** @type {(actions: Actions) => MenuItem[]} */
export const arrangeItems = (actions) => [
  actions.tidy,
  null,
  ...(actions.alignTops.isEnabled() ? [] : ["To line nodes up, first select several: Shift+click them."]),
  ...[actions.alignTops, actions.alignMiddles, actions.alignBottoms],
  ...[actions.alignLefts, actions.alignCentres, actions.alignRights],
  ...[actions.spaceAcross, actions.spaceDown, null, actions.toGrid, actions.snapping],
];

/** @type {(actions: Actions, hasGroups: boolean) => MenuItem[]} */
export const viewItems = (actions, hasGroups) => [
  ...[actions.fit, actions.neighbourhood, null, actions.allBars, actions.allNames, null],
  ...(hasGroups ? [actions.openAll, actions.collapseAll, null] : []),
  ...[actions.strength, actions.halos, actions.minimap],
];
