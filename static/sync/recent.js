// The networks that this browser keeps, and what the user can do with them.
import { browserNotes } from "./notes.js";
import { readSketch } from "./parts.js";
import { Slot } from "./slot.js";
import { newestFirst, newId, removeWork, resultOf, transact } from "./storage.js";
import { changeNote, noted, unsavedOf } from "./unsaved.js";
import { readVersion } from "./versions.js";

/** @import {Sketch} from "../protocol/types.js" */
/** @import {Autosave} from "./autosave.js" */
/** @import {Send} from "./channel.js" */
/** @import {Stores, Version, WorkRecord} from "./storage.js" */
/** @typedef {WorkRecord & {sketch: Sketch | null, isOpen: boolean, isStranded: boolean}} Entry */

/** @param {WorkRecord} record */
const hasPast = (record) => Boolean(record.hasSteps || record.versions?.length || unsavedOf(record).length);

/**
 * Whether `one` may be listed in the place of `other`. A copy never stands for an original.
 * @type {(one: WorkRecord, other: WorkRecord) => boolean}
 */
const standsFor = (one, other) => one.digest === other.digest && Boolean(!one.cause || other.cause);

/** @type {(stores: Stores) => Promise<WorkRecord[]>} */
const allOf = ({ works }) => resultOf(works.getAll());

/**
 * Remove a network that was left untouched, if it is empty or was only a look at a version that is still kept.
 * @param {string} id
 */
export function removeIfSpare(id) {
  return transact("readwrite", async (stores) => {
    const records = await allOf(stores);
    const left = records.find((record) => record.id === id);
    if (!left || hasPast(left)) return;
    const isKept = records.some(({ versions }) => versions?.some(({ digest }) => digest === left.digest));
    if (left.nodeCount === 0 || (left.cause === "version" && isKept)) removeWork(stores, id);
  });
}

export class Recent {
  #autosave;
  #send;
  #workId;

  /**
   * @param {Autosave} autosave
   * @param {Send} send
   * @param {() => string} workId
   */
  constructor(autosave, send, workId) {
    this.#autosave = autosave;
    this.#send = send;
    this.#workId = workId;
  }

  /**
   * The open network, and then the others from the newest. The first release made copies, of which one is listed.
   * @returns {Promise<Entry[]>}
   */
  async entries() {
    await this.#autosave.writes.running;
    const entries = new Map((await this.#stored().catch(() => [])).map((entry) => [entry.id, entry]));
    for (const { id, unwritten } of this.#autosave.stranded) {
      if (!unwritten) continue;
      const { summary, time: savedAt, hasSteps, parts } = unwritten;
      const sketch = JSON.parse(parts.get("sketch") ?? "null");
      entries.set(id, {
        ...entries.get(id),
        ...summary,
        id,
        savedAt,
        hasSteps,
        sketch,
        isOpen: false,
        isStranded: true,
      });
    }
    const all = newestFirst([...entries.values()]).sort((a, b) => Number(b.isOpen) - Number(a.isOpen));
    /** @param {Entry} entry */
    const bestLike = (entry) => {
      const alike = all.filter((other) => standsFor(other, entry));
      return alike.find((other) => other.isOpen || hasPast(other)) ?? alike[0];
    };
    return all.filter((entry) => hasPast(entry) || (entry.nodeCount > 0 && entry === bestLike(entry)));
  }

  /**
   * Gives the server's id for it, or nothing if it is gone.
   * @param {Entry} entry
   */
  async open({ id, isOpen }) {
    if (isOpen) return this.#workId();
    const slot = this.#stranded(id) ?? (await Slot.read(id));
    return slot ? this.#autosave.open(slot) : undefined;
  }

  /**
   * As a network of its own, which stays listed only if it is changed.
   * @param {Entry} entry
   * @param {Version} version
   * @param {string} date
   */
  async openVersion({ id }, version, date) {
    const text = await readVersion(id, version);
    return text && this.#autosave.open(new Slot(newId(), "version"), { text, date });
  }

  /**
   * @param {Entry} entry
   * @param {Version} version
   * @param {string} date
   */
  async restore(entry, version, date) {
    const text = await readVersion(entry.id, version);
    if (!text) return undefined;
    if (entry.isOpen) this.#autosave.slot?.versionNext();
    const work = await this.open(entry);
    if (work) this.#send("RestoreVersion", { work, text, date });
    return work;
  }

  /** @param {Entry} entry */
  async forget(entry) {
    const { id } = entry;
    await this.#autosave.writes.running;
    const stranded = this.#stranded(id);
    if (stranded) this.#autosave.abandon(stranded);
    await transact("readwrite", async (stores) => {
      const unlisted = (await allOf(stores)).filter((record) => standsFor(entry, record) && !hasPast(record));
      for (const other of [id, ...unlisted.map((record) => record.id)]) {
        if (other !== this.#autosave.slot?.id) removeWork(stores, other);
      }
    });
    changeNote(id, noted(id));
    browserNotes.set("forgotten", Date.now());
    this.#autosave.writes.retrySoon();
    return id;
  }

  /** @param {string} id */
  #stranded(id) {
    return this.#autosave.stranded.find((slot) => slot.id === id);
  }

  /** @returns {Promise<Entry[]>} */
  #stored() {
    return transact("readonly", async (stores) => {
      /** @param {WorkRecord} record */
      const entryOf = async (record) => {
        const isOpen = record.id === this.#autosave.slot?.id;
        return { ...record, sketch: await readSketch(stores, record.id), isOpen, isStranded: false };
      };
      return Promise.all((await allOf(stores)).map(entryOf));
    });
  }
}
