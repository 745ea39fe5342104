// Loads the game, or says why it can't run here.

import { acceptFiles } from "./files.js";
import init, { startWork } from "./fluxhex.js";
import { watchLocks } from "./locks.js";
import initPacker, { unpack } from "./packer.js";
import { element, showFailure } from "./page.js";
import { settleIn } from "./shell.js";
import { openStorage } from "./storage.js";
import { prepareWork } from "./work.js";

/** @returns {Promise<WebAssembly.Module>} */
async function download() {
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const [response] = await Promise.all([fetch(new URL("fluxhex.pack", import.meta.url)), initPacker()]);
  if (!response.ok || !response.body) throw new TypeError(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  const packed = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  return WebAssembly.compile(unpack(new Uint8Array(packed)));
}

/** @returns {boolean} */
function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** @returns {Promise<void>} */
async function start() {
  const [module] = await Promise.all([hasWebGl2() ? download() : null, openStorage(), watchLocks()]);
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
    error instanceof WebAssembly.CompileError
      ? "This browser is too old for Fluxhex. Update it, or try another."
      : `Fluxhex couldn't be loaded: ${error.message}. Reload the page to try again.`,
  );
});
