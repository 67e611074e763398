// How one cell looks and what a screen reader says of it. A face is {kind, text, label} and perhaps `shade` or `held`.

import { COVERED, FLAG, partsOf } from "./board.js";
import { element, fill } from "../dom.js";

/** @type {Record<string, Face>} */
const MARKED = {
  s: { kind: "covered safe", label: "safe" },
  m: { kind: "covered mined", label: "a mine" },
  u: { kind: "covered undecided", text: "?", label: "undecided" },
};
/** @type {Record<string, Face>} */
const MARKED_FLAGS = {
  s: { kind: "covered flag wrong", label: "flagged, but safe" },
  m: { kind: "covered flag proved", label: "flagged, and proved a mine" },
};

const UNPROVED_FLAG = { kind: "covered flag unproved", label: "flagged, but not proved" };

export const REVEALED = { kind: "covered revealed", label: "a mine in the layout shown" };

export function plainFace(/** @type {string} */ symbol) {
  if (symbol === COVERED) return { kind: "covered", label: "covered" };
  if (symbol === FLAG) return { kind: "covered flag", label: "flagged mine" };
  if (symbol === "S") return { kind: "open numberless", text: "·", label: "open, with no number" };
  if (symbol.length > 1) return withClue({ kind: "open" }, symbol);
  return symbol === "0" ? { kind: "open", label: "blank" } : { kind: `open n${symbol}`, text: symbol, label: symbol };
}

/** A face with the clue of any rule on it, in the place of a chance. @param {Face} face @param {string} symbol @returns {Face} */
export function withClue(face, symbol) {
  const { state, tag, clue } = partsOf(symbol);
  const text = clue.replaceAll(".", " ");
  const kind = state ? `${face.kind.replace(/ (chance|long|undecided)/g, "")} clued` : `open n${clue.match(/[0-9]+/)}`;
  const label = [[tag, text].join(" ").trim(), state && face.label].filter(Boolean).join(", ");
  return { kind: `${kind} length${Math.min(text.length, 4)}`, text, tag: tag === "blue" ? undefined : tag, label, shade: face.shade };
}

/** `chance` and `held` are the cell's entries in the overlay that is showing, if it has any.
 * @param {string} symbol @param {string} [mark] @param {Chance} [chance] @param {Held} [held] */
export function faceOf(symbol, mark, chance, held) {
  if (symbol === FLAG) return MARKED_FLAGS[mark] ?? plainFace(symbol);
  if (symbol !== COVERED) return plainFace(symbol);
  if (held && mark !== "m") {
    const safe = mark === "s";
    const label = `${safe ? "safe, and " : ""}could be ${heldText(held)}`;
    return { kind: `covered contents${safe ? " safe" : ""}`, held, label };
  }
  if (mark in MARKED) return MARKED[mark];
  if (!chance) return plainFace(symbol);
  const kind = `covered chance${chance.short.length > 2 ? " long" : ""}`;
  return { kind, text: chance.short, shade: chance.shade, label: `${chance.long} chance of a mine` };
}

/** A face with what the check of the flags adds to it. What is safe only if they are right keeps its look and its chance.
 * @param {Face} face @param {"unproved" | "wrong" | "safe_if"} [finding] @returns {Face} */
export function withFinding(face, finding) {
  if (finding === "safe_if") return { ...face, kind: `${face.kind} iffy`, label: `${face.label}; clear only if the flags are right` };
  return { wrong: MARKED_FLAGS.s, unproved: UNPROVED_FLAG }[finding] ?? face;
}

/** The face while one layout is on show. It shows where the board and the layout disagree.
 * @param {string} symbol @param {boolean} isMine */
export function faceInLayout(symbol, isMine) {
  if (symbol === FLAG) {
    return isMine
      ? { ...MARKED_FLAGS.m, label: `flagged, and ${REVEALED.label}` }
      : { ...MARKED_FLAGS.s, label: "flagged, but clear in the layout shown" };
  }
  const face = plainFace(symbol);
  if (!isMine) return face;
  if (symbol === COVERED) return REVEALED;
  return { kind: "covered revealed opened", label: `${face.label}, but ${REVEALED.label}` };
}

/** The face once a game is over. A win flags the mines that are left, and a loss shows them.
 * @param {string} symbol @param {boolean} isMine */
export function faceAtEnd(symbol, isMine, isHit = false, won = false) {
  if (isHit && !isMine) return { kind: "covered flag wrong hit", label: "the safe cell that was marked" };
  if (isHit) return { kind: "covered revealed hit", label: "the mine that was hit" };
  if (!isMine) return symbol === FLAG ? { ...MARKED_FLAGS.s, label: "a wrong flag" } : plainFace(symbol);
  return symbol === FLAG || won ? plainFace(FLAG) : { ...REVEALED, label: "a mine" };
}

export function heldText(/** @type {Held} */ held) {
  return held.map((content) => (content === "mine" ? "a mine" : content)).join(", ").replace(/, ([^,]*)$/, " or $1");
}

// Cells with a class in common share one computed style. With an inline style, each would work out its own.
const shades = new CSSStyleSheet();
document.adoptedStyleSheets = [shades];
for (let points = 0; points <= 100; points++) shades.insertRule(`.shade${points} { --shade: ${points / 100} }`);
const shadeClass = (/** @type {number} */ shade) => `shade${Math.round(100 * shade)}`;

/** @param {HTMLElement} node @param {Face} face */
export function paintFace(node, { kind, text = "", tag, shade, held }) {
  node.className = `cell ${kind} ${shade === undefined ? "" : shadeClass(shade)}`;
  if (held) fill(node, heldNodes(held));
  else if (tag) fill(node, text, element("small", {}, tag));
  else node.textContent = text;
}

/** A cell that only illustrates, as in the legend. */
export function swatch(/** @type {Face} */ face) {
  const node = element("span", { ariaHidden: "true" });
  paintFace(node, face);
  return node;
}

/** @param {Face} face @param {string} text @param {string} [ring] */
export function legendItem(face, text, ring) {
  const sample = swatch(face);
  if (ring) sample.dataset.ring = ring;
  return element("li", {}, sample, text);
}

function heldNodes(/** @type {Held} */ held) {
  const numbers = held.filter((content) => content !== "mine");
  const isRun = numbers.length > 2 && numbers.at(-1) - numbers[0] === numbers.length - 1;
  const digits = numbers.map((number) => element("b", {}, String(number)));
  const className = held.length === 1 ? "only" : numbers.length > 2 && !isRun ? "many" : "";
  return [
    numbers.length < held.length && element("i"),
    element("span", { className }, isRun ? `${numbers[0]}–${numbers.at(-1)}` : digits),
  ];
}
