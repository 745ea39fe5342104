// Which tab is writing which autosave or draft. A Web Lock ends with its tab, even in a crash. The game
// can't wait for one, so each only marks a file, and the marks of other tabs are read ahead of time.
// A page that isn't served securely has no locks, like a file system without them.

const ownMark = `${Math.random()} `;
/** @type {Map<string, () => void>} what releases each of this tab's */
const held = new Map();
/** @type {Set<string>} */
let heldElsewhere = new Set();
const otherTabs = new BroadcastChannel("fluxhex locks");

/** @returns {Promise<void>} */
async function readMarks() {
  const found = await navigator.locks?.query().catch(() => undefined);
  const names = (found?.held ?? []).map((lock) => lock.name ?? "");
  const others = names.filter((name) => !name.startsWith(ownMark));
  heldElsewhere = new Set(others.map((name) => name.slice(name.indexOf(" ") + 1)));
}

/** @returns {Promise<void>} */
export function watchLocks() {
  otherTabs.onmessage = readMarks;
  // A tab that closes tells nobody.
  addEventListener("focus", readMarks);
  return readMarks();
}

/**
 * @param {string} path
 * @returns {boolean} whether it was free
 */
export function lock(path) {
  if (held.has(path) || heldElsewhere.has(path)) return false;
  const released = new Promise((release) => held.set(path, () => release(undefined)));
  const announce = () => otherTabs.postMessage(null);
  const hold = () => {
    announce();
    return released;
  };
  navigator.locks?.request(ownMark + path, hold).then(announce, announce);
  return true;
}

/** @param {string} path */
export function unlock(path) {
  held.get(path)?.();
  held.delete(path);
}
