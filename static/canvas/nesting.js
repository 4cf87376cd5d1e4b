// Which group holds what.

/** @import {Nodes} from "../editor/expected_nodes.js" */
/** @import {CanvasGroup, CanvasNote, Dress} from "../protocol/types.js" */
/** @typedef {"nodes" | "notes" | "groups"} Kind */
/** @typedef {[kind: Kind, name: string]} Thing whatever has a box on the canvas. A note's name is its key */

export class Nesting {
  nodes;
  /** @type {Map<string, CanvasGroup>} */
  groups;
  /** @type {Map<string, CanvasNote>} */
  notes;
  /** @type {Map<string | null, Thing[]>} */
  #contents = new Map();

  /**
   * @param {Nodes} nodes
   * @param {Pick<Dress, "groups" | "notes">} dress
   */
  constructor(nodes, { groups, notes }) {
    this.nodes = nodes;
    this.groups = new Map(groups.map((group) => [group.name, group]));
    this.notes = new Map(notes.map((note) => [note.key, note]));
    for (const kind of /** @type {const} */ (["groups", "nodes", "notes"])) {
      for (const name of this[kind].keys()) {
        const holder = this.holderOf([kind, name]);
        if (!this.#contents.get(holder)?.push([kind, name])) this.#contents.set(holder, [[kind, name]]);
      }
    }
  }

  /** @param {Thing} thing */
  holderOf([kind, name]) {
    const holder = kind === "nodes" ? this.nodes.get(name)?.group : this[kind].get(name)?.within;
    return holder && this.groups.has(holder) ? holder : null;
  }

  /**
   * The groups that it lies within, from the inside out.
   * @param {Thing} thing
   * @returns {CanvasGroup[]}
   */
  chain(thing) {
    const group = this.groups.get(this.holderOf(thing) ?? "");
    return group ? [group, ...this.chain(["groups", group.name])] : [];
  }

  /**
   * The collapsed group whose card stands for it, if any.
   * @param {Thing} thing
   */
  hider(thing) {
    return this.groups.size > 0 ? this.chain(thing).findLast((group) => group.isCollapsed)?.name : undefined;
  }

  /**
   * What lies directly in a group, or in none.
   * @param {string | null} group
   */
  contents(group) {
    return this.#contents.get(group) ?? [];
  }

  /**
   * The names of one kind among these things, and within them at any depth.
   * @param {Kind} kind
   * @param {Thing[]} things
   * @returns {string[]}
   */
  namesIn(kind, things) {
    const names = things.flatMap(([own, name]) => [
      ...(own === kind ? [name] : []),
      ...(own === "groups" ? this.namesIn(kind, this.contents(name)) : []),
    ]);
    return [...new Set(names)];
  }

  /**
   * Without those that lie within others of them.
   * @param {Thing[]} things
   */
  outermost(things) {
    const groups = new Set(things.filter(([kind]) => kind === "groups").map(([, name]) => name));
    return things.filter((thing) => !this.chain(thing).some(({ name }) => groups.has(name)));
  }
}
