// Tidy, and first positions for nodes that have none. The work happens off the main thread.

/** @import {Nodes, ShownNode} from "../editor/expected_nodes.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Framing} from "./framing.js" */
/** @import {Job, Positions} from "./layout_worker.js" */
/** @import {Scene} from "./scene.js" */

const GAP = 60;

export class Layout {
  isWorking = false;
  #send;
  #nodes;
  #workId;
  #scene;
  #framing;
  #redraw;
  /** @type {Worker | null} */
  #worker = null;

  /**
   * @param {Send} send
   * @param {() => Nodes} nodes
   * @param {() => string} workId
   * @param {Pick<Scene, "element" | "bounds">} scene
   * @param {Pick<Framing, "fitSoon">} framing
   * @param {() => void} redraw
   */
  constructor(send, nodes, workId, scene, framing, redraw) {
    this.#send = send;
    this.#nodes = nodes;
    this.#workId = workId;
    this.#scene = scene;
    this.#framing = framing;
    this.#redraw = redraw;
  }

  async tidy() {
    const work = this.#workId();
    const positions = await this.#compute([...this.#nodes().values()]);
    const remaining = positions.filter(([name]) => this.#nodes().has(name));
    if (work !== this.#workId() || remaining.length === 0) return this.#redraw();
    this.#framing.fitSoon();
    this.#send("MoveNodes", { positions: Object.fromEntries(remaining) });
  }

  /** Start placing any nodes that need it, below the others. Says whether all have a place already. */
  placeNewcomers() {
    const newcomers = [...this.#nodes().values()].filter((node) => !node.position);
    if (newcomers.length && !this.isWorking) this.#arrange(newcomers);
    return newcomers.length === 0;
  }

  /** @param {ShownNode[]} newcomers */
  async #arrange(newcomers) {
    const work = this.#workId();
    const { left, bottom } = this.#scene.bounds() ?? { left: 0, bottom: -GAP };
    /** @type {Positions} */
    const positions = (await this.#compute(newcomers)).map(([name, [x, y]]) => [name, [x + left, y + bottom + GAP]]);
    if (work !== this.#workId()) return this.#redraw();
    this.#framing.fitSoon();
    this.#send("Arrange", { work, positions: Object.fromEntries(positions) });
  }

  /**
   * @param {ShownNode[]} nodes
   * @returns {Promise<Positions>}
   */
  #compute(nodes) {
    if (this.isWorking) this.#worker?.terminate();
    if (this.isWorking || !this.#worker) {
      this.#worker = new Worker(new URL("layout_worker.js", import.meta.url), { type: "module" });
    }
    const worker = this.#worker;
    this.isWorking = true;
    setTimeout(() => this.isWorking && this.#redraw(), 200);
    const { width, height } = this.#scene.element.getBoundingClientRect();
    /** @type {Job} */
    const job = {
      nodes: nodes.map(({ name, parents, size }) => ({ name, parents, size, group: null })),
      groups: [],
      padding: { margin: 14, heading: 34 },
      frame: width && height ? [width, height] : [900, 600],
    };
    worker.postMessage(job);
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => {
        this.isWorking = false;
        resolve(data);
      };
    });
  }
}
