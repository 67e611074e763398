// Every change to the board goes through here, so that it can be undone.

import { heightOf, placeOf, widthOf } from "../board/board.js";
import { state, update } from "../state.js";

const MOST_UNDONE = 2000;

const past = [];
const future = [];

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** `changes` are other parts of the state that change along with the board. */
export function edit(board, changes = {}) {
  if (JSON.stringify(board) === JSON.stringify(state.board)) return update(changes);
  past.push(state.board);
  if (past.length > MOST_UNDONE) past.shift();
  future.length = 0;
  show(board, changes);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

function travel(from, to) {
  if (from.length === 0) return;
  to.push(state.board);
  show(from.pop());
}

function show(board, changes) {
  const revealed = state.revealed && board.deal === state.board.deal;
  update({ board, selected: selectionOn(board), revealed, ...changes });
}

function selectionOn(board) {
  if (state.selected === null) return null;
  const [row, column] = placeOf(state.board, state.selected);
  return row < heightOf(board) && column < widthOf(board) ? row * widthOf(board) + column : null;
}
