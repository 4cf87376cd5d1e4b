// The browser's database of networks and of tabs' settings. Its layout is a released format.

/** @import {Summary} from "../protocol/types.js" */
/** @typedef {Summary & {acknowledged: number, savedAt: number}} WorkRecord `acknowledged` is its last command */
/** @typedef {{id: string, kept: Record<string, string>, savedAt: number}} TabRecord */

const STORES = ["works", "texts", "tabs"];
const MOST_TABS = 12; // closed tabs whose settings are kept

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

function database() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("beliefboard", 1);
    request.onupgradeneeded = () => {
      for (const store of STORES) request.result.createObjectStore(store);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return opening;
}

/**
 * Run `work` on the three stores as one transaction, and give the result of the request that it returns.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(stores: Record<"works" | "texts" | "tabs", IDBObjectStore>) => IDBRequest<Result>} work
 * @returns {Promise<Result>}
 */
async function transact(mode, work) {
  const transaction = (await database()).transaction(STORES, mode);
  const [works, texts, tabs] = STORES.map((name) => transaction.objectStore(name));
  const request = work({ works, texts, tabs });
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @template {{savedAt: number}} Saved
 * @param {Saved[]} records
 */
export const newestFirst = (records) => records.sort((a, b) => b.savedAt - a.savedAt);

/** @returns {Promise<WorkRecord[]>} */
export const readWorks = () => transact("readonly", ({ works }) => works.getAll());

/** @returns {Promise<TabRecord[]>} */
export const readTabs = () => transact("readonly", ({ tabs }) => tabs.getAll());

/**
 * @param {string} id
 * @returns {Promise<string | undefined>}
 */
export const readText = (id) => transact("readonly", ({ texts }) => texts.get(id));

/**
 * @param {WorkRecord} record
 * @param {string} text
 */
export function writeWork(record, text) {
  return transact("readwrite", ({ works, texts }) => {
    works.put(record, record.id);
    return texts.put(text, record.id);
  });
}

/** @param {(work: WorkRecord) => boolean} isUnwanted */
export function removeWorks(isUnwanted) {
  return transact("readwrite", ({ works, texts }) => {
    /** @type {IDBRequest<WorkRecord[]>} */
    const all = works.getAll();
    all.onsuccess = () => {
      for (const { id } of all.result.filter(isUnwanted)) {
        works.delete(id);
        texts.delete(id);
      }
    };
    return all;
  });
}

/**
 * Store a tab's settings, and drop those of tabs that were closed long ago.
 * @param {TabRecord} record
 * @param {(id: string) => boolean} isOpen
 */
export function writeTab(record, isOpen) {
  return transact("readwrite", ({ tabs }) => {
    tabs.put(record, record.id);
    const ids = tabs.getAllKeys();
    ids.onsuccess = () => {
      const closed = ids.result.map(String).filter((id) => !isOpen(id));
      if (closed.length <= MOST_TABS) return;
      /** @type {IDBRequest<TabRecord[]>} */
      const all = tabs.getAll();
      all.onsuccess = () => {
        const stale = newestFirst(all.result.filter(({ id }) => closed.includes(id))).slice(MOST_TABS);
        for (const { id } of stale) tabs.delete(id);
      };
    };
    return ids;
  });
}
