// The game under review, the move that is showing, and the server's answers about both.

import { Channel } from "../api.js";
import { placeOf, positionOf, rowsOf, symbolsOf, widthOf } from "../board/board.js";
import { readJson, write } from "../keeping.js";
import { showMode } from "../modes.js";
import { sentence } from "../notices.js";
import { state, update, watch } from "../state.js";

const KEY = "cspmine.review";
const VERSION = 1;

const channels = { review: new Channel(), chances: new Channel(), proof: new Channel() };
let isAsked = false;

/** Moves count from 1. One past the last stands for the end of the game. */
export const lastStop = () => state.course.moves.length + 1;

/** @param {number} move */
export const goTo = (move) => update({ move: Math.min(Math.max(move, 1), lastStop()), moveIsChosen: true });

/** Without a `move`, the review goes to the turning point once that is known.
 * @param {Replay} replay @param {number} move */
export function holdReplay(replay, move = null) {
  for (const channel of Object.values(channels)) channel.cancel();
  isAsked = false;
  update({ replay: { ...replay }, move, moveIsChosen: move !== null, course: null, verdicts: null, judging: null });
}

export function openReview(/** @type {{replay: Replay}} */ { replay }) {
  holdReplay(replay);
  showMode("review");
}

export function followReplay() {
  const kept = readJson(KEY);
  if (kept?.version === VERSION && kept.replay) holdReplay(kept.replay, Number.isInteger(kept.move) ? kept.move : null);
  let last = { replay: state.replay, move: state.move };
  watch(["replay", "move"], () => {
    const { replay, move, moveIsChosen } = state;
    if (replay === last.replay && move === last.move) return;
    last = { replay, move };
    write(KEY, JSON.stringify({ version: VERSION, replay, move: moveIsChosen ? move : null }));
  });
  watch(["replay", "mode", "offline"], () => {
    if (state.replay && state.mode === "review" && !state.offline && !isAsked) judge();
  });
  watch(["course", "move", "offline"], analyzeMove);
  watch(["verdicts", "move", "offline"], proveMove);
}

function judge() {
  isAsked = true;
  update({ judging: { stage: "Judging the moves" } });
  channels.review.ask("review", { replay: state.replay }, {
    progress: (judging) => update({ judging }),
    course: (course) => update({ course, move: Math.min(Math.max(state.move ?? Infinity, 1), course.moves.length + 1) }),
    verdicts: (verdicts) => {
      update({ verdicts, judging: null, move: state.moveIsChosen ? state.move : (verdicts.turning_move ?? state.move) });
    },
    error: ({ text, offline }) => {
      isAsked = !offline;
      update({ judging: { failure: sentence(text) } });
    },
  });
}

/** What the player saw at the move that is showing. Their flags are judged, and not trusted. */
export function shownBoard() {
  const { course, move } = state;
  const rows = rowsOf(Object.assign(symbolsOf(course), ...course.changes.slice(0, move - 1)), widthOf(course));
  const marked = course.moves.slice(0, move - 1).filter(({ marks, hit }) => marks && hit.length === 0);
  const facts = [...(course.facts ?? []), ...marked.map(({ cell }) => placeOf(course, cell))];
  return positionOf({ ...course, rows, facts, flags: "ignore" });
}

function analyzeMove() {
  channels.chances.cancel();
  update({ seen: null, spotlight: state.mode === "review" ? null : state.spotlight });
  if (!state.course || state.move === lastStop() || state.offline) return;
  channels.chances.ask("analyze", shownBoard(), { answer: (seen) => update({ seen }) });
}

function proveMove() {
  channels.proof.cancel();
  update({ proof: [] });
  if (!state.verdicts || state.move === lastStop() || state.offline) return;
  channels.proof.ask("proof", { replay: state.replay, move: state.move }, { proof: ({ steps }) => update({ proof: steps }) });
}
