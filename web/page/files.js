// Files and links on their way between a person and the game.

import { element, warn } from "./page.js";
import { files, remove, unkept, write } from "./storage.js";

const DATA = "/fluxhex/";
/** Among the scenarios, so that the menu lists them after a reload. */
const OPENED = `${DATA}scenarios/opened/`;
/** Above each of the game's own limits, which name themselves. */
const MOST_BYTES = 256 << 20;

/** @type {(path: string) => void} */
let open = () => {};

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Several may come together, as a scenario does with its libraries and its picture.
 * @param {File[]} given
 * @returns {Promise<string | undefined>} the path of the one to open
 */
async function takeIn(given) {
  /** @type {Array<{path: string, rank: number}>} */
  const taken = [];
  for (const file of given) {
    try {
      if (file.size > MOST_BYTES) throw new Error("it is larger than the limit of 256 MiB");
      const path = OPENED + file.name;
      write(path, new Uint8Array(await file.arrayBuffer()));
      const text = given.length > 1 && /\.ron$/i.test(path) ? await file.text() : "";
      taken.push({ path, rank: [/\bmap\s*:/, /\bstages\s*:/].findLastIndex((field) => field.test(text)) });
    } catch (error) {
      warn(`${file.name} can't be opened: ${/** @type {Error} */ (error).message}`);
    }
  }
  return taken.sort((one, other) => other.rank - one.rank)[0]?.path;
}

/**
 * @param {string} extensions with spaces between
 * @param {(path: string | undefined) => void} answer
 */
export function pick(extensions, answer) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  // A scenario may need its picture, and a tablet greys out endings that it doesn't know.
  if (extensions.startsWith("png")) input.accept = extensions.replace(/(\w+) ?/g, ".$1,");
  input.onchange = () => takeIn([...(input.files ?? [])]).then(answer);
  input.oncancel = () => answer(undefined);
  try {
    input.showPicker();
  } catch {
    answer(undefined);
  }
}

/** @param {(path: string) => void} opener is given each dropped file, and each link that the page is at */
export function onArrival(opener) {
  open = opener;
  const followLink = () => location.hash.length > 1 && open(location.href);
  addEventListener("hashchange", followLink);
  followLink();
}

/**
 * @param {string} label
 * @param {(button: HTMLButtonElement) => void} press
 * @returns {HTMLButtonElement}
 */
function button(label, press) {
  const made = Object.assign(document.createElement("button"), { textContent: label });
  made.onclick = () => press(made);
  return made;
}

/** What isn't stored comes first, and then the newest. */
export function showFiles() {
  const rows = /** @type {HTMLTableSectionElement} */ (element("file-rows"));
  rows.replaceChildren();
  const order = (/** @type {string} */ path) => (files.get(path)?.written ?? 0) * (unkept.has(path) ? 2 : 1);
  for (const [path, { bytes, written }] of [...files].sort(([one], [other]) => order(other) - order(one))) {
    const row = rows.insertRow();
    const doom = (/** @type {HTMLButtonElement} */ pressed) => {
      if (pressed.textContent === "Delete") return void (pressed.textContent = "Really delete");
      remove(path);
      row.remove();
    };
    row.classList.toggle("unkept", unkept.has(path));
    for (const cell of [
      path.replace(DATA, "") + (unkept.has(path) ? " (not stored)" : ""),
      new Date(written).toLocaleString([], { dateStyle: "short", timeStyle: "short" }),
      `${Math.ceil(bytes.length / 1000)} kB`,
      button("Download", () => download(path.slice(path.lastIndexOf("/") + 1), files.get(path)?.bytes ?? bytes)),
      button("Delete", doom),
    ]) {
      row.insertCell().append(cell);
    }
  }
  if (files.size === 0) rows.insertRow().insertCell().append("There are none yet.");
  /** @type {HTMLDialogElement} */ (element("files")).showModal();
}

export function acceptFiles() {
  element("banner-files").onclick = element("rescue").onclick = showFiles;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const link = event.dataTransfer?.getData("text/uri-list");
    const path = (await takeIn([...(event.dataTransfer?.files ?? [])])) ?? link;
    if (path) open(path);
  });
}
