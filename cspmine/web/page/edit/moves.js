// The card that lists the moves with their sentences.

import { listMoreMoves } from "./analysis.js";
import { button, byId, paragraph, showWhenReady } from "../dom.js";
import { stepList } from "../board/spotlight.js";
import { state, watch } from "../state.js";

export function showMoves() {
  watch(["answer", "settling"], () => {
    if (!state.settling) byId("moves").hidden = !/[sm]/.test(state.answer?.marks ?? "");
  });
  watch(["moves"], () => showWhenReady(byId("move-list"), state.moves, () => list(state.moves)));
}

function list(/** @type {Moves} */ { steps, unlisted, more, limit }) {
  const rest = `${unlisted} more forced ${unlisted === 1 ? "cell" : "cells"}`;
  return [
    stepList(steps),
    unlisted > 0 && more && button(`Show more (${rest})`, listMoreMoves),
    unlisted > 0 && !more && paragraph(`The search for reasons stopped short of ${rest}.`, "muted"),
    limit && paragraph(limit, "muted"),
  ];
}
