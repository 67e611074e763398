// One drill after another: dealing it, marking cells, and judging the marks.

import { Channel } from "../api.js";
import { COVERED, symbolAt } from "../board/board.js";
import { byId } from "../dom.js";
import { state, update, watch } from "../state.js";

const channel = new Channel();

export function followChoice() {
  byId("practise-pattern").onchange = () => update({ drill: byId("practise-pattern").value });
  byId("practise-reduced").onchange = dealDrill;
  watch(["drill", "mode", "offline"], () => {
    const { drill, mode, offline, exercise, dealing } = state;
    byId("practise-pattern").value = drill;
    byId("practise-tip").textContent = byId("practise-pattern").selectedOptions[0].dataset.tip;
    const isInHand = dealing ? dealing.pattern === drill && !dealing.failure : exercise?.pattern === drill;
    if (mode === "practise" && !offline && !isInHand) dealDrill();
  });
}

export function dealDrill() {
  const pattern = state.drill;
  update({ dealing: { pattern }, spotlight: null });
  channel.ask("drill", { pattern, reduced: byId("practise-reduced").checked }, {
    drill: (exercise) => update({ exercise, dealing: null, marks: {}, judgement: null, isRetry: false, marking: null }),
    error: ({ text }) => update({ dealing: { pattern, failure: text } }),
  });
}

/** Whether there is a drill on which marks can still be made. */
export const isOpen = () => Boolean(state.exercise) && !state.dealing && !state.judgement?.isOver;

/** `mark` is "s" or "m". The same mark again rubs it out. @param {number} cell @param {string} mark */
export function toggle(cell, mark) {
  if (!isOpen() || symbolAt(state.exercise, cell) !== COVERED) return;
  const { [cell]: before, ...others } = state.marks;
  update({ marks: before === mark ? others : { ...others, [cell]: mark }, judgement: null });
}

/** A mark is wrong unless it can be proved, even if the guess would have been lucky. */
export function checkMarks() {
  const { exercise, marks } = state;
  const marked = Object.keys(marks).map(Number);
  const wrong = marked.filter((cell) => exercise.forced[cell] !== marks[cell]);
  const missing = [...exercise.answer].filter((mark, cell) => "sm".includes(mark) && marks[cell] !== mark).length;
  if (!wrong.length && !missing) return finish({ isRight: true });
  update({ judgement: { wrong, missing }, isRetry: state.isRetry || marked.length > 0 });
}

export const giveUp = () => isOpen() && finish({ isRight: false });

function finish(/** @type {{isRight: boolean}} */ { isRight }) {
  const { tried, right } = state.score;
  const score = { tried: tried + 1, right: right + Number(isRight && !state.isRetry) };
  update({ judgement: { isOver: true, isRight }, score });
}
