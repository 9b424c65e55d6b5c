// @ts-check
// A worker, which does the runs that `batches.js` gives it. It answers with shares from 0 to 1, and then a report.

import start, { workOn } from "./ecosphere.js";

onmessage = async ({ data: { game, plan, run } }) => {
  try {
    // This does nothing after the first time.
    await start({ module_or_path: game });
    postMessage(workOn(plan, run));
  } catch (error) {
    // The page is not told of a promise that fails.
    reportError(error);
  }
};
