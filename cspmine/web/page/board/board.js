// The board being edited, as a value that is never changed in place. A cell is its index in reading order.
//
// `rows` is as in Position.rows: a row is a string, or a list if it has a longer symbol, or a null for a hole.
// `tiling`, `rules`, `graph`, `groups` and `facts` are as in a position's JSON, and the classic game has none of them.
// At most one of `mines` (the total) and `left` (the counter) is a number.
// `deal` describes the layout that the position came from. `uncut`, if there, is the rows before the board was shrunk.
// `cut`, if there, names the edges past which the board goes on, and `doubts` the cells that a picture left in doubt.

export const MAX_SIDE = 100;
export const COVERED = "?";
export const FLAG = "F";
export const CYCLE = [..."?0F12345678"];
export const EDGES = ["left", "top", "right", "bottom"];

export const NEW_BOARD = boardOf({ rows: Array(9).fill(COVERED.repeat(9)), mines: 10 });

/** @param {GivenBoard} board @returns {Board} */
export function boardOf({ rows, mines = null, left = null, torus = false, flags = "check", deal = null, uncut, cut, doubts, ...rest }) {
  const lists = { cut: unlessEmpty(cut), doubts: unlessEmpty(doubts) };
  return { rows: rows.map(packed), mines, left, torus, flags, deal, uncut, ...lists, ...variantOf(rest) };
}

/** @param {Variant} board @returns {Variant} */
export function variantOf({ tiling, rules, graph, groups, facts }) {
  return { tiling: tiling === "square" ? undefined : tiling, rules: unlessEmpty(rules), graph, groups, facts: unlessEmpty(facts) };
}

/** Whether the cells are a level's own, so that no size, tiling or rules can be chosen for them. */
export const hasOwnShape = (/** @type {Variant} */ { tiling, graph, groups }) => Boolean(graph || groups) || tiling === "hexcells";
/** @param {Rows & Variant} board */
export const isClassic = (board) => !(board.tiling || board.rules || hasOwnShape(board) || board.rows.some(Array.isArray));

/** Whether marking a mine is a move, which the game confirms or punishes. */
export const marksMines = (/** @type {Variant} */ { rules = [] }) => rules.includes("hexcells") || rules.includes("mosaic");

/** @returns {Row} */
function packed(/** @type {Row} */ row) {
  return Array.isArray(row) && row.every((symbol) => /^[0-8?FS]$/.test(symbol)) ? row.join("") : row;
}

/** @param {Rows} board @returns {string[]} */
export const symbolsOf = ({ rows }) => [].concat(...rows.map((row) => [...row]));

/** The inverse of `symbolsOf`. @param {string[]} symbols @param {number} width */
export const rowsOf = (symbols, width) =>
  Array.from({ length: symbols.length / width }, (_, row) => packed(symbols.slice(row * width, (row + 1) * width)));

/** What a symbol such as "F:blue:3" says: the cell is a flag, its clue has a rule of its own, and the clue is 3. */
export function partsOf(/** @type {string} */ symbol) {
  const [, state, tag, clue] = /^(?:([?FS])(?::|$))?(?:(.+):)?(.+)?$/.exec(symbol ?? "");
  return { state, tag, clue };
}

/** A stored board that names no setting is from before flags were checked. */
export const storedBoard = (/** @type {GivenBoard} */ board) => boardOf({ flags: "trust", ...board });

/** @template Item @param {Item[]} list */
function unlessEmpty(list) {
  return list?.length === 0 ? undefined : (list ?? undefined);
}

/** @param {Board} one @param {Board} other */
export const isSameBoard = (one, other) => JSON.stringify(boardOf(one)) === JSON.stringify(boardOf(other));
/** @param {Board} board */
export const isBlank = ({ rows, deal, uncut = [] }) => !deal && /^\?*$/.test([...rows, ...uncut].flat().join(""));

/** Whether something from the storage or from a file can be used as a board. */
export function isSound(/** @type {GivenBoard} */ board) {
  if (!areRows(board?.rows)) return false;
  const { mines, left, torus, flags, deal, uncut, cut = [], doubts = [], tiling = "", rules = [], groups = [], facts = [] } = boardOf(board);
  return (
    [mines, left].every((count) => count === null || Number.isInteger(count)) &&
    typeof torus === "boolean" &&
    ["check", "trust", "ignore"].includes(flags) &&
    [cut, doubts, rules, groups, facts].every(Array.isArray) &&
    [tiling, ...rules].every((name) => typeof name === "string") &&
    cut.every((edge) => EDGES.includes(edge)) &&
    (deal === null || (Array.isArray(deal.layout) && (deal.order === null || typeof deal.order?.seed === "string"))) &&
    (uncut === undefined || areRows(uncut))
  );
}

function areRows(/** @type {Row[]} */ rows) {
  const isSymbol = (/** @type {unknown} */ symbol) => symbol === null || (typeof symbol === "string" && /^\S+$/.test(symbol));
  /** @param {Row} row */
  const isRow = (row) =>
    (Array.isArray(row) ? row.length && row.every(isSymbol) : typeof row === "string" && /^[0-8?FS]+$/.test(row)) && row.length === rows[0].length;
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
export const isUnopened = (/** @type {string} */ symbol) => symbol?.[0] === COVERED || symbol?.[0] === FLAG;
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
  const line = [...board.rows[row]];
  if (line[column] === null) return board;
  line[column] = board.rules?.includes("mosaic") ? mosaicSymbol(line[column], symbol) : symbol;
  const facts = unlessEmpty(board.facts?.filter((fact) => String(fact) !== `${row},${column}`));
  const doubts = unlessEmpty(board.doubts?.filter((name) => name !== cellName(board, cell)));
  return { ...board, rows: board.rows.with(row, packed(line)), doubts, facts };
}

/** In Mosaic a number says nothing of its own cell, so each is set apart from the other. Covering twice rubs it out.
 * @param {string} old @param {string} symbol */
function mosaicSymbol(old, symbol) {
  const [before, typed] = [partsOf(old), partsOf(symbol)];
  const state = typed.state ?? before.state ?? "S";
  const clue = typed.clue ?? (symbol === COVERED && before.state === COVERED ? null : before.clue);
  return !clue ? state : state === "S" ? clue : `${state}:${clue}`;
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
  const place = CYCLE.indexOf(symbolAt(board, cell)?.replace("S", "0"));
  return withSymbol(board, cell, CYCLE.at((place + step) % CYCLE.length));
}

/** The cells that are cut off are kept, and come back when the board grows again.
 * @param {Board} board @param {number} width @param {number} height */
export function resized(board, width, height) {
  if (width === widthOf(board) && height === heightOf(board)) return board;
  const before = board.uncut ?? board.rows;
  /** @param {number} row */
  const wholeRow = (row) => [...(board.rows[row] ?? ""), ...(before[row] ?? "").slice(board.rows[row]?.length ?? 0)];
  /** @param {number} across @param {number} down */
  const sized = (across, down) =>
    Array.from({ length: down }, (_, row) => packed([...wholeRow(row), ...COVERED.repeat(across)].slice(0, across)));
  const rows = sized(width, height);
  const whole = sized(Math.max(widthOf(board), before[0].length), Math.max(heightOf(board), before.length));
  const known = (/** @type {Row[]} */ rows) => symbolsOf({ rows }).filter((symbol) => symbol !== COVERED).length;
  const uncut = known(whole) > known(rows) ? whole : undefined;
  return { ...board, rows, torus: board.torus && canWrap({ rows }), deal: null, uncut, facts: undefined };
}

/** @type {(board: Board, mines: number) => Board} */
export const withTotal = (board, mines) => ({ ...board, mines, left: null });

/** @type {(board: Board) => Board} */
export const cleared = (board) => ({
  ...withTotal(board, totalOf(board)),
  rows: board.rows.map((row) => packed([...row].map((symbol) => symbol && COVERED))),
  facts: undefined,
  flags: NEW_BOARD.flags,
  deal: null,
  uncut: undefined,
  doubts: undefined,
});

/** What the server needs to know. The total says nothing of a part of a board, so it waits until the board is whole. */
export function positionOf(/** @type {GivenBoard} */ { rows, mines, left, torus, flags, cut, ...rest }) {
  return cut?.length ? { rows, flags, cut } : { rows, mines, left, torus, flags, ...variantOf(rest) };
}
