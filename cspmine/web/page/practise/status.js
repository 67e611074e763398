// What the page says of a drill: the task, the verdict on the marks, the reasons and the score.

import { cellName } from "../board/board.js";
import { stepList } from "../board/spotlight.js";
import { byId, fill } from "../dom.js";
import { sentence } from "../notices.js";
import { state, watch } from "../state.js";
import { checkMarks, dealDrill, giveUp, isOpen, nearestAnswer } from "./attempt.js";
import { view } from "./grid.js";

/** @param {number} count @param {string} noun */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function showStatus() {
  // Afterwards the space bar must mark a cell, and not press the button again.
  byId("practise-go").onclick = () => (isOpen() ? checkMarks() : dealDrill(), view.focus());
  byId("practise-show").onclick = () => (giveUp(), view.focus());
  watch(["exercise", "dealing", "judgement"], () => {
    const { exercise, dealing, judgement } = state;
    if (!exercise && !dealing) return;
    const [kind, headline, detail] = line();
    byId("practise-status").dataset.kind = kind;
    byId("practise-headline").textContent = headline;
    byId("practise-detail").textContent = detail;
    byId("practise-go").textContent = isOpen() ? "Check" : dealing?.failure ? "Try again" : "Next drill";
    byId("practise-go").disabled = Boolean(dealing) && !dealing.failure;
    byId("practise-show").disabled = !isOpen();
    byId("practise-left").textContent = exercise ? `${plural(exercise.left, "mine")} left` : "";
    const isExplained = judgement?.isOver && !dealing && nearestAnswer().steps.length > 0;
    byId("practise-why").hidden = !isExplained;
    fill(byId("practise-reasons"), isExplained && stepList(nearestAnswer().steps));
  });
  watch(["score"], () => {
    const { tried, right } = state.score;
    byId("practise-score").textContent = tried ? `Right the first time: ${right} of ${tried}` : "";
  });
}

function line() {
  const { exercise, dealing, judgement } = state;
  if (dealing?.failure) return ["error", "No drill was dealt.", sentence(dealing.failure)];
  if (dealing) return ["waiting", "Looking for a drill…", "A rare pattern can take some seconds."];
  const [task, how] = taskOf(exercise);
  if (!judgement) return ["guess", task, how];
  if (judgement.isOver && exercise.is_graded) {
    const proof = nearestAnswer().steps.length ? "The clues that prove it are framed." : "It is safe, but no short proof was found.";
    const shown = exercise.chances ? "The safest cells are circled. Each shows its chance of a mine." : proof;
    return judgement.isRight ? ["safe", "Right.", shown] : ["guess", "This is an answer.", shown];
  }
  if (judgement.isRight) {
    const further = [...nearestAnswer().marks].filter((mark, cell) => mark !== "." && !state.marks[cell]).length;
    return ["safe", "Right.", `The pattern's clues are framed.${further ? ` It also settles ${plural(further, "more cell")}.` : ""}`];
  }
  if (judgement.isOver) return ["guess", "This is the answer.", "The pattern's clues are framed."];
  const [first, ...more] = judgement.wrong;
  if (first !== undefined) {
    const others = more.length ? ` ${plural(more.length, "more mark")} ${more.length > 1 ? "are" : "is"} wrong too.` : "";
    return ["conflict", "Not right yet.", `${fault(first)}${others}`];
  }
  if (!Object.keys(state.marks).length) return ["guess", task, "No cell is marked yet. Click one, or right-click a mine."];
  if (exercise.is_graded) return ["guess", "Right so far.", how];
  return ["guess", "Right so far.", `The pattern settles ${plural(judgement.missing, "more cell")}.`];
}

function taskOf(/** @type {Exercise} */ { pattern, is_graded, chances }) {
  if (chances) return ["Find the safest cell.", "None is sure. Click the one least likely to be a mine, and then check."];
  if (is_graded) return [`Find a safe cell, from ${pattern}.`, "Mark one that is sure to be safe, and then check."];
  const task = pattern === "mine counting" ? "Count the mines." : `Find the ${pattern}.`;
  return [task, "Mark the safe cells and the mines that it proves, and then check."];
}

function fault(/** @type {number} */ cell) {
  const { exercise, marks } = state;
  const [name, claim] = [cellName(exercise, cell), marks[cell] === "s" ? "safe" : "a mine"];
  if (exercise.chances && marks[cell] === "s") return `Another cell is safer than ${name}.`;
  return "sm".includes(exercise.forced[cell]) && !exercise.chances ? `${name} is not ${claim}.` : `Nothing proves that ${name} is ${claim}.`;
}
