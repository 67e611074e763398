// The board of a drill, and the mouse and the keyboard on it.

import { movedCursor, movesCursor } from "../board/cursor.js";
import { faceOf, legendItem, plainFace } from "../board/faces.js";
import { stepRings } from "../board/spotlight.js";
import { BoardView } from "../board/view.js";
import { byId, fill } from "../dom.js";
import { onKeys } from "../modes.js";
import { state, update, watch } from "../state.js";
import { dealDrill, giveUp, nearestAnswer, toggle } from "./attempt.js";

/** @type {Record<string, string>} */
const MARK_OF_KEY = { " ": "s", s: "s", m: "m", f: "m" };
/** @type {Record<string, string>} */
const MARKED = { s: "marked safe", m: "marked as a mine" };

export const view = new BoardView(byId("practise-scroller"), "practise-");

export function showGrid() {
  view.hasTooltips = false;
  view.grid.setAttribute("aria-describedby", "practise-keys");
  watch(["exercise", "marks", "judgement"], () => state.exercise && paint());
  watch(["exercise", "marks", "judgement", "marking"], () => state.exercise && paintRings());
  watch(["dealing"], () => {
    view.grid.ariaBusy = String(Boolean(state.dealing));
    view.grid.classList.toggle("settling", Boolean(state.dealing));
  });
  fill(
    byId("practise-legend"),
    legendItem(faceOf("?", "s"), "safe"),
    legendItem(faceOf("?", "m"), "a mine"),
    legendItem(plainFace("F"), "a flag, which is right"),
    legendItem(plainFace("?"), "a wrong mark", "mistaken"),
  );
}

function paint() {
  const { exercise, marks, judgement } = state;
  const answer = nearestAnswer().marks;
  view.paint(exercise, (symbol, cell) => {
    const mark = marks[cell];
    if (exercise.chances && mark !== "m") {
      // No cell is safe, so none gets a tick.
      const face = faceOf(symbol, ".", judgement?.isOver && exercise.chances.table[exercise.chances.cells[cell]]);
      return mark && !judgement?.isOver ? { ...face, label: "chosen as the safest" } : face;
    }
    // At the end the answer shows, with any other mark that can be proved.
    if (judgement?.isOver) return faceOf(symbol, mark === exercise.forced[cell] ? mark : answer[cell]);
    if (!mark) return plainFace(symbol);
    return { ...faceOf(symbol, mark), label: MARKED[mark] + (judgement?.wrong.includes(cell) ? ", wrongly" : "") };
  });
}

function paintRings() {
  const { exercise, marks, judgement, marking } = state;
  const wrong = judgement?.wrong ?? [];
  const chosen = Object.keys(marks).map(Number).filter((cell) => marks[cell] === "s" && !wrong.includes(cell));
  const safest = judgement?.isOver ? exercise.answers.flatMap(({ needed }) => needed) : chosen;
  const lit = judgement?.isOver ? stepRings(nearestAnswer().steps) : [];
  view.ring([...lit, ["mistaken", wrong], ["best", exercise.chances ? safest : []]], marking);
}

export function connectInput() {
  /** @param {Event} event @param {boolean} swapped */
  const markAt = (event, swapped) => {
    const cell = view.cellOf(event);
    const marksMines = document.querySelector("[name=practise-mark][value=m]").matches(":checked");
    update({ marking: null });
    if (cell !== null) toggle(cell, marksMines === swapped ? "s" : "m");
  };
  view.grid.addEventListener("click", (event) => markAt(event, false));
  view.grid.addEventListener("contextmenu", (event) => (event.preventDefault(), markAt(event, true)));
  view.grid.addEventListener("keyup", ({ key }) => key === "Tab" && update({ marking: state.marking ?? 0 }));
  onKeys("practise", (event) => Boolean(state.exercise) && press(event) && (view.focus(), true));
}

function press(/** @type {KeyboardEvent} */ { key, repeat }) {
  const { exercise, marking } = state;
  const letter = key.toLowerCase();
  if (movesCursor(key)) update({ marking: movedCursor(exercise, marking, key) });
  else if (repeat) return key === " ";
  else if (letter in MARK_OF_KEY && marking === null) update({ marking: 0 });
  else if (letter in MARK_OF_KEY) toggle(marking, MARK_OF_KEY[letter]);
  else if (key === "Enter") byId("practise-go").click();
  else if (letter === "a") giveUp();
  else if (letter === "n") dealDrill();
  else return false;
  return true;
}
