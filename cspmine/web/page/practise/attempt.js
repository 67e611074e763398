// One drill after another: dealing it, marking cells, and judging the marks.

import { Channel } from "../api.js";
import { COVERED, isSound, symbolAt } from "../board/board.js";
import { byId } from "../dom.js";
import { readJson, write } from "../keeping.js";
import { state, update, watch } from "../state.js";

const KEY = "cspmine.drill";
const VERSION = 1;
const KEPT = /** @type {const} */ (["drill", "isReduced", "exercise", "marks", "judgement", "isRetry", "score"]);

const channel = new Channel();

export function keepDrill() {
  const kept = readJson(KEY);
  const isUsable = kept?.version === VERSION && KEPT.every((key) => key in kept) && isSound(kept.exercise) && kept.exercise.answers;
  if (isUsable) update(Object.fromEntries(KEPT.map((key) => [key, kept[key]])));
  watch([...KEPT], () => {
    if (state.mode !== "practise" || !state.exercise) return;
    write(KEY, JSON.stringify({ version: VERSION, ...Object.fromEntries(KEPT.map((key) => [key, state[key]])) }));
  });
}

export function followChoice() {
  byId("practise-pattern").onchange = () => update({ drill: byId("practise-pattern").value });
  byId("practise-reduced").checked = state.isReduced;
  byId("practise-reduced").onchange = () => (update({ isReduced: byId("practise-reduced").checked }), dealDrill());
  watch(["drill", "mode", "offline"], () => {
    const { drill, mode, offline, exercise, dealing } = state;
    byId("practise-pattern").value = drill;
    byId("practise-tip").textContent = byId("practise-pattern").selectedOptions[0].dataset.tip;
    byId("practise-reduced").disabled = !byId("practise-pattern").selectedOptions[0].matches("#practise-patterns > *");
    const isInHand = dealing ? dealing.pattern === drill && !dealing.failure : exercise?.pattern === drill;
    if (mode === "practise" && !offline && !isInHand) dealDrill();
  });
}

export function dealDrill() {
  const pattern = state.drill;
  update({ dealing: { pattern }, spotlight: null });
  channel.ask("drill", { pattern, reduced: state.isReduced }, {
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

/** The cells of an answer that are still to be marked. @param {DrillAnswer} answer */
const unmarked = ({ needed, marks }) => needed.filter((cell) => state.marks[cell] !== marks[cell]);

/** The pattern may stand in several places. This is the one that the marks complete, or else have gone furthest with. */
export function nearestAnswer() {
  const progress = (/** @type {DrillAnswer} */ answer) => 1 - unmarked(answer).length / answer.needed.length;
  return state.exercise.answers.reduce((best, answer) => (progress(answer) > progress(best) ? answer : best));
}

/** A mark is wrong unless it can be proved, even if the guess would have been lucky. */
export function checkMarks() {
  const { exercise, marks } = state;
  const marked = Object.keys(marks).map(Number);
  const wrong = marked.filter((cell) => exercise.forced[cell] !== marks[cell]);
  const missing = unmarked(nearestAnswer()).length;
  if (!wrong.length && !missing) return finish({ isRight: true });
  update({ judgement: { wrong, missing }, isRetry: state.isRetry || marked.length > 0 });
}

export const giveUp = () => isOpen() && finish({ isRight: false });

function finish(/** @type {{isRight: boolean}} */ { isRight }) {
  const { tried, right } = state.score;
  const score = { tried: tried + 1, right: right + Number(isRight && !state.isRetry) };
  update({ judgement: { isOver: true, isRight }, score });
}
