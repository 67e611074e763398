// What the board shows while it is edited.

import { COVERED, doubtfulCells } from "../board/board.js";
import { faceInLayout, faceOf, withFinding } from "../board/faces.js";
import { stepRings } from "../board/spotlight.js";
import { BoardView } from "../board/view.js";
import { byId } from "../dom.js";
import { state, watch } from "../state.js";

const FINDINGS = /** @type {const} */ (["unproved", "wrong", "safe_if"]);

export const view = new BoardView(byId("scroller"));

export function showGrid() {
  byId("view").append(view.zoomButtons());
  view.grid.setAttribute("aria-describedby", "keys");
  watch(["board", "answer", "contents", "overlay", "settling", "revealed", "spotlight"], paint);
  watch(["board", "answer", "selected", "explanation", "spotlight", "advice"], paintRings);
  watch(["answer", "stop"], () => (view.grid.ariaBusy = String(!state.answer?.final && !state.stop)));
  watch(["board"], () => view.showCut(state.board.cut));
  watch(["selected"], () => view.scrollTo(state.selected));
}

function paint() {
  const { board, overlay, settling, revealed, spotlight } = state;
  const answer = settling ? null : state.answer;
  const chances = overlay === "chances" ? answer?.chances : null;
  const contents = overlay === "contents" && answer?.marks ? state.contents : null;
  const layout = new Set(spotlight?.layout ?? (revealed ? board.deal.layout : []));
  const findings = new Map(FINDINGS.flatMap((finding) => (answer?.flags?.[finding] ?? []).map((cell) => [cell, finding])));
  view.paint(board, (symbol, cell, before) => {
    if (revealed || spotlight?.layout) return faceInLayout(symbol, layout.has(cell));
    if (symbol === COVERED && settling && mayLinger(before)) return before;
    const face = faceOf(symbol, answer?.marks?.[cell], chances?.table[chances.cells[cell]], contents?.[cell]);
    return withFinding(face, findings.get(cell));
  });
  view.grid.classList.toggle("settling", settling);
}

/** Wiping everything at each edit would make the board flash. A promise of safety goes at once all the same. */
const mayLinger = (/** @type {Face} */ face) => face && /(chance|long|mined|contents)$/.test(face.kind);

function paintRings() {
  const { answer, selected, explanation, spotlight, advice } = state;
  /** @type {Ring[]} */
  const rings = [
    ...stepRings(spotlight ? [spotlight] : (explanation?.steps ?? advice?.steps ?? [])),
    ["doubtful", doubtfulCells(state.board)],
    ["culprit", (answer?.conflicts ?? []).flatMap(({ cells }) => cells)],
    ["best", (advice?.moves ?? []).slice(0, 1).map(({ cell }) => cell)],
  ];
  view.ring(rings, selected);
}
