// Moving the selected cell from the keyboard.

import { heightOf, placeOf, symbolsOf, widthOf } from "./board.js";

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
  if (cell === null) return cellFrom(board, 0);
  const [[row, column], [down, across]] = [placeOf(board, cell), STEP_OF_KEY[key]];
  /** @param {number} place @param {number} length */
  const within = (place, length) => Math.max(Math.min(place, length - 1), 0);
  const [toRow, toColumn] = [within(row + down, heightOf(board)), within(column + across, widthOf(board))];
  if (board.rows[toRow][toColumn] !== null) return toRow * widthOf(board) + toColumn;
  // Past a hole, Up and Down keep to the column, and Left and Right take the nearest cell of the next. So every cell
  // can be reached. Ties go up and down in turn, which keeps a walk over hexagons level.
  const cost = (/** @type {number} */ other) => {
    const [r, c] = placeOf(board, other);
    if (across) return (c - column) * across > 0 ? 1000 * Math.abs(c - toColumn) + Math.abs(r - row + (c % 2) / 2 - 0.25) : Infinity;
    return c === column && (r - row) * down > 0 ? Math.abs(r - toRow) : Infinity;
  };
  return symbolsOf(board).reduce((best, symbol, other) => (symbol && cost(other) < cost(best) ? other : best), cell);
}

/** The first cell from a place on in reading order, or -1. @param {Rows} board @param {number} place */
export const cellFrom = (board, place) => symbolsOf(board).findIndex((symbol, cell) => cell >= place && symbol !== null);
