// What the board shows at a move: the position as the player saw it, with its chances, the click, and the reason.

import { FLAG } from "../board/board.js";
import { faceAtEnd, faceOf, legendItem } from "../board/faces.js";
import { stepRings } from "../board/spotlight.js";
import { BoardView } from "../board/view.js";
import { byId, fill } from "../dom.js";
import { state, watch } from "../state.js";
import { lastStop, shownBoard } from "./game.js";

const view = new BoardView(byId("review-scroller"), "review-");

export function showGrid() {
  byId("review-tools").append(view.zoomButtons());
  watch(["course", "move", "seen"], () => state.course && paint());
  watch(["course", "move", "verdicts", "proof", "spotlight"], () => state.course && paintRings());
  watch(["course", "move", "mode"], () => view.scrollTo(state.course?.moves[state.move - 1]?.cell));
}

function paint() {
  const { course, move, seen } = state;
  const isEnd = move === lastStop();
  const [layout, hit] = [new Set(course.layout), course.moves.at(-1)?.hit ?? []];
  const chances = course.mode === "fair" ? null : seen?.chances; // a fair game leaves nothing to chance
  view.paint(shownBoard(), (symbol, cell) =>
    isEnd && course.result !== "unfinished"
      ? faceAtEnd(symbol, layout.has(cell), hit.includes(cell), course.result === "won")
      : faceOf(symbol, seen?.marks?.[cell], chances?.table[chances.cells[cell]]),
  );
  view.grid.ariaBusy = String(!isEnd && !seen?.final);
  fill(byId("review-legend"), isEnd ? endLegend(course.result, course.moves.at(-1)?.marks) : moveLegend(course.mode));
}

const moveLegend = (/** @type {string} */ mode) => [
  legendItem(faceOf("?"), "the click", "played"),
  legendItem(faceOf("?"), "better", "best"),
  legendItem(faceOf("?", "s"), "safe"),
  legendItem(faceOf("?", "m"), "forced mine"),
  legendItem(faceOf(FLAG, "s"), "wrong flag"),
  mode !== "fair" &&
    legendItem(
      faceOf("?", ".", { short: "25", long: "25%", shade: 0.25 }),
      `chance of a mine${["no-guess", "moving"].includes(mode) ? " on a random board" : ""}`,
    ),
];

/** @param {string} result @param {boolean} wasMarked */
const endLegend = (result, wasMarked) =>
  result === "lost" && [
    legendItem(faceAtEnd("?", !wasMarked, true), faceAtEnd("?", !wasMarked, true).label),
    legendItem(faceAtEnd("?", true), wasMarked ? "a mine" : "another mine"),
    legendItem(faceAtEnd(FLAG, false), "wrong flag"),
  ];

function paintRings() {
  const { course, move, verdicts, proof, spotlight, mode } = state;
  const better = verdicts?.moves[move - 1]?.better ?? null;
  view.ring([
    ...stepRings(spotlight && mode === "review" ? [spotlight] : proof.slice(-1)),
    ["best", better === null ? [] : [better]],
    ["played", course.moves[move - 1]?.cells ?? []],
  ]);
}
