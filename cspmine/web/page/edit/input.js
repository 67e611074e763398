// The mouse and the keyboard on the board.

import { COVERED, FLAG, cycled, sizeOf, withSymbol } from "../board/board.js";
import { movedCursor, movesCursor } from "../board/cursor.js";
import { onKeys } from "../modes.js";
import { view } from "./grid.js";
import { edit, redo, undo } from "./history.js";
import { state, update } from "../state.js";

const SYMBOL_OF_KEY = { "?": COVERED, ".": COVERED, h: COVERED, f: FLAG, m: FLAG, "*": FLAG, s: "S" };

export function connectInput() {
  const { grid } = view;
  grid.addEventListener("click", (event) => {
    const cell = view.cellOf(event.target);
    if (cell === null) return;
    if (state.tool === "select" || event.altKey) update({ selected: cell });
    else edit(cycled(state.board, cell, event.shiftKey ? -1 : 1), { selected: cell });
  });
  grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    update({ selected: view.cellOf(event.target) ?? state.selected });
  });
  grid.addEventListener("keyup", ({ key }) => {
    if (key === "Tab") update({ selected: state.selected ?? 0 }); // the selection is the board's focus ring
  });
  onKeys("edit", pressOnBoard);
  onKeys("edit", undoOrRedo, { shortcuts: true });
  grid.focus({ preventScroll: true });
}

/** Returns whether the key means something here. */
function pressOnBoard({ key, shiftKey }) {
  const { board } = state;
  const cell = state.selected ?? 0;
  const symbol = /^[0-8]$/.test(key) ? key : SYMBOL_OF_KEY[key.toLowerCase()];
  if (symbol) {
    edit(withSymbol(board, cell, symbol), { selected: Math.min(cell + 1, sizeOf(board) - 1) });
  } else if (key === "Backspace" || key === "Delete") {
    const selected = key === "Delete" ? cell : Math.max(cell - 1, 0);
    edit(withSymbol(board, selected, COVERED), { selected });
  } else if (key === " " || key === "Enter") {
    edit(cycled(board, cell, shiftKey ? -1 : 1), { selected: cell });
  } else if (movesCursor(key)) {
    update({ selected: movedCursor(board, state.selected, key) });
  } else if (key === "Escape") {
    update({ selected: null, spotlight: null });
  } else {
    return false;
  }
  return true;
}

function undoOrRedo({ key, shiftKey }) {
  const travel = { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  travel?.();
  return Boolean(travel);
}
