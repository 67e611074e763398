// The key under the board. It lists only what is on show.

import { FLAG } from "../board/board.js";
import { byId, fill } from "../dom.js";
import { REVEALED, faceOf, legendItem, plainFace, withFinding } from "../board/faces.js";
import { state, watch } from "../state.js";

export function showLegend() {
  watch(["answer", "settling", "overlay", "revealed", "advice"], () => {
    if (state.settling) return;
    const { answer, overlay, revealed, advice, board } = state;
    const chances = overlay === "chances" && answer?.chances;
    const estimated = chances?.table?.some(({ short }) => short.startsWith("~"));
    const sample = { short: "25", long: "25%", shade: 0.25 };
    /** @type {[shown: unknown, face: Face, text: string, ring?: string][]} */
    const entries = [
      [!answer?.conflicts, faceOf("?", "s", null, overlay === "contents" && [1]), "safe"],
      [!answer?.conflicts, faceOf("?", "m"), "forced mine"],
      [true, plainFace(FLAG), board.flags === "trust" ? "flag, taken as a mine" : "flag"],
      [answer?.flags?.unproved.length, withFinding(plainFace(FLAG), "unproved"), "unproved flag"],
      [answer?.flags?.wrong.length, faceOf(FLAG, "s"), "wrong flag"],
      [answer?.flags?.safe_if.length, withFinding(faceOf("?"), "safe_if"), "safe only if the flags are right"],
      [board.cut, { kind: "cut-edge" }, "the board goes on"],
      [board.doubts, faceOf("?"), "read with doubt", "doubtful"],
      [chances, faceOf("?", ".", sample), "chance of a mine"],
      [estimated, faceOf("?", ".", { ...sample, short: "~25" }), "estimate"],
      [overlay === "contents" && answer?.marks, faceOf("?", ".", null, ["mine", 1, 2]), "a mine, a 1 or a 2"],
      [answer?.marks?.includes("u"), faceOf("?", "u"), "undecided"],
      [revealed, REVEALED, "dealt mine"],
      [advice?.moves.length, faceOf("?", answer?.verdict.kind === "safe" ? "s" : "."), "best move", "best"],
      [answer?.conflicts, plainFace("1"), "part of a contradiction", "culprit"],
    ];
    fill(byId("legend"), entries.map(([shown, ...entry]) => Boolean(shown) && legendItem(...entry)));
  });
}
