// Tidy, and first positions for nodes that have none. The work happens off the main thread.

/** @import {ShownNode} from "../editor/expected_nodes.js" */
/** @import {Moves} from "../editor/moves.js" */
/** @import {PartMetrics} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Framing} from "./framing.js" */
/** @import {Job, Positions} from "./layout_worker.js" */
/** @import {Nesting, Thing} from "./nesting.js" */
/** @import {Scene} from "./scene.js" */

const GAP = 60;

export class Layout {
  isWorking = false;
  #send;
  #document;
  #scene;
  #framing;
  #moves;
  #redraw;
  /** @type {Worker | null} */
  #worker = null;

  /**
   * @param {Send} send
   * @param {{id: () => string, nesting: () => Nesting, metrics: () => PartMetrics}} document
   * @param {Pick<Scene, "element" | "bounds" | "things" | "boxOf">} scene
   * @param {Pick<Framing, "fitSoon">} framing
   * @param {Pick<Moves, "apply">} moves
   * @param {() => void} redraw
   */
  constructor(send, document, scene, framing, moves, redraw) {
    this.#send = send;
    this.#document = document;
    this.#scene = scene;
    this.#framing = framing;
    this.#moves = moves;
    this.#redraw = redraw;
  }

  /** A collapsed group is laid out as one box, and takes what it holds along. */
  async tidy() {
    const [work, nesting] = [this.#document.id(), this.#document.nesting()];
    /** @param {string} node */
    const standIn = (node) => {
      const hider = nesting.hider(["nodes", node]);
      return JSON.stringify(hider === undefined ? ["nodes", node] : ["groups", hider]);
    };
    /** @type {Job["nodes"]} */
    const items = this.#scene.things().map(({ thing, box }) => {
      const name = JSON.stringify(thing);
      const parents = nesting.namesIn("nodes", [thing]).flatMap((node) => nesting.nodes.get(node)?.parents ?? []);
      return {
        name,
        parents: parents.map(standIn).filter((parent) => parent !== name),
        size: [2 * box.halfWidth, 2 * box.halfHeight],
        group: nesting.holderOf(thing),
      };
    });
    const groups = [...nesting.groups.values()]
      .filter(({ name, isCollapsed }) => !isCollapsed && this.#scene.boxOf(["groups", name]))
      .map(({ name, within }) => ({ name, within }));
    /** @type {[Thing, [number, number]][]} */
    const shifts = (await this.#compute(items, groups)).flatMap(([key, [x, y]]) => {
      const box = this.#scene.boxOf(JSON.parse(key));
      return box ? [[JSON.parse(key), [x - box.x, y - box.y]]] : [];
    });
    if (work !== this.#document.id() || shifts.length === 0) return this.#redraw();
    this.#framing.fitSoon();
    this.#moves.apply(shifts, { straightens: true });
  }

  /** Start placing any nodes that need it, below the others. Says whether all have a place already. */
  placeNewcomers() {
    const newcomers = [...this.#document.nesting().nodes.values()].filter((node) => !node.position);
    if (newcomers.length && !this.isWorking) this.#arrange(newcomers);
    return newcomers.length === 0;
  }

  /** @param {ShownNode[]} newcomers */
  async #arrange(newcomers) {
    const work = this.#document.id();
    const { left, bottom } = this.#scene.bounds() ?? { left: 0, bottom: -GAP };
    const items = newcomers.map(({ name, parents, size, group }) => ({ name, parents, size, group }));
    const groups = [...this.#document.nesting().groups.values()].map(({ name, within }) => ({ name, within }));
    const found = await this.#compute(items, groups);
    if (work !== this.#document.id()) return this.#redraw();
    /** @type {Positions} */
    const positions = found.map(([name, [x, y]]) => [name, [x + left, y + bottom + GAP]]);
    this.#framing.fitSoon();
    this.#send("Arrange", { work, positions: Object.fromEntries(positions) });
  }

  /**
   * @param {Job["nodes"]} nodes
   * @param {Job["groups"]} groups
   * @returns {Promise<Positions>}
   */
  #compute(nodes, groups) {
    if (this.isWorking) this.#worker?.terminate();
    if (this.isWorking || !this.#worker) {
      this.#worker = new Worker(new URL("layout_worker.js", import.meta.url), { type: "module" });
    }
    const worker = this.#worker;
    this.isWorking = true;
    setTimeout(() => this.isWorking && this.#redraw(), 200);
    const { width, height } = this.#scene.element.getBoundingClientRect();
    const { groupMargin: margin, groupHeading: heading } = this.#document.metrics();
    /** @type {Job} */
    const job = { nodes, groups, padding: { margin, heading }, frame: width && height ? [width, height] : [900, 600] };
    worker.postMessage(job);
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => {
        this.isWorking = false;
        resolve(data);
      };
    });
  }
}
