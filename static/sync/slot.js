// One network's place in the store, as this tab knows it. Several tabs may share a place until two have changed it.
import { browserNotes } from "./notes.js";
import { readParts, textOf, writeParts } from "./parts.js";
import { newestFirst, newId, resultOf, transact } from "./storage.js";
import { changeNote, noted, unsavedOf } from "./unsaved.js";
import { addVersion } from "./versions.js";

/** @import {Numbered, Summary} from "../protocol/types.js" */
/** @import {Parts} from "./parts.js" */
/** @import {Stores, WorkRecord} from "./storage.js" */
/**
 * A network as the server has it. `acknowledged` is the last command that it includes.
 * @typedef {object} State
 * @property {Summary} summary
 * @property {string} likeness
 * @property {boolean} isLaidOut
 * @property {boolean} hasSteps
 * @property {Parts} parts
 * @property {number} acknowledged
 * @property {number} time
 */
/** @typedef {{record: WorkRecord | null, parts: Parts}} Held what the store holds under some id */
/**
 * "copied": another tab had changed it too. "rejoined": it was in the store already, with steps or findings of its own.
 * "edited": more than its findings changed.
 * @typedef {"copied" | "rejoined" | "edited" | "kept"} Outcome
 */
/** @typedef {Held & {outcome: Outcome, hasVersioned?: boolean}} Written */
/**
 * What a page that closes in mid-change leaves for the next one in its tab. `parts` include the commands up to
 * `acknowledged`, and `record` is the last that it saw in the store.
 * @typedef {object} Handover
 * @property {string} id
 * @property {string} writer
 * @property {WorkRecord | null} record
 * @property {[string, string][]} parts
 * @property {Numbered[]} unsaved
 * @property {number} acknowledged
 */

const VERSION_EVERY_MS = 10 * 60_000;
/** @type {Held} */
const NOTHING = { record: null, parts: new Map() };

export class Slot {
  /** @type {State | null} what is not in the store yet */
  unwritten = null;
  #held = NOTHING;
  #cause;
  #writer = newId();
  /** @type {Numbered[]} */
  #unsaved = [];
  #versionedAt = 0;
  #otherTabsDigest = "";

  /**
   * @param {string} id
   * @param {WorkRecord["cause"]} [cause]
   */
  constructor(id, cause) {
    this.id = id;
    this.#cause = cause;
  }

  /**
   * Null if the store has no such network.
   * @param {string} id
   */
  static async read(id) {
    const held = await transact("readonly", (stores) => heldAt(stores, id));
    if (!held.record) return null;
    const slot = new Slot(id);
    [slot.#held, slot.#unsaved] = [held, unsavedOf(held.record)];
    slot.#versionedAt = held.record.versions?.[0]?.savedAt ?? 0;
    changeNote(id, noted(id), slot.#unsaved);
    return slot;
  }

  /** @param {Handover} handover */
  static async takeOver({ id, writer, record, parts, unsaved }) {
    const stored = await transact("readonly", (stores) => heldAt(stores, id)).catch(() => NOTHING);
    const isOwn = stored.record && (stored.record.writer === writer || stored.record.stamp === record?.stamp);
    // With a stamp that is nobody's, these parts are never taken for the stored ones.
    const held = isOwn ? stored : { record: record && { ...record, stamp: newId() }, parts: new Map(parts) };
    const slot = new Slot(id);
    [slot.#held, slot.#unsaved] = [held, unsaved];
    slot.#versionedAt = held.record?.versions?.[0]?.savedAt ?? 0;
    return slot;
  }

  /** @returns {Handover | null} null if the store has everything */
  get handover() {
    if (!this.unwritten && this.#unsaved.length === 0) return null;
    const [{ id, unsaved }, { record }, acknowledged] = [this, this.#held, this.unwritten?.acknowledged ?? 0];
    return { id, writer: this.#writer, record, parts: [...this.parts], unsaved, acknowledged };
  }

  get parts() {
    return this.unwritten?.parts ?? this.#held.parts;
  }

  /** The commands whose results the store lacks. */
  get unsaved() {
    return this.#unsaved;
  }

  /** Whether another tab has stored changes that this one lacks. */
  get isBehind() {
    return this.#otherTabsDigest !== "" && this.#otherTabsDigest !== this.#held.record?.digest;
  }

  /** @param {{id: string, digest: string} | null} written by another tab */
  hear(written) {
    if (written?.id === this.id) this.#otherTabsDigest = written.digest;
  }

  /** @param {Numbered[]} commands */
  note(commands) {
    const last = this.#unsaved.at(-1)?.number ?? 0;
    const fresh = commands.filter(({ number }) => number > last);
    this.#unsaved = [...this.#unsaved, ...fresh];
    changeNote(this.id, [], fresh);
  }

  /** Have the next change keep a version, however recent the last one is. */
  versionNext() {
    this.#versionedAt = 0;
  }

  /**
   * @param {State} state
   * @returns {Promise<Outcome>}
   */
  async write(state) {
    const included = this.#unsaved.filter(({ number }) => number <= state.acknowledged);
    /** @param {boolean} mayVersion */
    const attempt = (mayVersion) => transact("readwrite", (stores) => this.#write(stores, state, included, mayVersion));
    // Where there is no room for a version, there may still be room for the change.
    const written = Date.now() - this.#versionedAt > VERSION_EVERY_MS ? attempt(true).catch(() => null) : null;
    const { outcome, hasVersioned, ...held } = (await written) ?? (await attempt(false));
    const id = held.record?.id ?? this.id;
    const left = this.#unsaved.filter((command) => !included.includes(command));
    changeNote(this.id, id === this.id ? included : this.#unsaved);
    if (id !== this.id) changeNote(id, [], left);
    if (held.record && held.record.digest !== this.#held.record?.digest) {
      this.#otherTabsDigest = "";
      browserNotes.set("written", { id, digest: held.record.digest });
    }
    [this.id, this.#held, this.#unsaved] = [id, held, left];
    if (hasVersioned) this.#versionedAt = Date.now();
    if (this.unwritten === state) this.unwritten = null;
    return outcome;
  }

  /**
   * @param {Stores} stores
   * @param {State} state
   * @param {Numbered[]} included
   * @param {boolean} mayVersion
   * @returns {Promise<Written>}
   */
  async #write(stores, state, included, mayVersion) {
    const known = this.#held.record;
    const ownCause = state.summary.isFromLink ? "link" : this.#cause;
    /** @type {WorkRecord | undefined} */
    const stored = known ? await resultOf(stores.works.get(this.id)) : await twinOf(stores, state, ownCause);
    /** @type {(held: Held, id: string, cause: WorkRecord["cause"]) => Written} */
    const replace = (held, id, cause) =>
      put(stores, held, state, { id, cause, writer: this.#writer, included, mayVersion });
    if (!stored) return replace(NOTHING, this.id, known?.cause ?? ownCause);
    if (known && stored.stamp === known.stamp) return replace({ ...this.#held, record: stored }, this.id, stored.cause);
    const { digest } = state.summary;
    // Another tab has carried on from what this one still shows.
    if (digest === known?.digest) return { ...this.#held, outcome: "kept" };
    if (known && stored.digest !== known.digest && stored.digest !== digest) {
      return { ...replace(NOTHING, newId(), "conflict"), outcome: "copied" };
    }
    const held = await heldAt(stores, stored.id);
    if (known || (!stored.hasSteps && stored.digest === digest)) return replace(held, stored.id, stored.cause);
    stores.works.put({ ...stored, savedAt: state.time }, stored.id);
    return { ...held, outcome: "rejoined" };
  }
}

/**
 * @param {Stores} stores
 * @param {string} id
 * @returns {Promise<Held>}
 */
async function heldAt(stores, id) {
  const [record = null, parts] = await Promise.all([resultOf(stores.works.get(id)), readParts(stores, id)]);
  return { record, parts };
}

/**
 * The stored network that a newly opened one is, but for findings and a first layout.
 * @param {Stores} stores
 * @param {State} state
 * @param {WorkRecord["cause"]} cause
 */
async function twinOf({ works }, { summary, likeness, hasSteps }, cause) {
  if (summary.nodeCount === 0 || hasSteps) return undefined;
  /** @type {WorkRecord[]} */
  const records = await resultOf(works.getAll());
  return newestFirst(records).find(
    (record) =>
      [record.likeness, record.origin].includes(likeness) &&
      !unsavedOf(record).length &&
      (cause ? record.cause === cause : record.cause !== "link"),
  );
}

/**
 * Put `state` in the place of what is held.
 * @param {Stores} stores
 * @param {Held} held
 * @param {State} state
 * @param {{id: string, cause: WorkRecord["cause"], writer: string, included: Numbered[], mayVersion: boolean}} how
 * @returns {Written}
 */
function put(stores, { record: old, parts: oldParts }, state, { id, cause, writer, included, mayVersion }) {
  const { summary, likeness, hasSteps, parts, time } = state;
  const hasChanged = writeParts(stores, id, oldParts, parts);
  const isLayout = Boolean(old?.nodeCount && old.origin && [likeness, old.likeness].includes(old.origin));
  const isEdit = old !== null && hasSteps && likeness !== old.likeness && !isLayout;
  const hasVersioned = isEdit && mayVersion;
  /** @type {WorkRecord} */
  const record = {
    ...summary,
    id,
    cause,
    fileName: (old ?? summary).fileName,
    writer,
    likeness,
    hasSteps,
    origin: state.isLaidOut ? (isLayout || likeness === old?.likeness ? old?.origin : undefined) : likeness,
    savedAt: time,
    changedAt: summary.digest === old?.digest ? (old.changedAt ?? old.savedAt) : time,
    stamp: hasChanged ? newId() : old?.stamp,
    included: included.map(({ number }) => number),
    versions: hasVersioned && old.nodeCount ? addVersion(stores, old, textOf(oldParts)) : old?.versions,
  };
  stores.works.put(record, id);
  return { record, parts, outcome: isEdit ? "edited" : "kept", hasVersioned };
}
