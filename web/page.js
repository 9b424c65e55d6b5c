// @ts-check
// What the page does for the game. `src/app/page.rs` declares these functions and says what they are for.

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
const loadingScreen = /** @type {HTMLElement} */ (document.querySelector("#loading"));

export function hideLoadingScreen() {
  loadingScreen.hidden = true;
  canvas.focus();
}

/** @param {string} cause */
export function fail(cause) {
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

// The player's place, in the tab's history, which outlasts a reload

/** @type {{isInLab: boolean, isPaused: boolean} | null} */
const placeBefore = history.state;
let place = placeBefore;

export const wasInLab = () => placeBefore?.isInLab ?? false;
export const wasPaused = () => placeBefore?.isPaused;

/** @type {(isInLab: boolean, isPaused: boolean) => void} */
export function notePlace(isInLab, isPaused) {
  place = { isInLab, isPaused };
  history.replaceState(place, "");
}

// Links

/** @type {string | undefined} */
let link;
// A link that has been followed would soon stand for something that is no longer on show.
const dropLink = () => history.replaceState(place, "", location.pathname + location.search);
const noteLink = () => {
  // Sites that pass a link on add a query of their own, so only what follows the `#` counts.
  if (location.hash.length > 1) link = location.hash;
};
if (placeBefore) dropLink();
noteLink();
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
    history.replaceState(place, "", `#${pairs}`);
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

export function askForFiles() {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  picker.addEventListener("change", () => receive([...(picker.files ?? [])]));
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

/**
 * Storage holds text, so each byte becomes a character.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function store(name, bytes) {
  const PIECE = 8192;
  let text = "";
  for (let at = 0; at < bytes.length; at += PIECE) text += String.fromCharCode(...bytes.subarray(at, at + PIECE));
  try {
    localStorage.setItem(`ecosphere/${name}`, text);
  } catch (error) {
    const isFull = /** @type {Error} */ (error).name === "QuotaExceededError";
    throw new Error(`the browser ${isFull ? "has no room for it" : "blocks storage"}. "Save world…" downloads a file instead.`);
  }
}

/** @type {(name: string) => Uint8Array | undefined} */
export function fetchStored(name) {
  try {
    const text = localStorage.getItem(`ecosphere/${name}`);
    return text === null ? undefined : Uint8Array.from(text, (character) => character.charCodeAt(0));
  } catch {
    // Storage is blocked. That is reported when there is something to store.
    return undefined;
  }
}

// Keys and the mouse

let claimed = "";

/** @param {string} keys */
export function claimKeys(keys) {
  claimed = keys.toLowerCase();
}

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

/** @type {string[]} */
const answers = [];

/** @param {string} current */
export function askForText(current) {
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#typing"));
  const field = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  Object.assign(field, { value: current, inputMode: /^[\d.,]+$/.test(current) ? "decimal" : "text" });
  dialog.returnValue = "";
  dialog.onclose = () => {
    canvas.focus();
    answers.push(dialog.returnValue === "done" ? field.value : current);
  };
  dialog.showModal();
  field.select();
}

/** @returns {string | undefined} */
export const takeText = () => answers.shift();

// A script that sets `ecosphereOutline` before the game starts finds the outline there.

/** @returns {boolean} */
export const wantsOutline = () => "ecosphereOutline" in globalThis;

/** @param {string} ecosphereOutline */
export function showOutline(ecosphereOutline) {
  Object.assign(globalThis, { ecosphereOutline });
}
