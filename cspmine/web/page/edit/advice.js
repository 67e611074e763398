// The card that names the best move and its runners-up.

import { cellName } from "../board/board.js";
import { scrollToCell } from "../board/view.js";
import { button, byId, element, fill, paragraph } from "../dom.js";
import { state, watch } from "../state.js";
import { select } from "./input.js";

const COLUMNS = { mine: "Mine", win: "Win", progress: "Safe move next" };

export function showAdvice() {
  watch(["advice"], () => {
    const { advice } = state;
    byId("advice").hidden = !advice;
    if (!advice) return;
    byId("advice-title").textContent = advice.headline;
    fill(byId("advice-body"), paragraph(advice.reason), advice.moves.length > 1 && table(advice.moves));
    byId("advice").scrollIntoView({ block: "nearest" });
    scrollToCell(advice.moves[0]?.cell);
  });
}

function table(/** @type {Advice["moves"]} */ moves) {
  const keys = /** @type {Figure[]} */ (Object.keys(COLUMNS)).filter((key) => moves.some((move) => move[key]));
  const head = ["Cell", ...keys.map((key) => COLUMNS[key])].map((title) => element("th", { scope: "col" }, title));
  const row = (/** @type {Advice["moves"][0]} */ move) => {
    const name = button(cellName(state.board, move.cell), () => select(move.cell));
    return element("tr", {}, [name, ...keys.map((key) => move[key] ?? "–")].map((value) => element("td", {}, value)));
  };
  return element("table", {}, element("tr", {}, head), moves.map(row));
}
