// Keeps the document, its history and the pages' settings in this browser, and hands them to each new session.
import { leaveField } from "../widgets/typing.js";
import { claim, isTaken } from "./claims.js";
import { browserNotes, onNoteFromOtherTab, tabNotes } from "./notes.js";
import { contentOf, partsOf } from "./parts.js";
import { removeIfSpare } from "./recent.js";
import { Slot } from "./slot.js";
import { newestFirst, newId, readTabs, readWorks, storageEvents, writeTab } from "./storage.js";
import { isChange, repeatable } from "./unsaved.js";
import { WriteQueue } from "./write_queue.js";

/** @import {Shelve, Stored, Update} from "../protocol/types.js" */
/** @import {Channel} from "./channel.js" */
/** @import {Mirror} from "./mirror.js" */
/** @import {State} from "./slot.js" */
/** @typedef {"failed" | "saving" | "saved"} SaveStatus */

export const COPY_MADE =
  "Another tab has changed this network too, so this tab now works on a copy. Both are under File ▸ Recent.";
export const SHOWN = "presenting.shown"; // the setting that holds a presented step's findings
const SIGNS_OF_USE = ["focus", "pointerdown", "keydown"];
const ASK_AGAIN_MS = 7 * 24 * 3_600_000;

/** Fires "status" when that may have changed, and "copy" when a conflict with another tab has made one. */
export class Autosave extends EventTarget {
  writes = new WriteQueue(() => this.dispatchEvent(new Event("status")));
  /** @type {Slot | undefined} that of the open network */
  slot;
  /** @type {Map<string, Slot>} by the server's id for each opening, until it has been left and written */
  #slots = new Map();
  #channel;
  #mirror;
  #tab = "";
  #isFirstSession = true;

  /**
   * @param {Channel} channel
   * @param {Mirror} mirror
   */
  constructor(channel, mirror) {
    super();
    this.#channel = channel;
    this.#mirror = mirror;
    channel.findStored = () => (channel.hasValues ? this.#fromMemory() : this.#fromStore());
    channel.on("change", () => this.#noteCommands());
    channel.on("shelve", (shelved) => this.#shelve(shelved));
    channel.on("update", (update) => this.#follow(update));
    storageEvents.addEventListener("close", () => this.#saveAgain());
    onNoteFromOtherTab("written", () => {
      this.slot?.hear(browserNotes.get("written"));
      this.dispatchEvent(new Event("status"));
    });
    onNoteFromOtherTab("forgotten", () => this.#saveAgain());
    for (const type of SIGNS_OF_USE) addEventListener(type, () => this.#noteUse(), true);
    addEventListener("beforeunload", leaveField);
    // The database cannot be waited for by then. What is too large for a note falls back on the noted commands.
    addEventListener("pagehide", () => this.slot && tabNotes.set("handover", this.slot.handover));
  }

  /** @returns {SaveStatus} */
  get status() {
    if (this.writes.hasFailed) return "failed";
    return !this.slot || this.writes.running || this.unansweredCount ? "saving" : "saved";
  }

  /** Of the changes that the server has yet to carry out. */
  get unansweredCount() {
    return this.#channel.pending.filter(({ body }) => isChange(body)).length;
  }

  /** The networks that were left while the store was refusing. */
  get stranded() {
    return [...new Set(this.#slots.values())].filter((slot) => slot !== this.slot && slot.unwritten);
  }

  /**
   * Have the server open what `slot` holds, or else an earlier `version` as a network that goes there. Gives the server's id for it.
   * @param {Slot} slot
   * @param {{text: string, date: string}} [version]
   */
  open(slot, version) {
    const work = this.#slots.has(slot.id) ? newId() : slot.id; // the same, if it can be: a paste knows its network by it
    this.#slots.set(work, slot);
    this.#channel.send("OpenStored", { work, ...(version ?? contentOf(slot.parts)) });
    if (!slot.unwritten) for (const { body } of slot.unsaved) this.#channel.submit(body);
    return work;
  }

  /** @param {Slot} slot */
  abandon(slot) {
    for (const [work, other] of this.#slots) if (other === slot) this.#slots.delete(work);
    this.writes.drop(slot);
  }

  #settings() {
    return Object.fromEntries(this.#mirror.settings);
  }

  /** @returns {Stored} */
  #fromMemory() {
    // A server that was started again with its FILE must not pull an open tab away from its work.
    this.#isFirstSession = false;
    const { summary, parts } = this.#mirrored();
    return { work: summary.id, ...contentOf(parts), kept: this.#settings(), isOpen: true };
  }

  /** @returns {Promise<Stored>} */
  async #fromStore() {
    // If the store cannot be read, the first write fails too, and says so.
    const [work, tabs] = await Promise.all([this.#ownWork().catch(() => ({})), readTabs().catch(() => [])]);
    const tab = ownOrNewest(tabs, tabNotes.get("tab"));
    this.#tab ||= claim(tab?.id);
    tabNotes.set("tab", this.#tab);
    const kept = { ...tab?.kept, ...tabNotes.get("shown") };
    return { ...work, kept, launches: [browserNotes.get("launch"), tabNotes.get("launch")] };
  }

  /** @returns {Promise<Stored>} */
  async #ownWork() {
    const handover = tabNotes.get("handover");
    const record = handover ?? ownOrNewest(await readWorks(), tabNotes.get("work") ?? browserNotes.get("work"));
    const slot = record && (await (handover ? Slot.takeOver(handover) : Slot.read(record.id)));
    if (!slot) return {};
    const acknowledged = handover?.acknowledged ?? 0;
    const unanswered = slot.unsaved.filter(({ number }) => number > acknowledged);
    this.#slots.set(slot.id, slot);
    this.#channel.resume(unanswered, acknowledged);
    return { work: slot.id, ...contentOf(handover ? new Map(handover.parts) : slot.parts) };
  }

  /** For this tab to come back to after a reload. */
  #noteOpen() {
    if (!this.slot || tabNotes.get("work") === this.slot.id) return;
    tabNotes.set("work", this.slot.id);
    this.#noteUse();
  }

  /** For the next new tab to open. */
  #noteUse() {
    if (this.slot && browserNotes.get("work") !== this.slot.id) browserNotes.set("work", this.slot.id);
  }

  #noteCommands() {
    const isOpen = this.#channel.hasValues && this.slot === this.#slots.get(this.#mirror.get("summary").id);
    if (isOpen) this.slot?.note(repeatable(this.#channel.pending));
  }

  /** @param {string} work */
  #slotOf(work) {
    const slot = this.#slots.get(work) ?? new Slot(work);
    this.#slots.set(work, slot);
    return slot;
  }

  /** @param {Shelve} shelved */
  #shelve({ work, likeness, sketch, pieces, history }) {
    const slot = this.#slotOf(work.id);
    const content = { work, likeness, sketch, pieces, history: new Map(Object.entries(history)) };
    // It is a moment older than the network that takes its place, which gets any commands that are still under way.
    this.#save(slot, { ...stateOf(content, Infinity), time: Date.now() - 1 }, async () => {
      this.#slots.delete(work.id);
      await removeIfSpare(slot.id);
    });
  }

  /** @param {Update} update */
  #follow({ launch, sections, values }) {
    this.slot = this.#slotOf(this.#mirror.get("summary").id);
    this.#noteCommands();
    this.#noteOpen();
    tabNotes.set("handover", null);
    tabNotes.set("launch", launch);
    if (sections.settings.length) this.#saveSettings();
    const hasChanged = values.summary || values.pieceOrder || sections.pieces.length || sections.history.length;
    if (hasChanged || this.slot.unsaved.length) {
      this.#save(this.slot, this.#mirrored(), () => this.#isFirstSession && browserNotes.set("launch", launch));
    }
  }

  #mirrored() {
    const mirror = this.#mirror;
    const [work, likeness, sketch] = [mirror.get("summary"), mirror.get("likeness"), mirror.get("sketch")];
    const content = { work, likeness, sketch, pieces: mirror.orderedPieces(), history: mirror.history };
    return stateOf(content, this.#channel.acknowledged);
  }

  /** The store may have lost what this tab wrote, or have room for what it could not write. */
  #saveAgain() {
    if (!this.slot) return;
    this.#save(this.slot, this.#mirrored());
    this.#saveSettings();
    this.writes.retrySoon();
  }

  #saveSettings() {
    // The step's number is noted at once, and a reload must not pair its caption with the last step's findings.
    const shown = this.#mirror.settings.get(SHOWN);
    tabNotes.set("shown", shown ? { [SHOWN]: shown } : null);
    this.writes.add("tab", () => writeTab({ id: this.#tab, kept: this.#settings(), savedAt: Date.now() }, isTaken));
  }

  /**
   * @param {Slot} slot
   * @param {State} state
   * @param {() => unknown} [then]
   */
  #save(slot, state, then) {
    slot.unwritten = state;
    this.writes.add(slot, async () => {
      const outcome = await slot.write(state);
      this.#noteOpen(); // a write can give the slot another id
      if (outcome === "copied") this.dispatchEvent(new Event("copy"));
      if (outcome === "edited") askForLastingStorage();
      if (outcome === "rejoined" && slot === this.slot) {
        this.#channel.send("TakeHistory", { work: state.summary.id, ...contentOf(slot.parts) });
      }
      await then?.();
    });
  }
}

/**
 * @param {Omit<Shelve, "kind" | "history"> & {history: Map<string, string>}} content
 * @param {number} acknowledged
 * @returns {State}
 */
function stateOf({ work, likeness, sketch, pieces, history }, acknowledged) {
  const [parts, isLaidOut, hasSteps] = [partsOf(pieces, history, sketch), sketch.nodes !== "", history.size > 0];
  return { summary: work, likeness, isLaidOut, hasSteps, parts, acknowledged, time: Date.now() };
}

/**
 * A browser may clear other storage when it is short of room, or after a week away. Firefox puts the question to the
 * user, so it waits until they have made something of their own, and a refusal holds for a week.
 */
function askForLastingStorage() {
  if (Date.now() - (browserNotes.get("askedToPersist") ?? 0) < ASK_AGAIN_MS) return;
  browserNotes.set("askedToPersist", Date.now());
  navigator.storage?.persist?.().catch(() => {}); // it is missing over plain http
}

/**
 * @template {{id: string, savedAt: number}} Saved
 * @param {Saved[]} records
 * @param {string | null} id
 */
const ownOrNewest = (records, id) => records.find((record) => record.id === id) ?? newestFirst(records).at(0);
