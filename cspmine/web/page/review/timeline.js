// Getting about in a game: the timeline with its marks, the list of the moves that mattered, and the keys.

import { button, byId, element, fill } from "../dom.js";
import { onKeys } from "../modes.js";
import { state, watch } from "../state.js";
import { goTo, lastStop } from "./game.js";

const slider = byId("timeline-slider");
const mattering = () => state.verdicts?.moves.filter(({ matters }) => matters) ?? [];

/** What gives a move its colour and its shape. */
export function toneOf(/** @type {Judged} */ { verdict, mistake, matters }) {
  if (!matters) return "sound";
  return verdict === "safe" ? "doubt" : mistake ? "mistake" : "guess";
}

export function connectTimeline() {
  slider.oninput = () => goTo(slider.valueAsNumber);
  byId("review-back").onclick = () => goTo(state.move - 1);
  byId("review-on").onclick = () => goTo(state.move + 1);
  onKeys("review", ({ key }) => {
    const move = state.course && destination(key);
    if (Number.isInteger(move)) goTo(move);
    return Number.isInteger(move);
  });
  watch(["verdicts"], showMarks);
  watch(["course", "verdicts", "move"], () => state.course && showPlace());
}

function destination(/** @type {string} */ key) {
  const { move } = state;
  const stops = mattering().map(({ number }) => number);
  return {
    ArrowLeft: move - 1,
    ArrowRight: move + 1,
    ArrowUp: stops.findLast((stop) => stop < move) ?? move,
    ArrowDown: stops.find((stop) => stop > move) ?? move,
    Home: 1,
    End: lastStop(),
  }[key];
}

function showMarks() {
  /** @param {Judged} move @param {Children} [label] */
  const jump = (move, label) => Object.assign(button(label, () => goTo(move.number)), { value: move.number });
  const mark = (/** @type {Judged} */ move) => {
    const title = `Move ${move.number}: ${move.label}`;
    const node = Object.assign(jump(move), { className: `mark ${toneOf(move)}`, title, ariaLabel: title, tabIndex: -1 });
    node.style.setProperty("--share", String((move.number - 1) / (lastStop() - 1)));
    return node;
  };
  const item = (/** @type {Judged} */ move) => {
    const label = [element("i", { className: `mark ${toneOf(move)}` }), element("b", {}, `Move ${move.number}`), move.label];
    return element("li", {}, jump(move, label));
  };
  fill(byId("timeline-marks"), mattering().map(mark));
  fill(byId("review-list"), mattering().map(item));
  byId("review-matters").hidden = mattering().length === 0;
}

function showPlace() {
  const { move } = state;
  Object.assign(slider, { max: lastStop(), value: move, ariaValueText: move === lastStop() ? "The end" : `Move ${move}` });
  for (const node of byId("review-list").querySelectorAll("button")) node.ariaPressed = String(Number(node.value) === move);
}
