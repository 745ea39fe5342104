// Fitting the game into a page: keys, the clipboard, sound, crashes and the players' screen.

import { element, raiseCurtain, showFailure, warn } from "./page.js";

/** With Ctrl or Cmd, these are the game's. Every other shortcut stays the browser's. */
const OWN_SHORTCUTS = ["a", "o", "s", "y", "z", "backspace", "delete", "arrowleft", "arrowright"];

/** @type {CanvasRenderingContext2D | null | undefined} */
let playersScreen;
/** @type {Window | null} */
let popUp = null;

/** winit cancels every key, and so would stop pasting, reloading and the full screen. */
function spareBrowserKeys() {
  const spare = (/** @type {KeyboardEvent} */ event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && !OWN_SHORTCUTS.includes(event.key.toLowerCase());
    if (isShortcut || /^F\d+$/.test(event.key)) event.preventDefault = () => {};
  };
  addEventListener("keydown", spare, { capture: true });
}

/** A page that isn't served securely has only the older way to copy. */
function provideClipboard() {
  const writeText = async (/** @type {string} */ text) => {
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("copy", fill, { capture: true, once: true });
    document.execCommand("copy");
  };
  if (!navigator.clipboard) Object.assign(navigator, { clipboard: { writeText } });
}

/** A browser keeps a sound device silent if it was opened before the first click or key. */
function wakeSoundOnInput() {
  if (!window.AudioContext) return;
  /** @type {AudioContext | undefined} */
  let latest;
  window.AudioContext = new Proxy(AudioContext, { construct: (Kind, options) => (latest = new Kind(...options)) });
  for (const input of ["pointerup", "keydown"]) {
    addEventListener(input, () => latest?.state === "suspended" && latest.resume(), { capture: true });
  }
}

export function settleIn() {
  spareBrowserKeys();
  provideClipboard();
  wakeSoundOnInput();
  const game = element("game");
  game.addEventListener("webglcontextlost", () => reportCrash("the browser took its graphics away"));
  // winit sets this as it takes the canvas over, just before the first frame.
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => requestAnimationFrame(raiseCurtain));
  });
  watcher.observe(game, { attributeFilter: ["tabindex"] });
  addEventListener("pagehide", () => popUp?.close());
}

/** @returns {string} */
export function address() {
  return location.origin + location.pathname;
}

/** @param {string} cause */
export function reportCrash(cause) {
  console.error(cause);
  showFailure(`Fluxhex has stopped: ${cause}. Reload the page to go on from your last step.`);
}

/** @returns {boolean} whether a test has asked the game to describe itself */
export function isProbed() {
  return "fluxhexProbe" in window;
}

/** @param {string} state */
export function tellProbe(state) {
  Object.assign(window, { fluxhexProbe: state });
}

export function openPopUp() {
  popUp = window.open("", "", "popup,width=1280,height=720");
  if (!popUp) return warn("The browser blocked the players' screen. Allow pop-ups for this page, and try again.");
  const { document } = popUp;
  const canvas = document.body.appendChild(document.createElement("canvas"));
  document.title = "Fluxhex: players";
  Object.assign(document.body.style, { margin: "0", overflow: "hidden", background: "#0f1218" });
  Object.assign(canvas.style, { width: "100vw", height: "100vh", objectFit: "contain" });
  canvas.ondblclick = () => (document.fullscreenElement ? document.exitFullscreen() : canvas.requestFullscreen());
  playersScreen = canvas.getContext("2d", { alpha: false });
}

/** @returns {boolean} */
export function isPopUpOpen() {
  return popUp?.closed === false;
}

/**
 * @param {number} width
 * @param {Uint8Array<ArrayBuffer>} rgba
 */
export function showInPopUp(width, rgba) {
  if (!playersScreen || !isPopUpOpen()) return;
  const picture = new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), width);
  if (playersScreen.canvas.width !== width) Object.assign(playersScreen.canvas, { width, height: picture.height });
  playersScreen.putImageData(picture, 0, 0);
}
