// The browser's database of networks and of tabs' settings. Its layout is a released format.

/** @import {Summary} from "../protocol/types.js" */
/**
 * An earlier state of a network. `size` is the length of its text.
 * @typedef {Omit<Summary, "id" | "isFromLink" | "fileName"> & {savedAt: number, size: number}} Version
 */
/**
 * The first release wrote none of the optional fields.
 * @typedef {object} Details
 * @property {number} savedAt when it was last in use
 * @property {number} [changedAt]
 * @property {string} [stamp] changes whenever its parts do
 * @property {string} [writer] tells a page its own writes from those of other tabs
 * @property {number[]} [included] the numbers of the commands that its last write brought in
 * @property {number} [acknowledged] the first release's form of that: the last command that it includes
 * @property {string} [likeness]
 * @property {string} [origin] its likeness before it was first laid out, until the user changes it
 * @property {boolean} [hasSteps]
 * @property {Version[]} [versions] newest first
 * @property {"conflict" | "version" | "link"} [cause] why it is a copy of another network
 */
/** @typedef {Summary & Details} WorkRecord */
/** @typedef {{id: string, kept: Record<string, string>, savedAt: number}} TabRecord */
/** @typedef {Record<"works" | "texts" | "tabs", IDBObjectStore>} Stores */

const STORES = ["works", "texts", "tabs"];
const MOST_TABS = 12; // closed tabs whose settings are kept

/** Fires "close" when the browser has closed the database, which it may have emptied too. */
export const storageEvents = new EventTarget();

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("beliefboard", 1);
  request.onupgradeneeded = () => {
    for (const store of STORES) request.result.createObjectStore(store);
  };
  const database = await resultOf(request);
  database.onclose = () => storageEvents.dispatchEvent(new Event("close"));
  database.onversionchange = () => {
    database.close();
    storageEvents.dispatchEvent(new Event("close"));
  };
  return database;
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  opening ??= open();
  try {
    return (await opening).transaction(STORES, mode);
  } catch {
    opening = open(); // it was closed, or would not open
    return (await opening).transaction(STORES, mode);
  }
}

/**
 * Run `work` on the three stores as one transaction. It may wait for nothing but their requests.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Result | Promise<Result>} work
 * @returns {Promise<Result>}
 */
export async function transact(mode, work) {
  const transaction = await begin(mode);
  const [works, texts, tabs] = STORES.map((name) => transaction.objectStore(name));
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = (async () => work({ works, texts, tabs }))();
  working.catch(() => transaction.abort()).catch(() => {}); // unless it has ended already
  return (await Promise.all([working, ended]))[0];
}

/** Chromium gives back the room that a failed write took only after one that succeeds. */
export async function reclaimRoom() {
  await transact("readwrite", ({ texts }) => texts.put("", ["reclaim"]));
  await transact("readwrite", ({ texts }) => texts.delete(["reclaim"]));
}

// crypto.randomUUID is missing over plain http.
export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);

/**
 * @template {{savedAt: number}} Saved
 * @param {Saved[]} records
 */
export const newestFirst = (records) => records.sort((a, b) => b.savedAt - a.savedAt);

/** @returns {Promise<WorkRecord[]>} */
export const readWorks = () => transact("readonly", ({ works }) => resultOf(works.getAll()));

/** @returns {Promise<TabRecord[]>} */
export const readTabs = () => transact("readonly", ({ tabs }) => resultOf(tabs.getAll()));

/**
 * The keys of `texts` that begin with these.
 * @param {string[]} start
 */
export const keysUnder = (...start) => IDBKeyRange.bound(start, [...start, []]);

/**
 * With its steps and its versions.
 * @param {Stores} stores
 * @param {string} id
 */
export function removeWork({ works, texts }, id) {
  works.delete(id);
  texts.delete(id);
  texts.delete(keysUnder(id));
}

/**
 * Store a tab's settings, and drop those of tabs that were closed long ago.
 * @param {TabRecord} record
 * @param {(id: string) => boolean} isOpen
 */
export function writeTab(record, isOpen) {
  return transact("readwrite", async ({ tabs }) => {
    tabs.put(record, record.id);
    const closed = (await resultOf(tabs.getAllKeys())).map(String).filter((id) => !isOpen(id));
    if (closed.length <= MOST_TABS) return;
    /** @type {TabRecord[]} */
    const all = await resultOf(tabs.getAll());
    for (const { id } of newestFirst(all.filter(({ id }) => closed.includes(id))).slice(MOST_TABS)) tabs.delete(id);
  });
}
