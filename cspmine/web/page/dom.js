// Building elements. Text only ever enters the page as text nodes, so nothing pasted can become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat().filter(Boolean));
}

export const paragraph = (text, className = "") => element("p", { className }, text);

export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

/** Old content keeps its place until the new arrives, so that the page does not jump at each edit. */
export function showWhenReady(parent, ready, build) {
  parent.ariaBusy = String(!ready);
  parent.inert = !ready;
  if (ready) fill(parent, ...build());
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const isTyping = (event) => event.target.matches?.("textarea, select, input:not([type=radio], [type=checkbox], [type=range])");

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;
