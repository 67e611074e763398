// On a narrow page one card is docked at the foot of the screen: the advice, or else the selected cell's.
// It must hide neither its own cell nor the picture that the cell is compared with.

import { cellName } from "../board/board.js";
import { byId } from "../dom.js";
import { state, update, watch } from "../state.js";
import { view } from "./grid.js";

const GAP = 12;

export function followDock() {
  byId("advice-close").onclick = () => update({ advice: null });
  let { advice } = state;
  watch(["selected", "tool", "advice"], () => {
    const isNew = state.advice !== advice;
    advice = state.advice;
    const hasSelection = state.selected !== null && state.tool === "select";
    const showsAdvice = Boolean(advice) && (isNew || !hasSelection);
    byId("advice").classList.toggle("docked", showsAdvice);
    byId("selection").classList.toggle("docked", hasSelection && !showsAdvice);
    const card = byId(showsAdvice ? "advice" : "selection");
    const cell = showsAdvice ? advice.moves[0]?.cell : state.selected;
    if (getComputedStyle(card).position === "fixed") keepInSight(cell, card);
    else if (showsAdvice && isNew) card.scrollIntoView({ block: "nearest" });
  });
}

/** @param {number} cell @param {HTMLElement} card */
function keepInSight(cell, card) {
  if (byId("picture-view").checkVisibility()) byId("picture-view").scrollIntoView({ block: "start" });
  view.scrollTo(cell);
  const box = document.getElementById(cellName(state.board, cell))?.getBoundingClientRect();
  if (box) scrollBy(0, Math.max(box.bottom + GAP - card.getBoundingClientRect().top, Math.min(box.top - GAP, 0)));
}
