// The board being edited, as a value that is never changed in place. A cell is its index in reading order.
//
// `rows` holds the symbols of Position.rows. At most one of `mines` (the total) and `left` (the counter) is a number.
// `deal` describes the dealt board that the position came from.

export const MAX_SIDE = 100;
export const COVERED = "?";
export const FLAG = "F";
export const CYCLE = [..."?0F12345678"];

export const NEW_BOARD = boardOf({ rows: Array(9).fill(COVERED.repeat(9)), mines: 10 });

export function boardOf({ rows, mines = null, left = null, torus = false, flags = "trust", deal = null }) {
  return { rows, mines, left, torus, flags, deal };
}

export const widthOf = (board) => board.rows[0].length;
export const heightOf = (board) => board.rows.length;
export const sizeOf = (board) => widthOf(board) * heightOf(board);
export const placeOf = (board, cell) => [Math.floor(cell / widthOf(board)), cell % widthOf(board)];
export const flagCount = (board) => board.rows.join("").split(FLAG).length - 1;
export const totalOf = (board) => (board.left === null ? board.mines : board.left + flagCount(board));
export const isUnopened = (symbol) => symbol === COVERED || symbol === FLAG;
export const canWrap = (board) => Math.min(widthOf(board), heightOf(board)) >= 3;

export function symbolAt(board, cell) {
  const [row, column] = placeOf(board, cell);
  return board.rows[row][column];
}

export function cellName(board, cell) {
  const [row, column] = placeOf(board, cell);
  return `r${row + 1}c${column + 1}`;
}

export function withSymbol(board, cell, symbol) {
  const [row, column] = placeOf(board, cell);
  const line = board.rows[row];
  return { ...board, rows: board.rows.with(row, line.slice(0, column) + symbol + line.slice(column + 1)) };
}

/** `step` is 1 or -1. An open cell with no number is outside the cycle, and goes on as a blank would. */
export function cycled(board, cell, step) {
  const place = CYCLE.indexOf(symbolAt(board, cell).replace("S", "0"));
  return withSymbol(board, cell, CYCLE.at((place + step) % CYCLE.length));
}

export function resized(board, width, height) {
  if (width === widthOf(board) && height === heightOf(board)) return board;
  const fitted = (line = "") => line.padEnd(width, COVERED).slice(0, width);
  const rows = Array.from({ length: height }, (_, row) => fitted(board.rows[row]));
  return { ...board, rows, torus: board.torus && canWrap({ rows }), deal: null };
}

export const withTotal = (board, mines) => ({ ...board, mines, left: null });

export const cleared = (board) => ({
  ...withTotal(board, totalOf(board)),
  rows: board.rows.map((row) => COVERED.repeat(row.length)),
  deal: null,
});

/** What the server needs to know. */
export const positionOf = ({ deal, ...position }) => position;
