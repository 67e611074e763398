// All that the page shows, in one place. Modules change it with `update` and follow it with `watch`.

import { NEW_BOARD } from "./board/board.js";

export const state = {
  mode: "edit", // or "play", "review" or "practise"
  offline: false, // whether the server has stopped answering

  // The Edit mode.
  board: NEW_BOARD,
  overlay: "chances", // or "contents"
  tool: "select", // or "edit"
  selected: null,
  typed: null, // the cell that was typed last, until the cursor is moved in another way
  travelled: 0, // how many steps can be undone
  revealed: false, // whether a dealt board shows its mines

  // What the server said of `board`. Every edit sets all of these back to null.
  answer: null,
  contents: null,
  moves: null,
  explanation: null,
  advice: null,
  spotlight: null, // the step, conflict or layout that the user picked to light up

  // How the work is going.
  settling: false, // just edited: the answer is likely to come before anyone could read a progress bar
  work: null, // {stage, share} while the analysis runs
  advising: null, // the same for the best guess
  stop: null, // {text, action} when the analysis ended with something missing

  // The Play mode.
  game: null, // what the server last said of the game, with its `record`
  playing: null, // {isBlind, stage} while the server has gestures in hand
  nextRows: null, // the board after a gesture, which arrives ahead of the rest of `game`
  ended: null, // the game that has just been won or lost
  cursor: null, // the keyboard's cell
  pressed: null, // {kind, cell} while a mouse button is held
  help: [], // the degrees of help that have arrived
  degree: 0, // how many of them the player has asked for

  // The Review mode.
  replay: null,
  course: null, // the replay's positions and clicks
  verdicts: null,
  judging: null, // {stage} or {failure} until the verdicts arrive
  move: null,
  moveIsChosen: false, // by the user, and not by the review
  seen: null, // the analysis of the position at `move`
  proof: [],

  // The Practise mode.
  drill: "1-1", // the name of the pattern
  dealing: null, // {pattern}, perhaps with a `failure`, until an exercise arrives
  exercise: null,
  marks: {}, // "s" or "m", by cell
  marking: null, // the keyboard's cell
  judgement: null, // {wrong, missing} after a check, or {isOver, isRight}
  isRetry: false, // whether a check has found fault already
  score: { tried: 0, right: 0 },
};

const watchers = [];
let flushing = false;

/** Call `react` now, and whenever one of `keys` changes. Watchers run in the order in which they were added. */
export function watch(keys, react) {
  watchers.push({ keys, react, seen: null });
  update({});
}

export function update(changes) {
  Object.assign(state, changes);
  if (flushing) return;
  flushing = true;
  try {
    for (let due; (due = watchers.find(isDue)); ) {
      due.seen = due.keys.map((key) => state[key]);
      due.react();
    }
  } finally {
    flushing = false;
  }
}

const isDue = ({ keys, seen }) => seen === null || keys.some((key, place) => state[key] !== seen[place]);
