// The documents that this browser keeps, in IndexedDB. Every function rejects if it keeps none.

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} stamp Changes with the edits.
 * @property {number} time
 * @property {"edited" | "opened" | "linked"} kind A document is edited once the user draws or writes.
 * @property {string | null} name
 * @property {import("../page/api.js").Count} generation
 * @property {import("../page/api.js").Count} population
 */
/** @typedef {{edits: import("./engine.js").Bytes, view?: import("./engine.js").Bytes}} Parts */

const STORES = ["entries", "edits", "views"];
/** Of each kind that can be opened again from where it came. Edited ones all stay. */
const MAX_UNEDITED = 5;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open("hashlife", 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  return resultOf(request);
}

/**
 * Does all of the work or none of it, with no other tab's in between.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(...stores: IDBObjectStore[]) => Promise<T>} work
 */
async function transact(mode, work) {
  // A connection that was held would die for good when the user clears the browser's data.
  const database = await openDatabase();
  const transaction = database.transaction(STORES, mode);
  database.close(); // It waits for the transaction.
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const done = work(...STORES.map((name) => transaction.objectStore(name)));
  return (await Promise.all([done, committed]))[0];
}

/**
 * @param {IDBObjectStore} entries
 * @returns {Promise<Entry[]>}
 */
async function latestFirst(entries) {
  return (await resultOf(entries.getAll())).sort((a, b) => b.time - a.time);
}

/** The latest first. */
export const listKept = () => transact("readonly", latestFirst);

/**
 * @param {string} id
 * @returns {Promise<Parts & {entry: Entry} | null>}
 */
export function readKept(id) {
  return transact("readonly", async (...stores) => {
    const [entry, edits, view] = await Promise.all(stores.map((store) => resultOf(store.get(id))));
    return entry ? { entry, edits, view } : null;
  });
}

/** @param {string} id */
export function removeKept(id) {
  return transact("readwrite", async (...stores) => stores.forEach((store) => store.delete(id)));
}

/**
 * Gives false, and writes nothing, if another tab has changed the edits.
 * @param {Entry} entry
 * @param {Parts} parts
 * @param {string} stamp That which this tab last saw.
 */
export function writeKept(entry, parts, stamp) {
  return transact("readwrite", async (entries, edits, views) => {
    const all = await latestFirst(entries);
    const old = all.find(({ id }) => id === entry.id);
    if (old && old.stamp !== stamp) return false;
    entries.put(entry, entry.id);
    if (old?.stamp !== entry.stamp) edits.put(parts.edits, entry.id);
    views.put(parts.view, entry.id);
    const alike = all.filter((one) => one !== old && one.kind === entry.kind);
    for (const { id } of entry.kind === "edited" ? [] : alike.slice(MAX_UNEDITED - 1)) {
      for (const store of [entries, edits, views]) store.delete(id);
    }
    return true;
  });
}
