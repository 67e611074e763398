// The board being edited, as a value that is never changed in place. A cell is its index in reading order.
//
// `rows` holds the symbols of Position.rows. At most one of `mines` (the total) and `left` (the counter) is a number.
// `deal` describes the layout that the position came from. `uncut`, if there, is the rows before the board was shrunk.
// `cut`, if there, names the edges past which the board goes on, and `doubts` the cells that a picture left in doubt.

export const MAX_SIDE = 100;
export const COVERED = "?";
export const FLAG = "F";
export const CYCLE = [..."?0F12345678"];
export const EDGES = ["left", "top", "right", "bottom"];

export const NEW_BOARD = boardOf({ rows: Array(9).fill(COVERED.repeat(9)), mines: 10 });

/** @param {GivenBoard} board @returns {Board} */
export function boardOf({ rows, mines = null, left = null, torus = false, flags = "check", deal = null, uncut, cut, doubts }) {
  return { rows, mines, left, torus, flags, deal, uncut, cut: unlessEmpty(cut), doubts: unlessEmpty(doubts) };
}

/** A stored board that names no setting is from before flags were checked. */
export const storedBoard = (/** @type {GivenBoard} */ board) => boardOf({ flags: "trust", ...board });

function unlessEmpty(/** @type {string[]} */ list) {
  return list?.length === 0 ? undefined : (list ?? undefined);
}

/** @param {Board} one @param {Board} other */
export const isSameBoard = (one, other) => JSON.stringify(boardOf(one)) === JSON.stringify(boardOf(other));
/** @param {Board} board */
export const isBlank = ({ rows, deal, uncut = [] }) => !deal && /^\?*$/.test([...rows, ...uncut].join(""));

/** Whether something from the storage or from a file can be used as a board. */
export function isSound(/** @type {GivenBoard} */ board) {
  if (!areRows(board?.rows)) return false;
  const { mines, left, torus, flags, deal, uncut, cut = [], doubts = [] } = boardOf(board);
  return (
    [mines, left].every((count) => count === null || Number.isInteger(count)) &&
    typeof torus === "boolean" &&
    ["check", "trust", "ignore"].includes(flags) &&
    [cut, doubts].every(Array.isArray) &&
    cut.every((edge) => EDGES.includes(edge)) &&
    (deal === null || (Array.isArray(deal.layout) && (deal.order === null || typeof deal.order?.seed === "string"))) &&
    (uncut === undefined || areRows(uncut))
  );
}

function areRows(/** @type {string[]} */ rows) {
  /** @param {unknown} row */
  const isRow = (row) => typeof row === "string" && /^[0-8?FS]+$/.test(row) && row.length === rows[0].length;
  return Array.isArray(rows) && rows.length > 0 && rows.every(isRow) && Math.max(rows.length, rows[0].length) <= MAX_SIDE;
}

export const widthOf = (/** @type {Rows} */ board) => board.rows[0].length;
export const heightOf = (/** @type {Rows} */ board) => board.rows.length;
export const sizeOf = (/** @type {Rows} */ board) => widthOf(board) * heightOf(board);
/** @param {Rows} board @param {number} cell */
export const placeOf = (board, cell) => [Math.floor(cell / widthOf(board)), cell % widthOf(board)];
export const flagCount = (/** @type {Rows} */ board) => board.rows.join("").split(FLAG).length - 1;
/** @param {Board} board */
export const totalOf = (board) => (board.left === null ? board.mines : board.left + flagCount(board));
export const isUnopened = (/** @type {string} */ symbol) => symbol === COVERED || symbol === FLAG;
export const canWrap = (/** @type {Rows} */ board) => Math.min(widthOf(board), heightOf(board)) >= 3;

/** @param {Rows} board @param {number} cell */
export function symbolAt(board, cell) {
  const [row, column] = placeOf(board, cell);
  return board.rows[row][column];
}

/** @param {Rows} board @param {number} cell */
export function cellName(board, cell) {
  const [row, column] = placeOf(board, cell);
  return `r${row + 1}c${column + 1}`;
}

/** Whoever sets a cell has looked at it, so it is in doubt no longer.
 * @param {Board} board @param {number} cell @param {string} symbol */
export function withSymbol(board, cell, symbol) {
  const [row, column] = placeOf(board, cell);
  const line = board.rows[row];
  const doubts = unlessEmpty(board.doubts?.filter((name) => name !== cellName(board, cell)));
  return { ...board, rows: board.rows.with(row, line.slice(0, column) + symbol + line.slice(column + 1)), doubts };
}

export function doubtfulCells(/** @type {Board} */ board) {
  const names = new Set(board.doubts);
  return names.size ? [...Array(sizeOf(board)).keys()].filter((cell) => names.has(cellName(board, cell))) : [];
}

/** @type {(board: Board, cut: string[]) => Board} */
export const withCut = (board, cut) => ({ ...board, cut: unlessEmpty(cut), deal: null });

/** `step` is 1 or -1. An open cell with no number is outside the cycle, and goes on as a blank would.
 * @param {Board} board @param {number} cell @param {number} step */
export function cycled(board, cell, step) {
  const place = CYCLE.indexOf(symbolAt(board, cell).replace("S", "0"));
  return withSymbol(board, cell, CYCLE.at((place + step) % CYCLE.length));
}

/** The cells that are cut off are kept, and come back when the board grows again.
 * @param {Board} board @param {number} width @param {number} height */
export function resized(board, width, height) {
  if (width === widthOf(board) && height === heightOf(board)) return board;
  const before = board.uncut ?? board.rows;
  /** @param {number} row */
  const wholeRow = (row) => (board.rows[row] ?? "") + (before[row] ?? "").slice(board.rows[row]?.length ?? 0);
  /** @param {number} across @param {number} down */
  const sized = (across, down) =>
    Array.from({ length: down }, (_, row) => wholeRow(row).padEnd(across, COVERED).slice(0, across));
  const rows = sized(width, height);
  const whole = sized(Math.max(widthOf(board), before[0].length), Math.max(heightOf(board), before.length));
  const known = (/** @type {string[]} */ lines) => lines.join("").replaceAll(COVERED, "").length;
  const uncut = known(whole) > known(rows) ? whole : undefined;
  return { ...board, rows, torus: board.torus && canWrap({ rows }), deal: null, uncut };
}

/** @type {(board: Board, mines: number) => Board} */
export const withTotal = (board, mines) => ({ ...board, mines, left: null });

/** @type {(board: Board) => Board} */
export const cleared = (board) => ({
  ...withTotal(board, totalOf(board)),
  rows: board.rows.map((row) => COVERED.repeat(row.length)),
  flags: NEW_BOARD.flags,
  deal: null,
  uncut: undefined,
  doubts: undefined,
});

/** What the server needs to know. The total says nothing of a part of a board, so it waits until the board is whole. */
export function positionOf(/** @type {Board} */ { rows, mines, left, torus, flags, cut }) {
  return cut ? { rows, flags, cut } : { rows, mines, left, torus, flags };
}
