// @ts-check
// Fetches the game, behind a loading bar, and starts it.

import start from "./ecosphere.js";
import { fail } from "./page.js";

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/**
 * The file is gzipped already, so that it is small on any server. Some hosts notice, and have it unzipped
 * on the way.
 * @returns {Promise<Response>}
 */
async function fetchGame() {
  const { ok, status, body } = await fetch(new URL("ecosphere.bin", import.meta.url));
  if (!ok || !body) throw new Error(`the server answered ${status}`);
  const meter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, next) {
      bar.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  const file = await new Response(body.pipeThrough(meter)).blob();
  // Only now, so that it finds the file in the browser's cache. Plain HTTP has none, and a browser may refuse it.
  navigator.serviceWorker?.register("offline.js").then((worker) => worker.update()).catch(() => {});
  const isZipped = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === 0x1f;
  const game = isZipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
  return new Response(game, { headers: { "Content-Type": "application/wasm" } });
}

if (document.createElement("canvas").getContext("webgl2")) {
  start({ module_or_path: fetchGame() }).catch((/** @type {Error} */ error) => {
    fail(`The game could not be loaded: ${error.message}.`);
  });
} else {
  fail("The game needs WebGL2, which this browser lacks or has switched off.");
}
