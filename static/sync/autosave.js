// Keeps the document and the pages' settings in this browser, and hands them to each new session.
import { leaveField } from "../widgets/typing.js";
import { claim, isTaken, release } from "./claims.js";
import { browserNotes, tabNotes } from "./notes.js";
import { newestFirst, readTabs, readText, readWorks, removeWorks, writeTab, writeWork } from "./storage.js";

/** @import {Numbered, Shelve, Stored, Update} from "../protocol/types.js" */
/** @import {Channel, Tag} from "./channel.js" */
/** @import {Mirror} from "./mirror.js" */
/** @import {WorkRecord} from "./storage.js" */
/** @typedef {"failed" | "saving" | "saved"} SaveStatus */

// These either replace the document or do not change it, so a later page must not repeat them.
/** @type {Set<Tag>} */
const SWITCHES = new Set(["New", "OpenFile", "OpenStored", "OpenLink"]);
/** @type {Set<Tag>} */
const PASSING = new Set(["Inspect", "ShowWorking", "ShowRow", "MakeLink", "Present", "Download", "Copy", "Paste"]);

/** Fires "status" when that may have changed. */
export class Autosave extends EventTarget {
  #channel;
  #mirror;
  #tab = "";
  #work = "";
  /** @type {Numbered[]} commands whose result is not yet in the store */
  #unsaved = [];
  /** @type {Map<string, {work: WorkRecord, text: string}>} networks that were left while the store was refusing */
  #stranded = new Map();
  #writing = 0;
  #hasFailed = false;
  #isFirstSession = true;

  /**
   * @param {Channel} channel
   * @param {Pick<Mirror, "get" | "pieces" | "settings">} mirror
   */
  constructor(channel, mirror) {
    super();
    this.#channel = channel;
    this.#mirror = mirror;
    channel.findStored = () => (channel.hasValues ? this.#fromMemory() : this.#fromStore());
    channel.on("change", () => this.#noteCommands());
    channel.on("shelve", (shelved) => this.#shelve(shelved));
    channel.on("update", (update) => this.#save(update));
    addEventListener("beforeunload", leaveField);
  }

  /** @returns {SaveStatus} */
  get status() {
    const isWaiting = this.#channel.pending.some(({ body }) => !PASSING.has(body.type));
    return this.#hasFailed || this.#stranded.size ? "failed" : this.#writing || isWaiting ? "saving" : "saved";
  }

  /** The other stored networks, newest first. */
  async recent() {
    const stored = await readWorks().catch(() => []);
    const works = [...stored, ...[...this.#stranded.values()].map(({ work }) => work)];
    const listed = new Set([this.#mirror.get("summary").digest]);
    return newestFirst(works).filter(({ digest, nodeCount }) => nodeCount && !listed.has(digest) && listed.add(digest));
  }

  /** @param {string} id */
  async reopen(id) {
    const text = this.#stranded.get(id)?.text ?? (await readText(id));
    this.#stranded.delete(id);
    if (text) this.#channel.send("OpenStored", { work: claim(id), text });
  }

  /** @param {string} digest */
  async forget(digest) {
    for (const [id, { work }] of this.#stranded) if (work.digest === digest) this.#stranded.delete(id);
    await this.#write(() => this.#removeOthers((work) => work.digest === digest));
  }

  /** @param {Shelve} shelved */
  #shelve({ work: summary, text }) {
    // A moment older than the network that takes its place.
    const work = { ...summary, acknowledged: this.#channel.acknowledged, savedAt: Date.now() - 1 };
    this.#write(() => writeWork(work, text).catch(() => this.#stranded.set(work.id, { work, text })));
  }

  #text() {
    const { pieces } = this.#mirror;
    return this.#mirror
      .get("pieceOrder")
      .map((key) => pieces.get(key))
      .join("");
  }

  #settings() {
    return Object.fromEntries(this.#mirror.settings);
  }

  /** @returns {Stored} */
  #fromMemory() {
    // A server that was started again with its FILE must not pull an open tab away from its work.
    this.#isFirstSession = false;
    return { work: this.#mirror.get("summary").id, text: this.#text(), kept: this.#settings(), isOpen: true };
  }

  async #fromStore() {
    /** @type {Stored} */
    const stored = { launches: [browserNotes.get("launch"), tabNotes.get("launch")] };
    let tab;
    try {
      const [works, tabs] = await Promise.all([readWorks(), readTabs()]);
      const work = ownOrNewest(works, tabNotes.get("work"));
      tab = ownOrNewest(tabs, tabNotes.get("tab"));
      stored.kept = tab?.kept ?? {};
      if (work) {
        stored.text = await readText(work.id);
        stored.work = this.#work = claim(work.id);
        const noted = browserNotes.get(`unsaved.${work.id}`) ?? [];
        const unsaved = noted.filter(({ number }) => number > work.acknowledged);
        this.#channel.resume(unsaved, work.acknowledged);
      }
    } catch {
      this.#hasFailed = true;
    }
    this.#tab = claim(tab?.id);
    tabNotes.set("tab", this.#tab);
    return stored;
  }

  #noteCommands() {
    const { pending } = this.#channel;
    const switchAt = pending.findIndex(({ body }) => SWITCHES.has(body.type));
    const last = this.#unsaved.at(-1)?.number ?? 0;
    const fresh = pending
      .slice(0, switchAt < 0 ? undefined : switchAt)
      .filter(({ number, body }) => number > last && !PASSING.has(body.type));
    if (fresh.length) this.#setUnsaved([...this.#unsaved, ...fresh]);
  }

  /** @param {Numbered[]} commands */
  #setUnsaved(commands) {
    this.#unsaved = commands;
    if (this.#work) browserNotes.set(`unsaved.${this.#work}`, commands.length ? commands : null);
  }

  /** @param {Update} update */
  #save({ launch, sections, values }) {
    const { acknowledged } = this.#channel;
    const summary = this.#mirror.get("summary");
    const isNewWork = summary.id !== tabNotes.get("work") || summary.id !== this.#work;
    if (summary.id !== this.#work) {
      this.#setUnsaved([]);
      release(this.#work);
      this.#work = claim(summary.id);
      this.#noteCommands();
    }
    tabNotes.set("work", this.#work);
    tabNotes.set("launch", launch);
    if (sections.settings.length) {
      this.#write(() => writeTab({ id: this.#tab, kept: this.#settings(), savedAt: Date.now() }, isTaken));
    }
    const hasChanged = values.summary || values.pieceOrder || sections.pieces.length;
    if (!hasChanged && !this.#unsaved.length && !this.#hasFailed) return;
    const text = this.#text();
    this.#write(async () => {
      await writeWork({ ...summary, acknowledged, savedAt: Date.now() }, text);
      this.#setUnsaved(this.#unsaved.filter(({ number }) => number > acknowledged));
      if (this.#isFirstSession) browserNotes.set("launch", launch);
      if (isNewWork) await this.#removeOthers((w) => !isTaken(w.id) && (w.digest === summary.digest || !w.nodeCount));
    });
  }

  /** @param {() => Promise<unknown>} writing */
  async #write(writing) {
    this.#writing += 1;
    this.dispatchEvent(new Event("status"));
    try {
      await writing();
      this.#hasFailed = false;
    } catch {
      this.#hasFailed = true;
    }
    this.#writing -= 1;
    this.dispatchEvent(new Event("status"));
  }

  /** @param {(work: WorkRecord) => boolean} isUnwanted */
  #removeOthers(isUnwanted) {
    return removeWorks((work) => work.id !== this.#work && isUnwanted(work));
  }
}

/**
 * @template {{id: string, savedAt: number}} Saved
 * @param {Saved[]} records
 * @param {string | null} id
 */
const ownOrNewest = (records, id) => records.find((record) => record.id === id) ?? newestFirst(records).at(0);
