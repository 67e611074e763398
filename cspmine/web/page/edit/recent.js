// The boards that were lately replaced, kept so that no slip is final.

import { isBlank, isSameBoard, isSound, storedBoard } from "../board/board.js";
import { readJson, write } from "../keeping.js";

const KEY = "cspmine.recent";
const MOST_KEPT = 12;

/** Each is a `board` and the `time` when it was replaced, the latest first. @returns {{board: Board, time: number}[]} */
export function recentBoards() {
  const entries = readJson(KEY);
  const sound = Array.isArray(entries) ? entries.filter((entry) => isSound(entry?.board)) : [];
  return sound.map(({ board, time }) => ({ board: storedBoard(board), time }));
}

export function keepRecent(/** @type {Board} */ board) {
  if (isBlank(board)) return;
  const others = recentBoards().filter((entry) => !isSameBoard(entry.board, board));
  write(KEY, JSON.stringify([{ board, time: Date.now() }, ...others].slice(0, MOST_KEPT)));
}

export const forgetRecent = () => write(KEY, null);
