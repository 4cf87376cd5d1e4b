// Shows what a slider would do while it is dragged, no faster than the server answers.

/** @import {Preview} from "../protocol/types.js" */
/** @import {Channel} from "../sync/channel.js" */

export class Previews {
  #channel;
  /** @type {Preview["edit"] | null} */
  #waiting = null;

  /** @param {Pick<Channel, "send" | "submit" | "on" | "isPending">} channel */
  constructor(channel) {
    this.#channel = channel;
    channel.on("update", () => this.#waiting && this.show(this.#waiting));
  }

  /** @param {Preview["edit"]} edit */
  show(edit) {
    this.#waiting = this.#channel.isPending("Preview") ? edit : null;
    if (!this.#waiting) this.#channel.send("Preview", { edit });
  }

  /**
   * One undo step, from before the first preview.
   * @param {Preview["edit"]} edit
   */
  enter(edit) {
    this.#waiting = null;
    this.#channel.submit(edit);
  }
}
