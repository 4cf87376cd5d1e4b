// Writes to the store, one at a time. A newer one replaces the one that waits under its key, and one that fails is
// tried again until it works.
import { reclaimRoom } from "./storage.js";

/** @typedef {() => Promise<unknown>} Write */

const FIRST_RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 30_000;

export class WriteQueue {
  /** @type {Promise<void> | null} settles when nothing waits any more */
  running = null;
  /** @type {Map<unknown, Write>} */
  #waiting = new Map();
  /** @type {Map<unknown, Write>} */
  #failed = new Map();
  #onChange;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get hasFailed() {
    return this.#failed.size > 0;
  }

  /**
   * @param {unknown} key
   * @param {Write} write
   */
  add(key, write) {
    this.#waiting.set(key, write);
    this.running ??= this.#run();
    this.#onChange();
  }

  /** @param {unknown} key */
  drop(key) {
    this.#waiting.delete(key);
    this.#failed.delete(key);
    this.#onChange();
  }

  /** For when there may be room again. */
  retrySoon() {
    this.#retryMs = FIRST_RETRY_MS;
    this.#retry();
  }

  #retry() {
    for (const [key, write] of this.#failed) this.add(key, this.#waiting.get(key) ?? write);
  }

  async #run() {
    for (const [key, write] of this.#waiting) {
      this.#waiting.delete(key);
      await write().then(
        () => this.#failed.delete(key),
        () => this.#failed.set(key, write),
      );
    }
    this.running = null;
    clearTimeout(this.#timer);
    if (this.hasFailed) {
      reclaimRoom().catch(() => {}); // now, so that it is done by the next try
      this.#timer = setTimeout(() => this.#retry(), this.#retryMs);
    }
    this.#retryMs = this.hasFailed ? Math.min(SLOWEST_RETRY_MS, 1.5 * this.#retryMs) : FIRST_RETRY_MS;
    this.#onChange();
  }
}
