// Keeping the server's answers in step with the board.

import { Channel } from "../api.js";
import { isUnopened, positionOf, sizeOf, symbolAt } from "../board/board.js";
import { notify, sentence } from "../notices.js";
import { state, update, watch } from "../state.js";

const MOVES_AT_A_TIME = 20;

const channels = { analysis: new Channel(), moves: new Channel(), cell: new Channel(), advice: new Channel() };
let settlingTimer = 0;
let insisting = false;

/** This must watch before anything that draws, so that an old answer is gone before a new board is painted. */
export function followBoard() {
  watch(["board"], startAfresh);
  // A long count would slow the other modes down, so it waits for this one to show again.
  let owed = false;
  watch(["board", "mode", "offline"], () => {
    const away = state.mode !== "edit";
    if (state.offline || (away && state.work)) owed = true;
    if (away) cancel();
    else if (owed && !state.offline) {
      owed = false;
      startAfresh();
    }
  });
  watch(["overlay"], () => {
    const paused = state.stop?.action === "resume";
    if (state.overlay === "contents" && !state.contents && !state.answer?.conflicts && !paused) analyze();
  });
  /** @type {{marks?: string, selected?: number}} */ let asked = {};
  watch(["answer", "settling", "selected"], () => {
    // Reasons wait for the overlay, unless that is slow, since they would share a processor with it.
    const { answer, settling, selected } = state;
    const marks = answer?.final || !settling ? answer?.marks : undefined;
    if (marks !== asked.marks) listMoves(marks && MOVES_AT_A_TIME);
    if (marks !== asked.marks || selected !== asked.selected) explainCell(marks ? selected : null);
    asked = { marks, selected };
  });
}

export function cancel() {
  channels.analysis.cancel();
  channels.advice.cancel();
  /** @type {Stop} */
  const stop = state.work ? { text: "Paused. The work so far is kept.", action: "resume" } : state.stop;
  update({ work: null, advising: null, settling: false, stop });
}

export const resume = () => analyze();

export function keepCounting() {
  insisting = true;
  analyze();
}

export const listMoreMoves = () => listMoves(2 * state.moves.steps.length);

export function advise() {
  update({ advice: null, advising: { stage: "Looking for the best move" } });
  channels.advice.ask("advise", positionOf(state.board), {
    progress: (advising) => update({ advising }),
    advice: (advice) => update({ advice, advising: null }),
    error: ({ text }) => {
      update({ advising: null });
      notify(text);
    },
  });
}

/** How long an answer may take, in milliseconds, before the page clears the board and shows progress. */
const settlingTime = (/** @type {Board} */ board) => 300 + sizeOf(board) / 30;

function startAfresh() {
  for (const channel of Object.values(channels)) channel.cancel();
  insisting = false;
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => update({ settling: false }), settlingTime(state.board));
  /** @type {Partial<State>} */
  const forgotten = { answer: null, contents: null, moves: null, explanation: null, advice: null, spotlight: null };
  update({ ...forgotten, advising: null, settling: true });
  analyze();
}

function analyze() {
  update({ work: { stage: "Analysing" }, stop: null });
  /** @type {Events["stopped"][]} */ const stops = [];
  const question = { ...positionOf(state.board), contents: state.overlay === "contents", insist: insisting };
  channels.analysis.ask("analyze", question, {
    progress: (work) => update({ work }),
    answer: (answer) => update({ answer, settling: state.settling && !answer.final }),
    contents: ({ contents }) => update({ contents }),
    stopped: (stop) => stops.push(stop),
    done: () => {
      insisting = false;
      const action = stops.some(({ more }) => more) ? "insist" : null;
      /** @type {Stop} */
      const stop = stops.length ? { text: stops.map(({ text }) => text).join(" "), action } : null;
      update({ work: null, settling: false, stop });
    },
    error: ({ text, status, offline }) => {
      const verdict = { kind: "error", headline: "This board was not analysed.", detail: sentence(text) };
      /** @type {Stop} */
      const stop = status === 400 || offline ? null : { text: sentence(text), action: "retry" };
      update({ work: null, settling: false, stop, answer: state.answer ?? { final: true, verdict } });
    },
  });
}

function listMoves(/** @type {number} */ count) {
  channels.moves.cancel();
  if (!count) return update({ moves: null });
  channels.moves.ask("moves", { ...positionOf(state.board), count }, {
    moves: (moves) => update({ moves }),
    error: ({ text }) => update({ moves: { steps: [], limit: sentence(text) } }),
  });
}

function explainCell(/** @type {number} */ cell) {
  channels.cell.cancel();
  update({ explanation: null, spotlight: null });
  if (cell === null || !isUnopened(symbolAt(state.board, cell))) return;
  channels.cell.ask("explain", { ...positionOf(state.board), cell }, {
    explanation: (explanation) => update({ explanation }),
    error: ({ text }) => update({ explanation: { steps: [], limit: sentence(text) } }),
  });
}
