// The mouse and the keyboard on the board being edited.

import { COVERED, cellName, cycled, isClassic, symbolAt } from "../board/board.js";
import { cellFrom, movedCursor, movesCursor } from "../board/cursor.js";
import { byId, isDialogOpen, closest } from "../dom.js";
import { onKeys } from "../modes.js";
import { notify, offer } from "../notices.js";
import { state, update } from "../state.js";
import { view } from "./grid.js";
import { editCell, redo, undo } from "./history.js";
import { afterKey, symbolOf } from "./typing.js";

const CONTROLS = ":is(.actions, .settings, .tools, #keypad, #clue-form) :is(button, [type=radio], [type=checkbox])";

export const select = (/** @type {number} */ selected) => update({ selected, typing: null });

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
    if (key === "Tab" && state.selected === null) select(cellFrom(state.board, 0)); // the selection is the board's focus ring
  });
  // Otherwise the Enter that ends the next row would press the button again. A key's click has no `detail`.
  byId("edit-mode").addEventListener("click", (event) => {
    if (event.detail && closest(event, CONTROLS) && !isDialogOpen()) view.focus();
  });
  connectClueField();
  onKeys("edit", (event) => pressOnBoard(event) && (view.focus(), true));
  onKeys("edit", undoOrRedo, { shortcuts: true });
  view.focus();
}

/** An opening bracket leads to the field and a closing one back, so that a row can be typed in one go. */
function connectClueField() {
  const [form, field] = [byId("clue-form"), byId("clue")];
  onKeys("edit", ({ key }) => {
    if (key !== "(" || isClassic(state.board)) return false;
    if (state.selected === null) select(cellFrom(state.board, 0));
    field.value = "";
    field.focus({ preventScroll: true });
    return true;
  });
  field.onkeydown = (event) => {
    if (event.key !== ")" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === ")") form.requestSubmit();
    else view.focus();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const { board, selected, typing } = state;
    const key = `(${field.value.trim().replace(/[ ,]+/g, ".")})`;
    if (!symbolOf(board, key)) return notify(`“${field.value}” is no clue: write one such as 12, -2, 1.1.3, {2} or L:3`);
    field.value = "";
    type({ board, selected, typing }, key, false);
    view.focus();
  };
}

/** Returns whether the key means something here. */
function pressOnBoard(/** @type {KeyboardEvent} */ { key, shiftKey, defaultPrevented }) {
  const { board, selected, typing } = state;
  if (defaultPrevented) return false;
  if (movesCursor(key)) select(movedCursor(board, selected, key));
  else if (key === "Escape") update({ selected: null, typing: null, spotlight: null });
  else if (selected !== null || symbolOf(board, key)) return type({ board, selected: selected ?? cellFrom(board, 0), typing }, key, shiftKey);
  else if ([" ", "Enter", "Backspace", "Delete"].includes(key)) select(cellFrom(board, 0));
  else return false;
  return true;
}

/** @param {Draft} draft @param {string} key @param {boolean} shiftKey */
function type(draft, key, shiftKey) {
  const after = afterKey(draft, key, shiftKey);
  if (!after) return false;
  const { board, selected, typing, isStep, notice } = after;
  const isUnaimed = state.selected === null && ![COVERED, symbolOf(board, key)].includes(symbolAt(draft.board, draft.selected));
  if (isStep) editCell(board, draft.selected, { selected, typing });
  else update({ typing });
  if (notice) notify(notice);
  if (isUnaimed) offer("Undo", undo, `No cell was selected, so that changed ${cellName(board, draft.selected)}`);
  return true;
}

function undoOrRedo(/** @type {KeyboardEvent} */ { key, shiftKey }) {
  const travel = { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  travel?.();
  return Boolean(travel);
}
