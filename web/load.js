// @ts-check
// Fetches the game, behind a loading bar, and starts it.

import * as batches from "./batches.js";
import start, { play } from "./ecosphere.js";
import * as page from "./page.js";
import * as sound from "./sound.js";
import startUnpacker, { unpack } from "./unpacker.js";

// The game finds these by name. Were it to import them it could not load in a worker, which has no document.
Object.assign(globalThis, { ecosphereBatches: batches, ecospherePage: page, ecosphereSound: sound });

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/** @returns {Promise<Uint8Array>} The game, still packed. */
async function fetchGame() {
  const { ok, status, body } = await fetch(new URL("ecosphere.bin", import.meta.url));
  if (!ok || !body) throw new Error(`the server answered ${status}`);
  const meter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, next) {
      bar.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  const file = await new Response(body.pipeThrough(meter)).arrayBuffer();
  // Only now, so that it finds the file in the browser's cache. Plain HTTP has none, and a browser may refuse it.
  navigator.serviceWorker?.register("offline.js").then((worker) => worker.update()).catch(() => {});
  return new Uint8Array(file);
}

async function load() {
  const [packed] = await Promise.all([fetchGame(), startUnpacker()]);
  const game = await WebAssembly.compile(unpack(packed));
  batches.useGame(game);
  await start({ module_or_path: game });
  play();
}

if (document.createElement("canvas").getContext("webgl2")) {
  load().catch((/** @type {Error} */ error) => page.fail(`The game could not be loaded: ${error.message}.`));
} else {
  page.fail("The game needs WebGL2, which this browser lacks or has switched off.");
}
