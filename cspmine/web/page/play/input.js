// The habits of every Minesweeper: the mouse's three buttons, a long press, and the keyboard.

import { cellFrom, movedCursor, movesCursor } from "../board/cursor.js";
import { byId, closest } from "../dom.js";
import { onKeys } from "../modes.js";
import { state, update } from "../state.js";
import { gesture } from "./game.js";
import { view } from "./grid.js";
import { askForHelp } from "./help.js";
import { startChosen } from "./order.js";

const LONG_PRESS_MS = 350;
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const BOTH_BUTTONS = 3;

export function connectInput() {
  connectMouse();
  connectTouch();
  view.grid.addEventListener("contextmenu", (event) => event.preventDefault());
  view.grid.addEventListener("keyup", ({ key }) => key === "Tab" && update({ cursor: state.cursor ?? cellFrom(state.game, 0) }));
  onKeys("play", (event) => Boolean(state.game) && press(event) && (view.focus(), true));
  onKeys("play", ({ key, shiftKey }) => key.toLowerCase() === "z" && !shiftKey && (gesture("undo"), true), { shortcuts: true });
}

function press(/** @type {KeyboardEvent} */ { key, repeat }) {
  const { game, cursor } = state;
  const kind = { " ": "click", Enter: "click", f: "flag", F: "flag" }[key];
  if (movesCursor(key)) update({ cursor: movedCursor(game, cursor, key) });
  else if (kind && cursor === null) update({ cursor: cellFrom(game, 0) });
  else if (kind) repeat || gesture(kind, cursor);
  else if (["n", "N", "F2"].includes(key)) repeat || startChosen();
  else if (["h", "H"].includes(key)) askForHelp();
  else if (key === "Escape") update({ cursor: null, degree: 0, spotlight: null });
  else return false;
  return true;
}

/** A flag goes down with the button. An open or a chord waits for the release, and can be slid off the board. */
function connectMouse() {
  view.grid.addEventListener("mousedown", (event) => {
    const cell = view.cellOf(event);
    if (cell === null) return;
    if (event.button === MIDDLE) event.preventDefault(); // or the page would scroll
    update({ cursor: null });
    if (event.button === MIDDLE || event.buttons === BOTH_BUTTONS) update({ pressed: { kind: "chord", cell } });
    else if (event.button === RIGHT || event.ctrlKey) gesture("flag", cell);
    else if (event.button === LEFT) update({ pressed: { kind: "click", cell } });
  });
  document.addEventListener("mouseover", (event) => {
    if (state.pressed) update({ pressed: event.buttons ? { ...state.pressed, cell: view.cellOf(event) } : null });
  });
  document.addEventListener("mouseup", (event) => {
    const [{ pressed }, cell] = [state, view.cellOf(event)];
    if (pressed && cell !== null) gesture(pressed.kind, cell);
    update({ pressed: null });
  });
}

function connectTouch() {
  const flagging = byId("play-flagging");
  flagging.onclick = () => (flagging.ariaPressed = String(flagging.ariaPressed !== "true"));
  /** @type {{cell: number, tap: string, timer: number}} */ let touch = null;
  /** @param {string} [kind] */
  const end = (kind) => {
    clearTimeout(touch?.timer);
    if (touch && kind) gesture(kind, touch.cell);
    touch = null;
  };
  view.grid.addEventListener("pointerdown", (event) => {
    const cell = view.cellOf(event);
    if (event.pointerType === "mouse" || cell === null) return;
    event.preventDefault(); // or mouse events would follow
    if (!event.isPrimary) return end(); // a pinch
    const swapped = flagging.ariaPressed === "true" && closest(event, ".covered:not(.marking .flag)");
    const [tap, hold] = swapped ? ["flag", "click"] : ["click", "flag"];
    const held = () => {
      navigator.vibrate?.(20);
      end(hold);
    };
    touch = { cell, tap, timer: setTimeout(held, LONG_PRESS_MS) };
  });
  view.grid.addEventListener("pointerup", () => end(touch?.tap));
  view.grid.addEventListener("pointercancel", () => end()); // the finger is scrolling
}
