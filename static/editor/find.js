// Finding a node by typing.
import { matches } from "./search.js";

/** @import {Viewport} from "../canvas/viewport.js" */
/** @import {Anchor, Menu} from "../widgets/menu.js" */
/** @import {Nodes} from "./expected_nodes.js" */
/** @import {Guide} from "./guide.js" */
/**
 * A node is picked by its name or identifier, and with `isThorough` by its states and description too.
 * @typedef {(prompt: string, run: (name: string) => void,
 *   how?: {except?: string, isThorough?: boolean, at?: Anchor}) => void} PickNode
 */

const MOST_SHOWN = 60;

/**
 * @param {() => Nodes} nodes
 * @param {Pick<Guide, "goTo">} guide
 * @param {PickNode} pickNode
 */
export function findActions(nodes, guide, pickNode) {
  return {
    find: {
      label: "Find",
      worksWhenLocked: true,
      keys: ["Ctrl+F", "/"],
      isEnabled: () => nodes().size > 0,
      run: () => pickNode("Find a node", (name) => guide.goTo(["nodes", name], true), { isThorough: true }),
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
  return (prompt, run, { except, isThorough = false, at } = {}) => {
    /** @param {string} text */
    const matching = (text) => {
      const others = [...nodes().values()].filter(({ name }) => name !== except);
      const found = matches(others, text, isThorough);
      if (found.length === 0)
        return [isThorough ? "No name, state or description has that." : "No node has that name."];
      const items = found
        .slice(0, MOST_SHOWN)
        .map(({ name, why }) => ({ label: name, detail: why, run: () => run(name) }));
      return found.length > MOST_SHOWN ? [...items, `Type to search ${found.length - MOST_SHOWN} more.`] : items;
    };
    menu.search(prompt, matching, at ?? viewport.topOfScreen());
  };
}
