// @ts-check
// Shares a batch of runs among workers. `crates/experiment/src/runs/batch/workers.rs` declares these functions.
// Each worker has a copy of the game and memory of its own, so the site needs no special headers.

/** Each takes tens of megabytes. */
const MOST_WORKERS = 8;
/** Milliseconds before workers are started. Dragging a slider ends a batch and begins another in every frame. */
const HESITATION = 100;

/** @type {WebAssembly.Module} */
let game;
/** @type {Map<number, Batch>} */
const batches = new Map();
let lastNumber = 0;

class Batch {
  /** @type {Set<Worker>} */
  workers = new Set();
  /**
   * Reports that the game has not yet taken.
   * @type {string[]}
   */
  finished = [];
  begun = 0;

  /**
   * @param {string} plan
   * @param {number} runs
   * @param {number} workers
   */
  constructor(plan, runs, workers) {
    this.plan = plan;
    /** How much of each run is done, from 0 to 1. */
    this.shares = new Float32Array(runs);
    this.timer = setTimeout(() => {
      for (let count = 0; count < workers; count++) this.beginNextRun();
    }, HESITATION);
  }

  /** @param {Worker} [idle] One that has just finished a run. Without it a new one is started. */
  beginNextRun(idle) {
    if (this.begun === this.shares.length) return idle?.terminate();
    const run = this.begun++;
    const worker = idle ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.workers.add(worker);
    worker.onmessage = ({ data }) => {
      if (typeof data === "number") {
        this.shares[run] = data;
      } else {
        this.finish(run, data);
        this.beginNextRun(worker);
      }
    };
    worker.onerror = (event) => {
      // The page's own game is unharmed.
      event.preventDefault();
      worker.terminate();
      this.finish(run, JSON.stringify([run, { Err: `a worker failed: ${event.message ?? "it could not be loaded"}` }]));
      this.beginNextRun();
    };
    worker.postMessage({ game, plan: this.plan, run });
  }

  /**
   * @param {number} run
   * @param {string} report
   */
  finish(run, report) {
    this.shares[run] = 1;
    this.finished.push(report);
  }

  cancel() {
    clearTimeout(this.timer);
    for (const worker of this.workers) {
      worker.onmessage = null;
      worker.terminate();
    }
  }
}

/** @param {WebAssembly.Module} compiled */
export function useGame(compiled) {
  game = compiled;
}

/** @type {(plan: string, runs: number, atOnce: number) => number} */
export function begin(plan, runs, atOnce) {
  const workers = Math.min(atOnce, navigator.hardwareConcurrency, MOST_WORKERS);
  batches.set(++lastNumber, new Batch(plan, runs, workers));
  return lastNumber;
}

/** @type {(batch: number) => string | undefined} */
export const takeFinished = (batch) => batches.get(batch)?.finished.shift();

/** @type {(batch: number) => number} */
export function shareDone(batch) {
  const { shares } = /** @type {Batch} */ (batches.get(batch));
  return shares.reduce((sum, share) => sum + share, 0) / shares.length;
}

/** @param {number} batch */
export function end(batch) {
  batches.get(batch)?.cancel();
  batches.delete(batch);
}
