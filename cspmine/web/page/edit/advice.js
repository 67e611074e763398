// The card that names the best move and its runners-up.

import { cellName } from "../board/board.js";
import { stepList } from "../board/spotlight.js";
import { scrollToCell } from "../board/view.js";
import { button, byId, element, fill, paragraph } from "../dom.js";
import { state, watch } from "../state.js";
import { select } from "./input.js";

const COLUMNS = { mine: "Mine", win: "Win", progress: "Safe move next", clears: "Clears the region", rating: "Outlook" };
const OUTLOOK = "Outlook decides: it is the look-ahead's estimate of the chance of winning, with the best move as 100.";

export function showAdvice() {
  watch(["advice"], () => {
    const { advice } = state;
    byId("advice").hidden = !advice;
    if (!advice) return;
    byId("advice-title").textContent = advice.headline;
    const { steps, paragraphs, moves } = advice;
    fill(byId("advice-body"), stepList(steps), paragraphs.map((text) => paragraph(text)), moves.length > 1 && comparison(moves));
    scrollToCell(moves[0]?.cell);
  });
}

function comparison(/** @type {Advice["moves"]} */ moves) {
  const keys = /** @type {Figure[]} */ (Object.keys(COLUMNS)).filter((key) => moves.some((move) => move[key]));
  const head = ["Cell", ...keys.map((key) => COLUMNS[key])].map((title) => element("th", { scope: "col" }, title));
  const row = (/** @type {Advice["moves"][0]} */ move) => {
    const name = button(cellName(state.board, move.cell), () => select(move.cell));
    return element("tr", {}, [name, ...keys.map((key) => move[key] ?? "–")].map((value) => element("td", {}, value)));
  };
  return [element("table", {}, element("tr", {}, head), moves.map(row)), keys.includes("rating") && paragraph(OUTLOOK, "muted")];
}
