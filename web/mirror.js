// @ts-check
// The game's controls as elements inside its canvas, which only a screen reader meets. The keys stay with the canvas.

/**
 * @typedef {object} Control
 * @property {string} id
 * @property {string} role
 * @property {string} text
 * @property {boolean} isLive
 * @property {boolean} hasFocus
 * @property {[string, string][]} states
 */

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
const announcer = /** @type {HTMLElement} */ (document.querySelector("#announcer"));

/** By id, each with the description that it was last made from. @type {Map<string, {element: HTMLElement, described: string}>} */
let mirrored = new Map();
/** What the live texts said the last time. @type {string[]} */
let announced = [];
/** @type {string[]} */
const clicks = [];

/** @param {string} json */
export function mirror(json) {
  /** @type {Control[]} */
  const controls = JSON.parse(json);
  mirrored = new Map(controls.map((control) => [control.id, brought(control)]));
  const elements = [...mirrored.values()].map(({ element }) => element);
  // An element that is moved or made anew loses a screen reader its place, so each stays where it can.
  const kept = new Set(elements);
  for (const child of [...canvas.children]) if (!kept.has(/** @type {HTMLElement} */ (child))) child.remove();
  elements.forEach((element, place) => {
    if (canvas.children[place] !== element) canvas.insertBefore(element, canvas.children[place] ?? null);
  });

  const focused = controls.find((control) => control.hasFocus);
  const active = focused ? `control-${focused.id}` : "";
  if (canvas.getAttribute("aria-activedescendant") !== active) canvas.setAttribute("aria-activedescendant", active);

  const live = controls.filter((control) => control.isLive).map((control) => control.text);
  const news = live.filter((text) => !announced.includes(text));
  if (news.length) announcer.textContent = news.join(" ");
  announced = live;
}

/**
 * Its element, brought up to date.
 * @param {Control} control
 */
function brought({ id, role, text, states }) {
  const described = JSON.stringify([role, text, states]);
  const before = mirrored.get(id);
  if (before?.described === described) return before;
  const element = before?.element ?? document.createElement("div");
  for (const name of element.getAttributeNames()) if (name.startsWith("aria-")) element.removeAttribute(name);
  for (const [name, value] of states) element.setAttribute(`aria-${name}`, value);
  Object.assign(element, { id: `control-${id}`, role, textContent: text });
  element.onclick = () => {
    clicks.push(id);
    canvas.focus();
  };
  return { element, described };
}

/** @returns {string | undefined} */
export const takeClick = () => clicks.shift();
