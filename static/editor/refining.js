// Asks for more simulation, a moment at a time, until every belief has settled or the user stops it.

/** @import {Channel} from "../sync/channel.js" */
/** @import {Mirror} from "../sync/mirror.js" */
/** @import {Role} from "./role.js" */

const MOST_MOMENTS = 500; // some minutes. A forgotten tab must not keep a server busy for good

export class Refining {
  #channel;
  #mirror;
  #role;
  #redraw;
  #moments = 0;
  #stoppedAt = ""; // the document's digest: any change to it starts the simulation again

  /**
   * @param {Pick<Channel, "send" | "pending">} channel
   * @param {Pick<Mirror, "get">} mirror
   * @param {Role} role
   * @param {() => void} redraw
   */
  constructor(channel, mirror, role, redraw) {
    this.#channel = channel;
    this.#mirror = mirror;
    this.#role = role;
    this.#redraw = redraw;
  }

  get isNeeded() {
    return this.#mirror.get("status").isRefining;
  }

  get isStopped() {
    return this.#stoppedAt === this.#mirror.get("summary").digest;
  }

  /** Call this after each reply. The user's own commands go first. */
  follow() {
    if (this.#role.isBoard) return; // there, each moment would run the whole page again
    if (!this.isNeeded || this.isStopped) this.#moments = 0;
    else if (this.#moments >= MOST_MOMENTS) this.toggle();
    else if (this.#channel.pending.length === 0) {
      this.#moments += 1;
      this.#channel.send("Refine");
    }
  }

  toggle() {
    this.#stoppedAt = this.isStopped ? "" : this.#mirror.get("summary").digest;
    this.follow();
    this.#redraw();
  }
}
