// The modes: which one shows, and whose keys count. The address names the mode, so a reload stays in it.

import { byId, isDialogOpen, isTyping } from "./dom.js";
import { state, update, watch } from "./state.js";

const links = [...byId("modes").children];
const modeOf = (link) => link.hash.slice(1);

export function connectModes() {
  const follow = () => update({ mode: links.map(modeOf).find((mode) => `#${mode}` === location.hash) ?? "edit" });
  addEventListener("hashchange", follow);
  follow();
  watch(["mode"], () => {
    for (const link of links) {
      const showing = modeOf(link) === state.mode;
      link.ariaCurrent = showing ? "page" : null;
      byId(`${modeOf(link)}-mode`).hidden = !showing;
      if (showing) document.title = `${link.textContent} · cspmine`;
    }
    scrollTo(0, 0);
    update({ spotlight: null });
  });
}

export function showMode(mode) {
  if (mode === state.mode) return;
  location.hash = mode;
  update({ mode });
}

/**
 * Gives `press` the keys typed anywhere in `mode`, but for those that a field, a dialog or the focused control needs.
 * `press` returns whether the key meant something. With `shortcuts`, it gets those with Ctrl or Cmd instead.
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

function belongsToControl({ key, target }) {
  if (key === " " || key === "Enter") return target.matches("button, a, summary, input");
  return key.startsWith("Arrow") && target.matches("[type=radio]");
}
