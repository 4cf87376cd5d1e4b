// The actions that group, colour, annotate and arrange the drawing.
import { aligned, onGrid, spaced } from "../canvas/lining_up.js";
import { overlap, shifted } from "../canvas/points.js";
import { byKind } from "./moves.js";

/** @import {Thing} from "../canvas/nesting.js" */
/** @import {Box, Point} from "../canvas/points.js" */
/** @import {Scene} from "../canvas/scene.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Anchor, Menu} from "../widgets/menu.js" */
/** @import {GraphEdits} from "./graph_edits.js" */
/** @import {Guide} from "./guide.js" */
/** @import {Moves} from "./moves.js" */
/** @import {Selection} from "./selection.js" */
/** @import {Sight} from "./sight.js" */

/**
 * @param {Send} send
 * @param {Pick<Sight, "nesting">} sight
 * @param {Selection} selection
 * @param {Pick<Guide, "collapse" | "revealSoon">} guide
 * @param {Pick<Menu, "open" | "ask">} menu
 */
export function groupActions(send, sight, selection, guide, menu) {
  const things = () => sight.nesting.outermost(selection.things);
  const groups = () => [...sight.nesting.groups.values()];
  /** @param {Anchor} [at] */
  const make = (at) => {
    const members = byKind(things());
    /** @param {string} name */
    const makeInView = (name) => {
      send("MakeGroup", { name, ...members });
      guide.revealSoon(["groups", name]);
    };
    /** @param {string} name */
    const offer = (name) =>
      sight.nesting.groups.has(name)
        ? { label: `Move into “${name}”`, run: () => send("JoinGroup", { group: name, ...members }) }
        : { label: `Make the group “${name}”`, run: () => makeInView(name) };
    menu.ask("Name of the group", offer, at);
  };
  /** @param {string | null} group */
  const join = (group) => send("JoinGroup", { group, ...byKind(things()) });
  const others = () => {
    const inner = sight.nesting.namesIn("groups", things());
    return groups().filter(({ name }) => !inner.includes(name) && things().some((one) => holder(one) !== name));
  };
  /** @param {Thing} thing */
  const holder = (thing) => sight.nesting.holderOf(thing);
  /** @type {(label: string, areCollapsed: boolean) => {label: string, isEnabled: () => boolean, run: () => void}} */
  const allAtOnce = (label, areCollapsed) => ({
    label,
    isEnabled: () => groups().some(({ isCollapsed }) => isCollapsed !== areCollapsed),
    run: () => guide.collapse([...sight.nesting.groups.keys()], areCollapsed),
  });
  return {
    makeGroup: { label: "Group…", keys: ["Ctrl+G"], isEnabled: () => things().length > 0, run: make },
    ungroup: {
      label: "Ungroup",
      keys: ["Ctrl+Shift+G"],
      isEnabled: () => selection.groups.size > 0,
      run: () => send("Ungroup", { groups: [...selection.groups] }),
    },
    joinGroup: {
      label: "Move into a group…",
      isEnabled: () => others().length > 0,
      run: () => menu.open(others().map(({ name, colour }) => ({ label: name, colour, run: () => join(name) }))),
    },
    leaveGroup: {
      label: "Take out of its group",
      isEnabled: () => things().some((thing) => holder(thing) !== null),
      run: () => join(holder(["groups", holder(things()[0]) ?? ""])),
    },
    toggleGroup: {
      get label() {
        return sight.nesting.groups.get(selection.only("groups") ?? "")?.isCollapsed ? "Open" : "Collapse";
      },
      run(name = selection.only("groups") ?? "") {
        const group = sight.nesting.groups.get(name);
        if (group) guide.collapse([name], !group.isCollapsed);
      },
    },
    collapseAll: allAtOnce("Collapse all groups", true),
    openAll: allAtOnce("Open all groups", false),
  };
}

/**
 * @param {Send} send
 * @param {Pick<Sight, "nesting" | "dress">} sight
 * @param {Pick<GraphEdits, "chosenNodes">} edits
 * @param {Pick<Menu, "open" | "ask">} menu
 */
export function markActions(send, sight, edits, menu) {
  const chosen = () => edits.chosenNodes.flatMap((name) => sight.nesting.nodes.get(name) ?? []);
  const isEnabled = () => chosen().length > 0;
  const areTargets = () => isEnabled() && chosen().every(({ isTarget }) => isTarget);
  const areNames = () => isEnabled() && chosen().every(({ isNameOnly }) => isNameOnly);
  /** @param {Anchor} [at] */
  const colour = (at) => {
    const nodes = edits.chosenNodes;
    /** @param {string | null} name */
    const giving = (name) => () => send("ColourNodes", { nodes, colour_set: name });
    /** @param {string} name */
    const offer = (name) => ({ label: `Colour as “${name}”`, run: giving(name) });
    const ask = () => menu.ask("What the colour stands for, such as Measured", offer, at);
    if (sight.dress.colours.length === 0) return ask();
    const sets = sight.dress.colours.map(({ name, colour }) => ({ label: name, colour, run: giving(name) }));
    menu.open(
      [...sets, { label: "No colour", colour: "", run: giving(null) }, null, { label: "New colour…", run: ask }],
      at,
    );
  };
  return {
    colour: { label: "Colour…", isEnabled, run: colour },
    target: {
      label: "Target",
      isEnabled,
      isOn: areTargets,
      run: () => send("SetTargets", { nodes: edits.chosenNodes, are_targets: !areTargets() }),
    },
    nameOnly: {
      label: "Name only",
      isEnabled,
      isOn: areNames,
      run: () => send("ShowNodes", { nodes: edits.chosenNodes, as_names: !areNames() }),
    },
  };
}

/**
 * @param {Pick<Sight, "nesting">} sight
 * @param {Selection} selection
 * @param {Pick<Scene, "boxOf" | "things">} scene
 * @param {Pick<Moves, "apply" | "areAllowed">} moves
 */
export function arrangeActions(sight, selection, scene, moves) {
  const chosen = () =>
    sight.nesting.outermost(selection.things).flatMap((thing) => {
      const box = scene.boxOf(thing);
      return box ? [{ thing, box }] : [];
    });
  /**
   * @param {string} label
   * @param {number} fewest things that it needs
   * @param {(boxes: Box[]) => Point[]} shiftsOf
   */
  const arranging = (label, fewest, shiftsOf) => ({
    label,
    isEnabled: () => moves.areAllowed && chosen().length >= fewest && scene.things().length > 0,
    run() {
      const items = chosen().length > 0 ? chosen() : scene.things();
      const shifts = shiftsOf(items.map(({ box }) => box));
      const [moved, after] = [
        sight.nesting.namesIn(
          "nodes",
          items.map(({ thing }) => thing),
        ),
        items.map(({ box }, place) => shifted(box, shifts[place])),
      ];
      const covered = scene.things().filter(({ box }) => after.some((one) => overlap(one, box)));
      const bystanders = byKind(covered.map(({ thing }) => thing)).nodes.filter((name) => !moved.includes(name));
      moves.apply(
        items.map(({ thing }, place) => [thing, shifts[place]]),
        { giving_way: bystanders },
      );
    },
  });
  return {
    alignTops: arranging("Align the tops", 2, (boxes) => aligned(boxes, 1, -1)),
    alignMiddles: arranging("Align in a row", 2, (boxes) => aligned(boxes, 1, 0)),
    alignBottoms: arranging("Align the bottoms", 2, (boxes) => aligned(boxes, 1, 1)),
    alignLefts: arranging("Align the left edges", 2, (boxes) => aligned(boxes, 0, -1)),
    alignCentres: arranging("Align in a column", 2, (boxes) => aligned(boxes, 0, 0)),
    alignRights: arranging("Align the right edges", 2, (boxes) => aligned(boxes, 0, 1)),
    spaceAcross: arranging("Distribute across", 3, (boxes) => spaced(boxes, 0)),
    spaceDown: arranging("Distribute down", 3, (boxes) => spaced(boxes, 1)),
    toGrid: arranging("Snap to a grid", 0, onGrid),
  };
}
