// Finding a node by typing.

/** @import {Scene} from "../canvas/scene.js" */
/** @import {Viewport} from "../canvas/viewport.js" */
/** @import {Menu} from "../widgets/menu.js" */
/** @import {Nodes} from "./expected_nodes.js" */
/** @import {Selection} from "./selection.js" */
/** @typedef {(prompt: string, run: (name: string) => void, except?: string) => void} PickNode */

/**
 * @param {() => Nodes} nodes
 * @param {Selection} selection
 * @param {Pick<Scene, "bounds" | "focus">} scene
 * @param {Pick<Viewport, "centreOn">} viewport
 * @param {PickNode} pickNode
 */
export function findActions(nodes, selection, scene, viewport, pickNode) {
  /** @param {string} name */
  const goTo = (name) => {
    selection.set([name]);
    const bounds = scene.bounds([name]);
    if (bounds) viewport.centreOn(bounds);
    scene.focus(name);
  };
  return {
    find: {
      label: "Find",
      worksWhenLocked: true,
      keys: ["Ctrl+F", "/"],
      isEnabled: () => nodes().size > 0,
      run: () => pickNode("Find a node", goTo),
    },
  };
}

/**
 * @param {Pick<Menu, "search">} menu
 * @param {() => Nodes} nodes
 * @param {Pick<Viewport, "topOfScreen">} viewport
 * @returns {PickNode}
 */
export function nodePicker(menu, nodes, viewport) {
  return (prompt, run, except) => {
    const names = [...nodes().keys()].filter((name) => name !== except);
    const items = names.map((name) => ({ label: name, run: () => run(name) }));
    menu.search(prompt, items, viewport.topOfScreen());
  };
}
