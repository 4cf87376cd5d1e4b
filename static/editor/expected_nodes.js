// The nodes as the user expects to see them: the server's, with the visible part of unanswered gestures on top.
// The next gesture can then name a node that the server has not yet heard of.

/** @import {Point} from "../canvas/points.js" */
/** @import {Bars, Belief, CanvasNode, Command, Numbered} from "../protocol/types.js" */
/** @import {Mirror} from "../sync/mirror.js" */
/** @typedef {Omit<Belief, "reach"> & Partial<Pick<Belief, "reach">>} ShownBelief a hidden one has no reach */
/**
 * `pressed` is a state whose click has not been answered.
 * @typedef {CanvasNode & {name: string, belief?: ShownBelief, prior?: Bars, pressed?: string, isLarge?: boolean}}
 *   ShownNode
 */
/** @typedef {ShownNode & {position: Point}} PlacedNode */
/** @typedef {ReadonlyMap<string, ShownNode>} Nodes */

/**
 * @param {ShownNode} node
 * @returns {node is PlacedNode}
 */
export const isPlaced = (node) => node.position !== null;

/**
 * @param {Pick<Mirror, "get" | "nodes" | "beliefs" | "priors">} mirror
 * @param {Numbered[]} pending
 * @returns {Nodes}
 */
export function expectedNodes(mirror, pending) {
  /** @type {Map<string, ShownNode>} */
  const nodes = new Map();
  for (const name of mirror.get("nodeOrder")) {
    const node = mirror.nodes.get(name);
    if (node) nodes.set(name, { ...node, name, belief: mirror.beliefs.get(name), prior: mirror.priors.get(name) });
  }
  for (const { body } of pending) anticipate(nodes, body, mirror.get("nodeStyle").newNode);
  return nodes;
}

/**
 * @param {Map<string, ShownNode>} nodes
 * @param {Command} command
 * @param {CanvasNode} newNode
 */
function anticipate(nodes, command, newNode) {
  switch (command.type) {
    case "AddNode": {
      const { name, position = null } = command;
      if (!nodes.has(name)) nodes.set(name, { ...newNode, name, position });
      break;
    }
    case "RenameNode":
      rename(nodes, command.node, command.name);
      break;
    case "MoveNodes":
    case "Arrange":
      for (const [name, position] of Object.entries(command.positions)) {
        const node = nodes.get(name);
        if (node) node.position = position;
      }
      break;
    case "Delete":
      for (const name of command.nodes ?? []) nodes.delete(name);
      break;
    case "ToggleState":
    case "ToggleRuledOut": {
      const node = nodes.get(command.node);
      if (node) node.pressed = command.state;
    }
  }
}

/**
 * @param {Map<string, ShownNode>} nodes
 * @param {string} old
 * @param {string} name
 */
function rename(nodes, old, name) {
  const node = nodes.get(old);
  if (!node || !name || nodes.has(name)) return;
  nodes.set(name, { ...node, name }).delete(old);
  for (const other of nodes.values()) other.parents = other.parents.map((parent) => (parent === old ? name : parent));
}

/** @type {WeakMap<ShownBelief, ShownBelief>} so that a masked belief stays the same object, and is not drawn again */
const masks = new WeakMap();

/**
 * The nodes with a question mark for each belief that is not simply observed.
 * @param {Nodes} nodes
 * @returns {Nodes}
 */
export function withoutBeliefs(nodes) {
  /** @param {ShownBelief | undefined} belief */
  const masked = (belief) => {
    if (!belief || typeof belief.finding === "string") return belief;
    if (!masks.has(belief))
      masks.set(belief, { values: [], texts: belief.texts.map(() => "?"), finding: belief.finding });
    return masks.get(belief);
  };
  return new Map([...nodes].map(([name, node]) => [name, { ...node, belief: masked(node.belief), prior: undefined }]));
}
