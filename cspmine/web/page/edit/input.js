// The mouse and the keyboard on the board being edited.

import { COVERED, FLAG, cellName, cycled, placeOf, sizeOf, symbolAt, widthOf, withSymbol } from "../board/board.js";
import { movedCursor, movesCursor } from "../board/cursor.js";
import { byId, isDialogOpen, closest } from "../dom.js";
import { onKeys } from "../modes.js";
import { notify, offer } from "../notices.js";
import { state, update } from "../state.js";
import { view } from "./grid.js";
import { editCell, redo, undo } from "./history.js";

/** @type {Record<string, string>} */
const SYMBOL_OF_KEY = { "?": COVERED, ".": COVERED, h: COVERED, f: FLAG, m: FLAG, "*": FLAG, s: "S" };
const STRAY_CHARACTER = /^[^ ,|]$/u; // those three only set cells apart

let run = 0; // the cells typed in a row, with no other move of the cursor

export const select = (/** @type {number} */ selected) => update({ selected, typed: null });

export function connectInput() {
  const { grid } = view;
  grid.addEventListener("click", (event) => {
    const cell = view.cellOf(event);
    if (cell === null) return;
    if (state.tool === "select" || event.altKey) select(cell);
    else editCell(cycled(state.board, cell, event.shiftKey ? -1 : 1), cell);
  });
  grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    select(view.cellOf(event) ?? state.selected);
  });
  grid.addEventListener("keyup", ({ key }) => {
    if (key === "Tab") select(state.selected ?? 0); // the selection is the board's focus ring
  });
  // Otherwise the Enter that ends the next row would press the button again. A key's click has no `detail`.
  byId("edit-mode").addEventListener("click", (event) => {
    if (event.detail && closest(event, ":is(.actions, .settings, .tools, #keypad) button") && !isDialogOpen()) view.focus();
  });
  onKeys("edit", (event) => pressOnBoard(event) && (view.focus(), true));
  onKeys("edit", undoOrRedo, { shortcuts: true });
  view.focus();
}

/** Returns whether the key means something here. */
function pressOnBoard(/** @type {KeyboardEvent} */ { key, shiftKey, defaultPrevented }) {
  const { board, selected, typed } = state;
  const symbol = /^[0-8]$/.test(key) ? key : SYMBOL_OF_KEY[key.toLowerCase()];
  if (symbol) type(symbol);
  else if (key === "Enter") endRow();
  else if (movesCursor(key)) select(movedCursor(board, selected, key));
  else if (key === "Escape") update({ selected: null, typed: null, spotlight: null });
  else if (selected !== null && STRAY_CHARACTER.test(key) && !defaultPrevented) {
    notify(`“${key}” was not typed: a cell is 0 to 8, F for a mine or ? for covered`);
  } else if (![" ", "Backspace", "Delete"].includes(key)) return false;
  else if (selected === null) select(0);
  else if (key === "Delete") editCell(withSymbol(board, selected, COVERED), selected);
  else if (key === "Backspace") rubOut();
  // Straight after a typed cell, a space only sets it apart from the next.
  else if (typed === null) editCell(cycled(board, selected, shiftKey ? -1 : 1), selected);
  return true;
}

/** The cursor cannot leave the board, so it rests on the last cell once that is typed. */
const isPastEnd = () => state.typed !== null && state.typed === state.selected;

function type(/** @type {string} */ symbol) {
  const { board, selected } = state;
  if (isPastEnd()) return notify("That was past the board's last cell, so nothing was typed");
  const cell = selected ?? 0;
  run = state.typed === null ? 1 : run + 1;
  editCell(withSymbol(board, cell, symbol), cell, { selected: Math.min(cell + 1, sizeOf(board) - 1), typed: cell });
  if (selected === null && ![COVERED, symbol].includes(symbolAt(board, cell))) {
    offer("Undo", undo, `No cell was selected, so that changed ${cellName(board, cell)}`);
  }
}

function endRow() {
  const { board, selected, typed } = state;
  if (selected === null) return select(0);
  // Typing a row's last cell has moved on to the next row already.
  const [row, column] = placeOf(board, typed ?? selected);
  const next = (row + 1) * widthOf(board);
  if (typed !== null && run > column + 1 && typed + 1 < next) {
    notify(`That was more than a row of ${widthOf(board)} holds, so it ran on into row ${row + 1}`);
  }
  if (next < sizeOf(board)) select(next);
}

/** Covers the cell that was just typed, or else the selected one, or the one before if that is covered already. */
function rubOut() {
  const { board, selected, typed } = state;
  const cell = typed ?? (symbolAt(board, selected) === COVERED ? selected - 1 : selected);
  if (cell >= 0) editCell(withSymbol(board, cell, COVERED), cell);
}

function undoOrRedo(/** @type {KeyboardEvent} */ { key, shiftKey }) {
  const travel = { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  travel?.();
  return Boolean(travel);
}
