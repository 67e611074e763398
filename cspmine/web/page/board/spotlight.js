// Buttons that light up part of the board while they are pressed.

import { button, element } from "../dom.js";
import { scrollToCell } from "./view.js";
import { state, update, watch } from "../state.js";

const subjects = new WeakMap();

export function followSpotlight() {
  watch(["spotlight"], () => document.querySelectorAll(".spotlight").forEach(showPressed));
}

/** `subject` has a `layout` to show, or `clues`, `safe` and `mined` to ring. `cell` is scrolled into view. */
export function spotlightButton(label, subject, cell) {
  const node = button(label, () => {
    update({ spotlight: state.spotlight === subject ? null : subject });
    scrollToCell(cell);
  });
  node.className = "spotlight";
  subjects.set(node, subject);
  showPressed(node);
  return node;
}

/** The rings that light up some steps, for `BoardView.ring`. */
export const stepRings = (steps) =>
  steps.flatMap(({ clues = [], safe = [], mined = [] }) => [["clue", clues], ["target", [...safe, ...mined]]]);

export function stepList(steps) {
  const item = (step) => {
    const outcome = [step.safe.length && `${step.safe.length} safe`, step.mined.length && `${step.mined.length} mined`];
    const tags = element("small", {}, [step.technique, ...outcome].filter(Boolean).join(" · "));
    const node = spotlightButton([element("span", {}, step.text), tags], step, step.safe[0] ?? step.mined[0]);
    return element("li", { className: step.safe.length ? "opens" : "" }, node);
  };
  return steps.length > 0 && element("ol", { className: "steps" }, steps.map(item));
}

function showPressed(node) {
  node.ariaPressed = String(subjects.get(node) === state.spotlight);
}
