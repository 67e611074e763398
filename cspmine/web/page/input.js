// The mouse and the keyboard on the board.

import { COVERED, FLAG, cycled, heightOf, placeOf, sizeOf, widthOf, withSymbol } from "./board.js";
import { byId, isDialogOpen } from "./dom.js";
import { cellOf } from "./grid.js";
import { edit, redo, undo } from "./history.js";
import { state, update } from "./state.js";

const SYMBOL_OF_KEY = { "?": COVERED, ".": COVERED, h: COVERED, f: FLAG, m: FLAG, "*": FLAG, s: "S" };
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

export function connectInput() {
  const grid = byId("grid");
  grid.addEventListener("click", (event) => {
    const cell = cellOf(event.target);
    if (cell === null) return;
    if (state.tool === "select" || event.altKey) update({ selected: cell });
    else edit(cycled(state.board, cell, event.shiftKey ? -1 : 1), { selected: cell });
  });
  grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    update({ selected: cellOf(event.target) ?? state.selected });
  });
  grid.addEventListener("keyup", ({ key }) => {
    if (key === "Tab") update({ selected: state.selected ?? 0 }); // the selection is the board's focus ring
  });
  grid.addEventListener("keydown", (event) => {
    const typesCharacter = event.getModifierState("AltGraph");
    if (!typesCharacter && (event.ctrlKey || event.metaKey || event.altKey)) return;
    if (pressOnBoard(event)) event.preventDefault();
  });
  document.addEventListener("keydown", undoOrRedo);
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
  } else if (key in STEP_OF_KEY) {
    update({ selected: state.selected === null ? 0 : moved(board, cell, STEP_OF_KEY[key]) });
  } else if (key === "Escape") {
    update({ selected: null, spotlight: null });
  } else {
    return false;
  }
  return true;
}

function moved(board, cell, [down, across]) {
  const [row, column] = placeOf(board, cell);
  const within = (place, length) => Math.max(Math.min(place, length - 1), 0);
  return within(row + down, heightOf(board)) * widthOf(board) + within(column + across, widthOf(board));
}

function undoOrRedo(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isDialogOpen()) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}
