// Buttons that light up part of the board while they are pressed.

import { button, element } from "../dom.js";
import { excerptOf, groupRing } from "./excerpt.js";
import { scrollToCell } from "./view.js";
import { state, update, watch } from "../state.js";

const subjects = new WeakMap();

export function followSpotlight() {
  watch(["spotlight"], () => document.querySelectorAll(".spotlight").forEach(showPressed));
}

/** `subject` has a `layout` to show, or `clues`, `safe` and `mined` to ring. `cell` is scrolled into view.
 * @param {Children} label @param {Lit} subject @param {number} cell */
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

/** The rings that light up some steps, for `BoardView.ring`. Letters hold for one step, so only the last has them.
 * @param {Lit[]} steps @returns {Ring[]} */
export function stepRings(steps) {
  const lettered = steps.findLast(({ letters }) => letters?.length)?.letters ?? [];
  return [
    ["clue", steps.flatMap(({ clues = [], groups = [] }) => [...clues, ...groups])],
    ["ruled", steps.flatMap(({ ruled = [] }) => ruled)],
    ["target", steps.flatMap(({ safe = [], mined = [] }) => [...safe, ...mined])],
    ...lettered.map(/** @returns {Ring} */ ([letters, cell]) => [groupRing(letters), [cell]]),
  ];
}

export function stepList(/** @type {Step[]} */ steps) {
  const item = (/** @type {Step} */ step) => {
    const outcome = [step.safe.length && `${step.safe.length} safe`, step.mined.length && `${step.mined.length} mined`];
    const tags = element("small", {}, [step.pattern ?? step.technique, ...outcome].filter(Boolean).join(" · "));
    const label = [element("span", {}, step.text), step.excerpt && excerptOf(step), tags];
    const node = spotlightButton(label, step, step.safe[0] ?? step.mined[0]);
    return element("li", { className: step.safe.length ? "opens" : "" }, node);
  };
  return steps.length > 0 && element("ol", { className: "steps" }, steps.map(item));
}

function showPressed(/** @type {Element} */ node) {
  node.ariaPressed = String(subjects.get(node) === state.spotlight);
}
