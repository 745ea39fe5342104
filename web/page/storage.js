// The game's files, by path. All are in memory, since the game reads them without waiting. Each change
// goes on to IndexedDB, and to the other tabs.

import { warn } from "./page.js";

/** @typedef {{bytes: Uint8Array, written: number}} StoredFile */

const STORE = "files";
/** Exports have been downloaded, and these imports have been turned into scenarios and sheets. */
const PASSING = /^\/fluxhex\/exports\/|\.(dd2vtt|uvtt|df2vtt|csv|tsv)$/i;

/** @type {Map<string, StoredFile>} */
export const files = new Map();
/** @type {Set<string>} the paths whose latest change is only in memory */
export const unkept = new Set();
const otherTabs = new BroadcastChannel("fluxhex files");
/** @type {IDBDatabase | undefined} */
let database;
let hasWarned = false;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} error */
function warnOfLoss(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "This browser's storage is full" : "This browser doesn't let Fluxhex store anything";
  if (!hasWarned) warn(`${cause}, so what you do now lasts only until this tab closes.`, true);
  hasWarned = true;
}

/** @returns {Promise<void>} */
export async function openStorage() {
  /** @type {Set<string>} */
  const newer = new Set();
  otherTabs.onmessage = ({ data: { path, file } }) => {
    newer.add(path);
    file ? files.set(path, file) : files.delete(path);
  };
  addEventListener("beforeunload", (event) => {
    if (hasWarned && unkept.size > 0) event.preventDefault();
  });
  try {
    const opening = indexedDB.open("fluxhex", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const opened = await settled(opening);
    const store = opened.transaction(STORE).objectStore(STORE);
    const [paths, stored] = await Promise.all([settled(store.getAllKeys()), settled(store.getAll())]);
    paths.map(String).forEach((path, index) => newer.has(path) || files.set(path, stored[index]));
    // Nothing is written until all has been read, or a default could replace what is stored.
    database = opened;
  } catch (error) {
    warnOfLoss(error);
  }
}

/**
 * Each file has a transaction of its own, so that one too large for the storage keeps no other out.
 * @param {string} path
 */
function keep(path) {
  const file = files.get(path);
  file ? unkept.add(path) : unkept.delete(path);
  try {
    if (!database) throw new Error("there is no database");
    const transaction = database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    file ? store.put(file, path) : store.delete(path);
    transaction.onabort = () => warnOfLoss(transaction.error);
    transaction.oncomplete = () => {
      if (files.get(path) === file) unkept.delete(path);
      // There is more room now.
      if (!file && hasWarned) [...unkept].forEach(keep);
      hasWarned &&= unkept.size > 0;
    };
    // It then ends even if the page is closing.
    transaction.commit();
  } catch (error) {
    warnOfLoss(error);
  }
}

/** @param {string} path */
function share(path) {
  if (PASSING.test(path)) return;
  otherTabs.postMessage({ path, file: files.get(path) });
  keep(path);
}

/**
 * @param {string} path
 * @returns {Uint8Array | undefined}
 */
export function read(path) {
  return files.get(path)?.bytes;
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes a view of the game's memory, and so to be copied
 */
export function write(path, bytes) {
  // The time tells the game that a file has changed, so two writes never share one.
  const written = Math.max(Date.now(), (files.get(path)?.written ?? 0) + 1);
  files.set(path, { bytes: bytes.slice(), written });
  share(path);
}

/**
 * @param {string} path
 * @returns {boolean} whether it was there
 */
export function remove(path) {
  const wasThere = files.delete(path);
  if (wasThere) share(path);
  return wasThere;
}

/**
 * @param {string} folder
 * @returns {string[]} the names of the files and folders in it
 */
export function list(folder) {
  const start = folder.replace(/\/?$/, "/");
  const inside = [...files.keys()].filter((path) => folder && path.startsWith(start));
  return [...new Set(inside.map((path) => path.slice(start.length).split("/")[0]))];
}

/**
 * @param {string} path
 * @returns {number[] | undefined} a file's size and time, or no numbers for a folder
 */
export function stamp(path) {
  const file = files.get(path);
  if (file) return [file.bytes.length, file.written];
  return list(path).length > 0 ? [] : undefined;
}
