// The card about the selected cell: a keypad to set it, its chance, and why.

import { CYCLE, FLAG, cellName, isClassic, isUnopened, symbolAt, withSymbol } from "../board/board.js";
import { button, byId, fill, paragraph, element, showWhenReady } from "../dom.js";
import { heldText, plainFace, swatch } from "../board/faces.js";
import { editCell } from "./history.js";
import { select } from "./input.js";
import { spotlightButton, stepList } from "../board/spotlight.js";
import { state, watch } from "../state.js";

const INVITATION =
  "Click a cell to see its chance and the reason, or to set it. " +
  "To enter a position, type it row by row, or paste or drop a grid or a screenshot anywhere.";
/** @type {Record<string, string>} */
const FORCED = { s: "Safe in every layout.", m: "A mine in every layout.", u: "Not decided yet." };

export function showSelection() {
  fill(byId("keypad"), CYCLE.map(key));
  byId("no-number").onclick = () => editCell(withSymbol(state.board, state.selected, "S"), state.selected);
  byId("deselect").onclick = () => select(null);
  watch(["board", "selected"], showTitle);
  watch(["board", "selected", "answer", "contents", "settling"], () => {
    showWhenReady(byId("facts"), !state.settling || state.selected === null, facts);
  });
  watch(["board", "selected", "answer", "explanation", "settling"], () => {
    const { answer, explanation, settling } = state;
    const expected = isUnopened(selectedSymbol()) && (settling || answer?.marks);
    showWhenReady(byId("explanation"), explanation || !expected, () => (explanation ? reasons(explanation) : []));
  });
}

const selectedSymbol = () => (state.selected === null ? null : symbolAt(state.board, state.selected));

function key(/** @type {string} */ symbol) {
  const face = plainFace(symbol);
  const node = button(swatch(face), () => editCell(withSymbol(state.board, state.selected, symbol), state.selected));
  return Object.assign(node, { value: symbol, ariaLabel: face.label, title: face.label });
}

function showTitle() {
  const { board, selected } = state;
  byId("selection-title").textContent = selected === null ? "No cell selected" : `Cell ${cellName(board, selected)}`;
  byId("keypad").hidden = selected === null;
  byId("clue-form").hidden = selected === null || isClassic(board);
  for (const node of byId("keypad").querySelectorAll("button")) node.ariaPressed = String(node.value === selectedSymbol());
}

function facts() {
  const { selected, answer, contents } = state;
  if (selected === null) return [paragraph(INVITATION, "muted")];
  if (!answer?.marks) return [];
  const chance = answer.chances?.table[answer.chances.cells[selected]];
  const forced = FORCED[answer.marks[selected]];
  const held = answer.marks[selected] !== "m" && contents?.[selected];
  return [
    forced && paragraph(forced, "lead"),
    chance && [paragraph(`${chance.long} chance of a mine`, "lead"), paragraph(chance.precise)],
    answer.flags?.safe_if.includes(selected) && paragraph("It is safe only if your flags are right, which nothing proves."),
    held && paragraph(`It could be ${heldText(held)}.`),
  ];
}

function reasons(/** @type {Explanation} */ { steps, layouts, limit }) {
  const flagged = selectedSymbol()?.[0] === FLAG;
  const opening = flagged ? "Nothing proves this flag" : "It is not forced";
  /** @param {string} label @param {number[]} layout */
  const shown = (label, layout) => spotlightButton(label, { layout }, state.selected);
  return [
    flagged && steps.length > 0 && paragraph("With this flag lifted:", "muted"),
    stepList(steps),
    layouts && [
      paragraph(`${opening}: both of these layouts fit.`, "muted"),
      element("div", { className: "row" }, shown("With a mine here", layouts[0]), shown("Without", layouts[1])),
    ],
    limit && paragraph(limit, "muted"),
  ];
}
