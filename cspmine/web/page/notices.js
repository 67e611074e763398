// Short messages at the foot of the page.

import { byId } from "./dom.js";

let timer;

/** The engine's messages are written to follow a prefix, and for the command line. A cell's name keeps its small r. */
export function sentence(text) {
  return text
    .replace(/give (it with )?--mines.*$/, "fill in “Total mines”")
    .replace(/^[a-z](?![0-9])/, (first) => first.toUpperCase())
    .replace(/[^.?]$/, "$&.");
}

export function notify(...texts) {
  const notice = byId("notice");
  notice.textContent = texts.map(sentence).join(" ");
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), 3000 + 50 * notice.textContent.length);
}
