// The dialog that brings back a recent board.

import { COVERED, FLAG, heightOf, totalOf, widthOf } from "../board/board.js";
import { button, byId, element, fill } from "../dom.js";
import { variantName } from "../variant.js";
import { replace } from "./history.js";
import { forgetRecent, recentBoards } from "./recent.js";

const dialog = byId("recent");
/** @type {Record<string, string>} */
const COLOUR_OF_SYMBOL = { [COVERED]: "#aab6cc", [FLAG]: "#c8374b", 0: "#f4f6fa" };
const CLUE_COLOUR = "#5b86e0";

export function connectRecalling() {
  byId("open-recent").onclick = () => {
    list();
    dialog.showModal();
  };
  byId("forget-recent").onclick = () => {
    if (!confirm("Forget the recent boards? This cannot be undone.")) return;
    forgetRecent();
    list();
  };
}

function list() {
  const entries = recentBoards();
  fill(byId("recent-list"), entries.map(choice));
  byId("forget-recent").hidden = entries.length === 0;
}

function choice(/** @type {{board: Board, time: number}} */ { board, time }) {
  const mines = totalOf(board) === null ? "" : `, ${totalOf(board)} ${totalOf(board) === 1 ? "mine" : "mines"}`;
  const when = new Date(time).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  const size = [`${widthOf(board)}x${heightOf(board)}${mines}`, variantName(board)].filter(Boolean).join(", ");
  const caption = element("span", {}, size, element("small", {}, when));
  const bringBack = () => {
    dialog.close();
    replace(board, "Brought back a recent board");
  };
  return element("li", {}, button([thumbnail(board), caption], bringBack));
}

function thumbnail(/** @type {Board} */ board) {
  const canvas = element("canvas", { width: widthOf(board), height: heightOf(board) });
  const context = canvas.getContext("2d");
  board.rows.forEach((row, y) => {
    [...row].forEach((symbol, x) => {
      if (symbol === null) return;
      context.fillStyle = COLOUR_OF_SYMBOL[symbol[0]] ?? CLUE_COLOUR;
      context.fillRect(x, y, 1, 1);
    });
  });
  return canvas;
}
