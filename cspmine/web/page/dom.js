// Building elements. Text only ever enters the page as text nodes, so nothing pasted can become markup.

/** @type {<Id extends keyof ElementOfId>(id: Id) => ElementOfId[Id]} */
export const byId = (id) => document.querySelector(`#${id}`);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} [properties] @param {Children[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/** @param {Element} parent @param {Children[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
}

export const paragraph = (/** @type {string} */ text, className = "") => element("p", { className }, text);

/** @param {Children} label @param {() => void} onclick */
export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

/** Old content keeps its place until the new arrives, so that the page does not jump at each edit.
 * @param {HTMLElement} parent @param {unknown} ready @param {() => Children[]} build */
export function showWhenReady(parent, ready, build) {
  parent.ariaBusy = String(!ready);
  parent.inert = !ready;
  if (ready) fill(parent, ...build());
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The element that `selector` matches at or above an event's target. @param {Event} event @param {string} selector */
export const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

export const isTyping = (/** @type {Event} */ event) =>
  Boolean(closest(event, "textarea, select, input:not([type=radio], [type=checkbox], [type=range])"));

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;
