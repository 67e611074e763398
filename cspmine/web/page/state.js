// All that the page shows, in one place. Modules change it with `update` and follow it with `watch`.

import { NEW_BOARD } from "./board/board.js";

export const state = {
  mode: "edit", // or "play", "review" or "practise"
  offline: false, // whether the server has stopped answering

  // The Edit mode.
  board: NEW_BOARD,
  overlay: "chances", // or "contents"
  tool: "select", // or "edit"
  /** @type {number} */ selected: null,
  /** @type {Typing} */ typing: null, // see edit/typing.js
  travelled: 0, // how many steps can be undone
  revealed: false, // whether a dealt board shows its mines

  // What the server said of `board`. Every edit sets all of these back to null.
  /** @type {Answer} */ answer: null,
  /** @type {Held[]} */ contents: null,
  /** @type {Moves} */ moves: null,
  /** @type {Explanation} */ explanation: null,
  /** @type {Advice} */ advice: null,
  /** @type {Lit} */ spotlight: null, // the step, conflict or layout that the user picked to light up

  // How the work is going.
  settling: false, // just edited: the answer is likely to come before anyone could read a progress bar
  /** @type {Progress} */ work: null, // while the analysis runs
  /** @type {Progress} */ advising: null, // the same for the best guess
  /** @type {Stop} */ stop: null, // when the analysis ended with something missing

  // The Play mode.
  /** @type {Game} */ game: null, // what the server last said of the game, with its `record`
  /** @type {{isBlind: boolean, stage?: string}} */ playing: null, // while the server has gestures in hand
  /** @type {Row[]} */ nextRows: null, // the board after a gesture, which arrives ahead of the rest of `game`
  /** @type {KeptGame[]} */ unfinished: [], // the games that were left for another, the latest first
  /** @type {Game} */ ended: null, // the game that has just been won or lost
  /** @type {number} */ cursor: null, // the keyboard's cell
  /** @type {{kind: string, cell: number}} */ pressed: null, // while a mouse button is held
  /** @type {Help[]} */ help: [], // the degrees of help that have arrived
  degree: 0, // how many of them the player has asked for

  // The Review mode.
  /** @type {Replay} */ replay: null,
  /** @type {Course} */ course: null, // the replay's positions and clicks
  /** @type {Verdicts} */ verdicts: null,
  /** @type {{stage?: string, failure?: string}} */ judging: null, // until the verdicts arrive
  /** @type {number} */ move: null,
  moveIsChosen: false, // by the user, and not by the review
  /** @type {Answer} */ seen: null, // the analysis of the position at `move`
  /** @type {Step[]} */ proof: [],

  // The Practise mode.
  drill: "1-1", // the name of the pattern, or of the level
  isReduced: false,
  /** @type {{pattern: string, failure?: string}} */ dealing: null, // until an exercise arrives
  /** @type {Exercise} */ exercise: null,
  /** @type {Record<number, string>} */ marks: {}, // "s" or "m", by cell
  /** @type {number} */ marking: null, // the keyboard's cell
  /** @type {{wrong?: number[], missing?: number, isOver?: boolean, isRight?: boolean}} */ judgement: null,
  isRetry: false, // whether a check has found fault already
  score: { tried: 0, right: 0 },
};

/** @type {{keys: (keyof State)[], react: () => void, seen: unknown[]}[]} */
const watchers = [];
let flushing = false;

/** Call `react` now, and whenever one of `keys` changes. Watchers run in the order in which they were added.
 * @param {(keyof State)[]} keys @param {() => void} react */
export function watch(keys, react) {
  watchers.push({ keys, react, seen: null });
  update({});
}

export function update(/** @type {Partial<State>} */ changes) {
  Object.assign(state, changes);
  if (flushing) return;
  flushing = true;
  try {
    for (let due = watchers.find(isDue); due; due = watchers.find(isDue)) {
      due.seen = due.keys.map((key) => state[key]);
      due.react();
    }
  } finally {
    flushing = false;
  }
}

/** @param {(typeof watchers)[0]} given */
const isDue = ({ keys, seen }) => seen === null || keys.some((key, place) => state[key] !== seen[place]);
