// The card that explains an impossible position and offers repairs. Nothing is mended unless the user asks.

import { COVERED, FLAG, cellName, symbolAt, totalOf, withSymbol, withTotal } from "../board/board.js";
import { button, byId, element, paragraph, showWhenReady } from "../dom.js";
import { edit } from "./history.js";
import { sentence } from "../notices.js";
import { spotlightButton } from "../board/spotlight.js";
import { state, watch } from "../state.js";

export function showConflicts() {
  watch(["answer", "settling"], () => {
    const conflicts = state.answer?.conflicts;
    if (!state.settling) byId("conflicts").hidden = !conflicts;
    showWhenReady(byId("conflict-list"), !state.settling, () => (conflicts ?? []).map(describe));
  });
}

function describe({ text, cells, total, minimal, repairs }) {
  const none = `No change to a single cell mends it.${total ? " Check the mine total." : ""}`;
  return element(
    "article",
    {},
    spotlightButton(text, { clues: cells }, cells[0]),
    !minimal && paragraph("The search stopped early, so some of these cells may be blameless.", "muted"),
    repairs && paragraph(repairs.length ? "Any one of these would mend it:" : none, "muted"),
    repairs && element("ul", {}, repairs.map(offer)),
  );
}

function offer({ cell, symbols, text }) {
  const { board } = state;
  const choice = (symbol) => {
    const verb = symbol !== COVERED ? "Set" : symbolAt(board, cell) === FLAG ? "Unflag" : "Cover";
    const node = button(verb === "Set" ? symbol : verb, () => {
      // The repair was found for this total, which lifting a flag would change if the counter stayed fixed.
      edit(withSymbol(verb === "Unflag" ? withTotal(board, totalOf(board)) : board, cell, symbol), { selected: cell });
      byId("grid").focus({ preventScroll: true });
    });
    node.ariaLabel = `${verb} ${cellName(board, cell)}${verb === "Set" ? ` to ${symbol}` : ""}`;
    return node;
  };
  return element("li", {}, element("span", {}, sentence(text)), element("div", { className: "joined" }, symbols.map(choice)));
}
