// The browser's end of the channel. session/protocol defines what passes through it.

/** @import {Command, Effect, Mail, Numbered, Reply, Stored, Update} from "../protocol/types.js" */
/** @import {Mirror} from "./mirror.js" */
/** @typedef {Command["type"]} Tag */
/** @typedef {{[One in Command as One["type"]]: keyof One extends "type" ? never : Omit<One, "type">}} Fields */
/**
 * @typedef {<Type extends Tag>(
 *   type: Type,
 *   ...fields: {type: Type} extends Command ? [fields?: Fields[Type]] : [fields: Fields[Type]]
 * ) => void} Send
 */
/**
 * One event per kind of effect, and: "command" as one is sent, "change" for new values or commands, "session" when a
 * new one begins, and "update" after each of the server's.
 * @typedef {{[One in Effect as One["kind"]]: One} & {command: Command, change: null, session: null, update: Update}}
 *   Events
 */
/** @typedef {Pick<Channel, "pending" | "isPending">} Queue */

const RESEND_MS = 1500;
const BYTES_PER_MS = 2000; // a large mail gets longer before it is sent again
const WORTH_CONFIRMING_BYTES = 20_000;

export class Channel {
  /** @type {Numbered[]} commands that the server has not acknowledged */
  pending = [];
  acknowledged = 0;
  hasValues = false;
  /** @type {() => Stored | Promise<Stored>} what a new session must start from; autosave sets this */
  findStored = () => ({});

  #mirror;
  #events = new EventTarget();
  #session = "";
  #revision = 0;
  #lastNumber = 0;
  /** @type {Stored | null} sent with every mail until the session has it */
  #stored = null;
  #isRestored = false;
  /** @type {((text: string) => void) | null} */
  #post = null;
  #timer = 0;

  /** @param {Mirror} mirror */
  constructor(mirror) {
    this.#mirror = mirror;
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(detail: Events[Name]) => unknown} listener
   */
  on(name, listener) {
    this.#events.addEventListener(name, (event) => listener(/** @type {CustomEvent<Events[Name]>} */ (event).detail));
  }

  /** @type {Send} */
  send = (type, ...[fields]) => this.submit(/** @type {Command} */ ({ type, ...fields }));

  /** @param {Command} command */
  submit(command) {
    this.#fire("command", command);
    // Numbers follow the clock, so that they keep rising across reloads.
    this.#lastNumber = Math.max(this.#lastNumber + 1, Date.now());
    this.pending.push({ number: this.#lastNumber, body: command });
    this.#flushSoon(0);
    this.#fire("change", null);
  }

  /** @param {Tag[]} types */
  isPending(...types) {
    return this.pending.some(({ body }) => types.includes(body.type));
  }

  /**
   * Take up commands that an earlier page sent but never saw saved.
   * @param {Numbered[]} commands
   * @param {number} acknowledged the last command that the stored work includes, if it matters
   */
  resume(commands, acknowledged = 0) {
    const numbers = new Set(commands.map(({ number }) => number));
    this.pending = [...commands, ...this.pending.filter(({ number }) => !numbers.has(number))];
    this.acknowledged = acknowledged;
    this.#lastNumber = Math.max(this.#lastNumber, acknowledged, ...numbers);
  }

  /** Send mail even if there is nothing to say, which starts a new session if the server has lost this one. */
  greet() {
    this.#flushSoon(0);
  }

  /** @param {(text: string) => void} post */
  disconnect(post) {
    if (this.#post === post) this.#post = null;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {(text: string) => void} post
   */
  async receive(bytes, post) {
    const wasDisconnected = !this.#post;
    this.#post = post;
    /** @type {Reply} */
    const reply = JSON.parse(new TextDecoder().decode(bytes));
    if (reply.session !== this.#session) {
      [this.#session, this.#revision, this.#isRestored, this.#stored] = [reply.session, 0, false, null];
      if (reply.kind === "greeting") {
        this.#stored = await this.findStored();
        this.#fire("session", null);
        this.#flushSoon(0);
      }
    }
    if (reply.kind === "greeting" || reply.revision < this.#revision) return;
    const isWorthConfirming = reply.revision > this.#revision && bytes.length > WORTH_CONFIRMING_BYTES;
    this.#apply(reply);
    if (this.pending.length > 0) {
      if (wasDisconnected) this.#flushSoon(0);
    } else if (isWorthConfirming && !wasDisconnected) this.#flushSoon(400);
    else clearTimeout(this.#timer);
  }

  /** @param {Update} update */
  #apply(update) {
    const fresh = update.effects.filter(([revision]) => revision > this.#revision);
    this.#mirror.apply(update.sections, update.values, !this.#isRestored);
    [this.#revision, this.#isRestored, this.#stored, this.hasValues] = [update.revision, true, null, true];
    this.acknowledged = Math.max(this.acknowledged, update.acknowledged);
    this.pending = this.pending.filter(({ number }) => number > update.acknowledged);
    this.#fire("change", null);
    for (const [, effect] of fresh) this.#fire(effect.kind, effect);
    this.#fire("update", update);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} detail
   */
  #fire(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** @param {number} delay */
  #flushSoon(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(), delay);
  }

  #flush() {
    if (!this.#isRestored && !this.#stored) return;
    /** @type {Mail} */
    const mail = { session: this.#session, seen: this.#revision, commands: this.pending, stored: this.#stored };
    const text = JSON.stringify(mail, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
    this.#post?.(text);
    if (this.pending.length || !this.#isRestored) this.#flushSoon(RESEND_MS + text.length / BYTES_PER_MS);
  }
}
