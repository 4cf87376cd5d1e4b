// Finding a node, a group or a note by typing.
import { excerptWith, matches } from "./search.js";

/** @import {Nesting} from "../canvas/nesting.js" */
/** @import {Viewport} from "../canvas/viewport.js" */
/** @import {Anchor, Menu, MenuAction} from "../widgets/menu.js" */
/** @import {Nodes} from "./expected_nodes.js" */
/** @import {Guide} from "./guide.js" */
/**
 * A node is picked by its name or identifier. With `others`, which lists whatever else matches, its states and
 * description count too.
 * @typedef {(prompt: string, run: (name: string) => void,
 *   how?: {except?: string, others?: (text: string) => MenuAction[], at?: Anchor}) => void} PickNode
 */

const MOST_SHOWN = 60;

/**
 * @param {() => Nesting} nesting
 * @param {Pick<Guide, "goTo">} guide
 * @param {PickNode} pickNode
 */
export function findActions(nesting, guide, pickNode) {
  /** @param {string} text */
  const others = (text) => [
    ...matches([...nesting().groups.values()], text, true).map(({ name, why }) => ({
      label: name,
      detail: why ? `group, ${why}` : "group",
      run: () => guide.goTo(["groups", name], true),
    })),
    ...[...nesting().notes.values()].flatMap((note) => {
      const label = text.trim() && excerptWith(note.text, text);
      return label ? [{ label, detail: "note", run: () => guide.goTo(["notes", note.key], true) }] : [];
    }),
  ];
  return {
    find: {
      label: "Find",
      worksWhenLocked: true,
      keys: ["Ctrl+F", "/"],
      isEnabled: () => nesting().nodes.size > 0,
      run: () => pickNode("Find a node", (name) => guide.goTo(["nodes", name], true), { others }),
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
  return (prompt, run, { except, others, at } = {}) => {
    /** @param {string} text */
    const matching = (text) => {
      const offered = [...nodes().values()].filter(({ name }) => name !== except);
      const found = matches(offered, text, others !== undefined).map(({ name, why }) => ({
        label: name,
        detail: why,
        run: () => run(name),
      }));
      const named = found.filter(({ detail }) => !detail); // these rank first
      const items = [...named, ...(others?.(text) ?? []), ...found.slice(named.length)];
      if (items.length === 0) return [others ? "No name, state or note has that." : "No node has that name."];
      if (items.length <= MOST_SHOWN) return items;
      return [...items.slice(0, MOST_SHOWN), `Type to search ${items.length - MOST_SHOWN} more.`];
    };
    menu.search(prompt, matching, at ?? viewport.topOfScreen());
  };
}
