// The modes: which one shows, and whose keys count. The address names the mode, so a reload stays in it.

import { byId, isDialogOpen, isTyping, closest } from "./dom.js";
import { state, update, watch } from "./state.js";

const links = [...byId("modes").querySelectorAll("a")];
const modeOf = (/** @type {HTMLAnchorElement} */ link) => link.hash.slice(1);

export function connectModes() {
  const follow = () => update({ mode: links.map(modeOf).find((mode) => `#${mode}` === location.hash) ?? "edit" });
  addEventListener("hashchange", follow);
  follow();
  watch(["mode"], () => {
    for (const link of links) {
      const showing = modeOf(link) === state.mode;
      link.ariaCurrent = showing ? "page" : null;
      document.getElementById(`${modeOf(link)}-mode`).hidden = !showing;
      if (showing) document.title = `${link.textContent} · cspmine`;
    }
    scrollTo(0, 0);
    update({ spotlight: null });
  });
}

export function showMode(/** @type {string} */ mode) {
  if (mode === state.mode) return;
  location.hash = mode;
  update({ mode });
}

/**
 * Gives `press` the keys typed anywhere in `mode`, but for those that a field, a dialog or the focused control needs.
 * `press` returns whether the key meant something. With `shortcuts`, it gets those with Ctrl or Cmd instead.
 * @param {string} mode @param {(event: KeyboardEvent) => boolean} press
 */
export function onKeys(mode, press, { shortcuts = false } = {}) {
  document.addEventListener("keydown", (event) => {
    if (state.mode !== mode || !event.key || isDialogOpen() || isTyping(event)) return;
    const typesCharacter = event.getModifierState("AltGraph");
    if (!typesCharacter && event.altKey) return;
    if (shortcuts !== (!typesCharacter && (event.ctrlKey || event.metaKey))) return;
    if (!belongsToControl(event) && press(event)) event.preventDefault();
  });
}

function belongsToControl(/** @type {KeyboardEvent} */ event) {
  if (event.key === " " || event.key === "Enter") return closest(event, "button, a, summary, input");
  return event.key.startsWith("Arrow") && closest(event, "[type=radio]");
}
