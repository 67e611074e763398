// The card that says which flags are wrong or unproved, and what rests on them.

import { cellName } from "../board/board.js";
import { button, byId, fill, paragraph } from "../dom.js";
import { state, watch } from "../state.js";
import { edit } from "./history.js";

export function showFlags() {
  watch(["answer", "settling"], () => {
    const { answer, board, settling } = state;
    byId("flag-text").inert = settling;
    byId("flag-text").ariaBusy = String(settling);
    if (settling) return;
    const { text = "", wrong = [] } = answer?.flags ?? {};
    const names = wrong.map((cell) => cellName(board, cell)).join(", ");
    byId("flag-report").hidden = !text && !names;
    fill(
      byId("flag-text"),
      names && paragraph(`${wrong.length > 1 ? "These flags are" : "This flag is"} wrong: ${names}.`),
      text && paragraph(text),
      text && button("I am building a board: they are mines", () => edit({ ...state.board, flags: "trust" })),
    );
  });
}
