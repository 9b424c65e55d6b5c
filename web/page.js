// @ts-check
// What the page does for the game. `src/app/page.rs` declares these functions and says what they are for.

import { beginVisit, noteFailure } from "./storage.js";

export { mirror, takeClick } from "./mirror.js";
export { fetchStored, hasCrashed, isStored, renameStored, store } from "./storage.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
const loadingScreen = /** @type {HTMLElement} */ (document.querySelector("#loading"));

/** In a frame of another page, such as a course's. */
const isEmbedded = top !== self;

export function hideLoadingScreen() {
  loadingScreen.hidden = true;
  // That would pull the reader of the page round it away from their place.
  if (!isEmbedded) canvas.focus();
}

/** @param {string} cause */
export function fail(cause) {
  noteFailure();
  loadingScreen.hidden = false;
  loadingScreen.querySelector("progress")?.remove();
  loadingScreen.querySelector("p")?.replaceChildren(cause);
}

canvas.addEventListener("webglcontextlost", () => fail("The graphics card was lost. Reload the page to start again."));
// A panic, or running out of memory, arrives as a trap.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) fail("The game has crashed. Reload the page to start again.");
});

/**
 * Safari allows some things only in the very moment of a click, and the game hears of a click a frame later.
 * If `action` is refused for that, the player gets a button that does it.
 * @param {string} label
 * @param {() => void | Promise<void>} action
 */
async function withinAClick(label, action) {
  try {
    await action();
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "NotAllowedError") throw error;
    const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#confirming"));
    const button = /** @type {HTMLButtonElement} */ (dialog.querySelector("button"));
    button.textContent = label;
    dialog.showModal();
    await new Promise((resolve) => {
      button.onclick = () => resolve((async () => action())());
      dialog.onclose = () => canvas.focus();
    });
  }
}

export function showLicences() {
  withinAClick("Show the licences", () => {
    if (!open("notices.txt")) throw new DOMException("The browser blocked the new tab.", "NotAllowedError");
  });
}

// Links

/** What a place in the tab's history holds once the game has been there. */
const SEEN = "seen";

/** @type {string | undefined} */
let link;
// A link that has been followed would soon stand for something that is no longer on show.
// A frame keeps its link, since the frames of a page share what they store and must each open what they were given.
const dropLink = () => isEmbedded || history.replaceState(SEEN, "", location.pathname + location.search);
const noteLink = () => {
  // Sites that pass a link on add a query of their own, so only what follows the `#` counts.
  if (location.hash.length > 1) link = location.hash;
};
const isReturning = history.state !== null && !isEmbedded;
beginVisit(isReturning);
if (!isReturning) noteLink();
// A link stays until it is followed, in case the page is reloaded before that.
if (link === undefined) dropLink();
addEventListener("hashchange", noteLink);

/** @returns {string | undefined} */
export function takeLink() {
  const taken = link;
  link = undefined;
  if (taken) dropLink();
  return taken;
}

/** @type {boolean[]} */
const sharings = [];

/** @param {string} pairs */
export async function share(pairs) {
  try {
    history.replaceState(SEEN, "", `#${pairs}`);
    // There is no clipboard on plain HTTP, and a browser may refuse it.
    await withinAClick("Copy the link", () => navigator.clipboard.writeText(location.href));
    sharings.push(true);
  } catch {
    sharings.push(false);
  }
}

/** @returns {boolean | undefined} */
export const takeSharing = () => sharings.shift();

// Files

/** Bytes. A larger file would not fit in the game's memory. */
const LARGEST_FILE = 512 << 20;
/** @type {Map<string, Uint8Array>} */
const opened = new Map();
/** @type {string[]} */
const arrivals = [];

/** @param {File[]} files */
async function receive(files) {
  opened.clear();
  for (const file of files) {
    if (file.size > LARGEST_FILE) return alert(`${file.name} is larger than the limit of ${LARGEST_FILE >> 20} MiB.`);
    try {
      opened.set(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      return alert(`Cannot read ${file.name}: ${/** @type {Error} */ (error).message}`);
    }
  }
  // A scenario reads its own map, and a list of queries needs its map open first.
  const names = files.map((file) => file.name);
  const ending = (/** @type {string} */ end) => names.filter((name) => name.toLowerCase().endsWith(end));
  const scenarios = ending(".toml");
  arrivals.push(...(scenarios.length ? scenarios : new Set([...ending(".map"), ...names])));
}

// Safari on iOS answers only an input that is in the document, and that lasts until the player has chosen.
const picker = /** @type {HTMLInputElement} */ (document.querySelector("#picker"));
picker.addEventListener("change", async () => {
  await receive([...(picker.files ?? [])]);
  // Or the same file could not be picked twice in a row.
  picker.value = "";
});

export function askForFiles() {
  withinAClick("Choose files…", () => picker.showPicker());
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  receive([...(event.dataTransfer?.files ?? [])]);
});

/** @returns {string | undefined} */
export const takeArrival = () => arrivals.shift();

/** @type {(name: string) => Uint8Array | undefined} */
export const fetchOpened = (name) => opened.get(name);

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Keys and the mouse

let claimed = "";

/** @param {string} keys */
export function claimKeys(keys) {
  claimed = keys.toLowerCase();
}

// Tab goes round the game's own controls, so Escape and then Tab is the way out.
let isLeaving = false;
const letTabLeave = (/** @type {KeyboardEvent} */ event) => {
  if (isLeaving && event.key === "Tab") event.stopPropagation();
  if (event.key !== "Shift") isLeaving = event.key === "Escape";
};
addEventListener("keydown", letTabLeave, { capture: true });

addEventListener("keydown", (event) => {
  const hasCommand = event.ctrlKey || event.metaKey;
  const name = `${hasCommand ? "command+" : ""}${event.key.toLowerCase()}`;
  // What a field takes would otherwise scroll a page round the game, or open a browser's quick search.
  const isTyping = !hasCommand && /^(.|tab|arrow.*|home|end)$/.test(name);
  // Ctrl+0 is left to reset the browser's zoom too.
  const isOurs = isTyping || (claimed.split(" ").includes(name) && name !== "command+0");
  if (isOurs && loadingScreen.hidden && !event.altKey && !document.querySelector("dialog[open]")) event.preventDefault();
});
for (const type of ["contextmenu", "wheel"]) {
  canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
}

// Touch screens

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

const prompt = /** @type {HTMLDialogElement} */ (document.querySelector("#typing"));
const field = /** @type {HTMLInputElement} */ (prompt.querySelector("input"));
prompt.addEventListener("close", () => canvas.focus());

/** @param {string} current */
export function askForText(current) {
  field.value = current;
  field.inputMode = /^[\d.,]+$/.test(current) ? "decimal" : "text";
  prompt.returnValue = "";
  prompt.showModal();
  field.select();
}

export const isAskingForText = () => prompt.open;

/** @returns {string | undefined} */
export const takeText = () => (prompt.returnValue === "done" ? field.value : undefined);

// A script that sets `ecosphereOutline` before the game starts finds the outline there.

/** @returns {boolean} */
export const wantsOutline = () => "ecosphereOutline" in globalThis;

/** @param {string} ecosphereOutline */
export function showOutline(ecosphereOutline) {
  Object.assign(globalThis, { ecosphereOutline });
}
