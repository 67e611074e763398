// The card that explains an impossible position and offers repairs. Nothing is mended unless the user asks.

import { COVERED, FLAG, cellName, symbolAt, totalOf, withSymbol, withTotal } from "../board/board.js";
import { spotlightButton } from "../board/spotlight.js";
import { button, byId, element, paragraph, showWhenReady } from "../dom.js";
import { sentence } from "../notices.js";
import { state, watch } from "../state.js";
import { view } from "./grid.js";
import { edit } from "./history.js";

export function showConflicts() {
  watch(["answer", "settling"], () => {
    const { conflicts, mends = [] } = state.answer ?? {};
    if (!state.settling) byId("conflicts").hidden = !conflicts;
    showWhenReady(byId("conflict-list"), !state.settling, () => (conflicts ? describeAll(conflicts, mends) : []));
  });
}

/** `mends` are the repairs that mend the whole board. Each conflict has those that mend it alone.
 * @param {Conflict[]} conflicts @param {Repair[]} mends */
function describeAll(conflicts, mends) {
  const each = conflicts.map((conflict) => describe(conflict, mends.length > 0));
  if (mends.length === 0) return each;
  const whole = element("article", {}, offers("Any one of these would mend the whole board:", mends));
  if (each.length === 1) return [each, whole];
  return [whole, element("details", {}, element("summary", {}, `The ${each.length} conflicts`), each)];
}

/** @param {Conflict} conflict @param {boolean} isMended */
function describe({ text, cells, total, minimal, repairs }, isMended) {
  const none = `No change to a single cell mends it.${total ? " Check the mine total." : ""}`;
  return element(
    "article",
    {},
    spotlightButton(text, { clues: cells }, cells[0]),
    !minimal && paragraph("The search stopped early, so some of these cells may be blameless.", "muted"),
    repairs?.length > 0 && offers("Any one of these would mend this conflict, but not the others:", repairs),
    repairs?.length === 0 && !isMended && paragraph(none, "muted"),
  );
}

/** @param {string} heading @param {Repair[]} repairs */
const offers = (heading, repairs) => [paragraph(heading, "muted"), element("ul", {}, repairs.map(offer))];

function offer(/** @type {Repair} */ { cell, symbols, text }) {
  const { board } = state;
  const choice = (/** @type {string} */ symbol) => {
    const verb = { [FLAG]: "Flag", [COVERED]: symbolAt(board, cell) === FLAG ? "Unflag" : "Cover" }[symbol] ?? "Set";
    const node = button(verb === "Set" ? symbol : verb, () => {
      // The repair was found for this total, which lifting a flag would change if the counter stayed fixed.
      edit(withSymbol(verb === "Unflag" ? withTotal(board, totalOf(board)) : board, cell, symbol), { selected: cell });
      view.focus();
    });
    node.ariaLabel = `${verb} ${cellName(board, cell)}${verb === "Set" ? ` to ${symbol}` : ""}`;
    return node;
  };
  return element("li", {}, element("span", {}, sentence(text)), element("div", { className: "joined" }, symbols.map(choice)));
}
