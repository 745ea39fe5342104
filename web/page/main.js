// Loads the game, or says why it can't run here.

import { acceptFiles } from "./files.js";
import init, { startWork } from "./fluxhex.js";
import { watchLocks } from "./locks.js";
import { element, showFailure } from "./page.js";
import { settleIn } from "./shell.js";
import { openStorage } from "./storage.js";
import { prepareWork } from "./work.js";

/** @returns {Promise<Response>} the game's module, which is unpacked as it comes */
async function download() {
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const packed = await fetch(new URL("fluxhex.pack", import.meta.url));
  if (!packed.ok || !packed.body) throw new TypeError(`the server answered ${packed.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  const unpacked = packed.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

/** @returns {boolean} */
function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** @returns {Promise<void>} */
async function start() {
  const compiling = hasWebGl2() ? download().then((module) => WebAssembly.compileStreaming(module)) : null;
  const [module] = await Promise.all([compiling, openStorage(), watchLocks()]);
  acceptFiles();
  if (!module) {
    return showFailure(
      "Fluxhex needs WebGL 2, which this browser lacks or has turned off. " +
        "Turn on hardware acceleration in its settings, or try another browser.",
    );
  }
  prepareWork(startWork);
  settleIn();
  await init({ module_or_path: module });
}

start().catch((error) => {
  console.error(error);
  showFailure(
    error instanceof WebAssembly.CompileError || !window.DecompressionStream
      ? "This browser is too old for Fluxhex. Update it, or try another."
      : `Fluxhex couldn't be loaded: ${error.message}. Reload the page to try again.`,
  );
});
