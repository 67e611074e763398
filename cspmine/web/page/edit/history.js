// Every change to the board goes through here, so that it can be undone.

import { isBlank, isSameBoard, placeOf, totalOf, widthOf, withTotal } from "../board/board.js";
import { notify, offer, withdrawOffer } from "../notices.js";
import { state, update } from "../state.js";
import { keepRecent, recentBoards } from "./recent.js";

const MOST_UNDONE = 2000;

// Each entry is a `board`, with the cell that was `selected`, the `typing`, and whether it was `replaced` outright.
/** @type {Visit[]} */ const past = [];
/** @type {Visit[]} */ const future = [];

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** After a reload, Undo goes back through the recent boards. */
export function recallHistory() {
  const others = recentBoards().filter(({ board }) => !isSameBoard(board, state.board));
  for (const { board } of others.reverse()) past.push({ board, selected: null, typing: null, replaced: true });
}

/** `changes` are other parts of the state that change along with the board.
 * @param {Board} board @param {Partial<State>} changes */
export function edit(board, changes = {}) {
  const before = state.board;
  if (isSameBoard(board, before)) return update(changes);
  record(board, changes, Boolean(before.deal) && !board.deal);
  reportMovedTotal(before);
}

/** An edit of one cell. It is a step to undo even if it changes nothing, so that Undo takes back one key.
 * @param {Board} board @param {number} cell @param {Partial<State>} changes */
export function editCell(board, cell, changes = { selected: cell }) {
  const before = state.board;
  record(isSameBoard(board, before) ? before : board, changes, false, cell);
  reportMovedTotal(before);
}

/** While the counter is fixed, the total follows the flags, whether they are typed over or cut off. */
function reportMovedTotal(/** @type {Board} */ before) {
  const { board } = state;
  if (board.left === null || board.cut || board.left !== before.left || totalOf(board) === totalOf(before)) return;
  const text = `The counter stays at ${board.left}, so the total is now ${totalOf(board)}`;
  offer(`Keep it at ${totalOf(before)}`, () => edit(withTotal(state.board, totalOf(before))), text);
}

/** Puts another board in this one's place, and says so with `texts`. The old one goes among the recent boards.
 * @param {Board} board @param {string[]} texts */
export function replace(board, ...texts) {
  /** @type {Partial<State>} */ const changes = { selected: null, typing: null, revealed: false };
  const displaces = !isSameBoard(board, state.board);
  const loses = displaces && !isBlank(state.board);
  if (displaces) record(board, changes, true);
  else update(changes);
  if (loses) offer("Undo", undo, ...texts, "The board that was here is under Recent");
  else notify(...texts);
}

/** @param {Board} board @param {Partial<State>} changes @param {boolean} replaced @param {number} selected */
function record(board, changes, replaced, selected = state.selected) {
  past.push({ board: state.board, selected, typing: selected === state.selected ? state.typing : null, replaced });
  if (past.length > MOST_UNDONE) past.shift();
  future.length = 0;
  show(board, changes, replaced);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** @param {Visit[]} from @param {Visit[]} to */
function travel(from, to) {
  if (from.length === 0) return;
  const { board, selected, typing, replaced } = from.pop();
  to.push({ board: state.board, selected: state.selected, typing: state.typing, replaced });
  show(board, { selected, typing }, replaced);
}

/** @param {Board} board @param {Partial<State>} changes @param {boolean} replaced */
function show(board, changes, replaced) {
  if (replaced) keepRecent(state.board);
  withdrawOffer();
  const revealed = state.revealed && board.deal === state.board.deal;
  update({ board, selected: selectionOn(board), typing: null, revealed, travelled: past.length, ...changes });
}

function selectionOn(/** @type {Board} */ board) {
  if (state.selected === null) return null;
  const [row, column] = placeOf(state.board, state.selected);
  return board.rows[row]?.[column] ? row * widthOf(board) + column : null;
}
