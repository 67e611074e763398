// Short messages at the foot of the page.

import { button, byId, element, fill } from "./dom.js";

/** @type {Record<string, string>} */
const FIELD_OF_OPTION = {
  mines: "Total mines",
  "mines-left": "Left on counter",
  torus: "Edges wrap",
  format: "Format",
  symbols: "Symbols",
  start: "Start of a layout",
};

let timer = 0;

/** The engine's messages are written to follow a prefix, and for the command line. A cell's name keeps its small r. */
export function sentence(/** @type {string} */ text) {
  return text
    .replace(/give (it with )?--mines.*$/, "fill in “Total mines”")
    .replace(/, which --json lists/g, "")
    .replace(/--([a-z][a-z-]*)( '[^']*'| r[0-9]+c[0-9]+)?/g, (option, name, value) => {
      const field = FIELD_OF_OPTION[name];
      return field ? `${value ? `${value.trim().replaceAll("'", "")} under ` : ""}“${field}”` : option;
    })
    .replace(/^[a-z](?![0-9])/, (first) => first.toUpperCase())
    .replace(/[^.?]$/, "$&.");
}

export const notify = (/** @type {string[]} */ ...texts) => show(texts);

/** A notice with a button. It must go when its action would no longer mean what it says: see `withdrawOffer`.
 * @param {string} label @param {() => void} action @param {string[]} texts */
export function offer(label, action, ...texts) {
  show(texts, button(label, () => (dismiss(), action())));
}

export function withdrawOffer() {
  if (byId("notice").querySelector("button")) dismiss();
}

const dismiss = () => fill(byId("notice"));

/** @param {string[]} texts @param {HTMLElement} [action] */
function show(texts, action) {
  const text = texts.map(sentence).join(" ");
  fill(byId("notice"), element("span", {}, text), action);
  clearTimeout(timer);
  timer = setTimeout(dismiss, (action ? 7000 : 3000) + 50 * text.length);
}
