// Moving the selected cell from the keyboard.

import { heightOf, placeOf, widthOf } from "./board.js";

/** @type {Record<string, number[]>} */
const STEP_OF_KEY = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export const movesCursor = (/** @type {string} */ key) => key in STEP_OF_KEY;

/** @param {Rows} board @param {number} cell @param {string} key */
export function movedCursor(board, cell, key) {
  if (cell === null) return 0;
  const [[row, column], [down, across]] = [placeOf(board, cell), STEP_OF_KEY[key]];
  /** @param {number} place @param {number} length */
  const within = (place, length) => Math.max(Math.min(place, length - 1), 0);
  return within(row + down, heightOf(board)) * widthOf(board) + within(column + across, widthOf(board));
}
