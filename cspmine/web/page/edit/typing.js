// The rules of typing a position, as a pure function. A slip and then Backspace leave things as they were before it.
//
// A draft is a `board`, the `selected` cell, and `typing`, which lasts until the cursor is moved in another way:
// `next` is where the next symbol goes, which may be past the last cell; `run` counts the symbols since Enter; and
// `back` is the draft to which Backspace returns.

import { COVERED, FLAG, cycled, placeOf, sizeOf, symbolAt, widthOf, withSymbol } from "../board/board.js";

/** @type {Record<string, string>} */
const SYMBOL_OF_KEY = { "?": COVERED, ".": COVERED, h: COVERED, f: FLAG, m: FLAG, "*": FLAG, s: "S" };

export const symbolOf = (/** @type {string} */ key) => (/^[0-8]$/.test(key) ? key : SYMBOL_OF_KEY[key.toLowerCase()]);

/** The draft after a key, or null if the key is not for typing. `isStep` says that Undo should take the key back.
 * @param {Draft} draft @param {string} key @returns {Draft & {isStep?: boolean, notice?: string}} */
export function afterKey(draft, key, shiftKey = false) {
  const { board, selected, typing } = draft;
  const [next, run] = [typing?.next ?? selected, typing?.run ?? 0];
  /** @param {Board} board @param {number} next @param {number} run @param {string} [notice] */
  const onward = (board, next, run, notice) => {
    return { board, selected: Math.min(next, sizeOf(board) - 1), typing: { next, run, back: draft }, isStep: true, notice };
  };
  /** @param {Board} board */
  const changed = (board, cell = selected) => ({ board, selected: cell, typing: /** @type {Typing} */ (null), isStep: true });

  if (key === "," || key === "|" || (key === " " && typing)) return draft; // these only set cells apart
  if (key === " ") return changed(cycled(board, selected, shiftKey ? -1 : 1));
  if (key === "Delete") return changed(withSymbol(board, selected, COVERED));
  if (key === "Backspace") {
    if (typing) return { ...typing.back, isStep: true };
    const cell = symbolAt(board, selected) === COVERED ? selected - 1 : selected;
    return cell < 0 ? draft : changed(withSymbol(board, cell, COVERED), cell);
  }
  if (key === "Enter") {
    const [row, column] = placeOf(board, next);
    // A row's last symbol has moved the cursor on already. Such an Enter shows nothing, so it is not one to take back.
    if (column === 0 && (run > 0 || next === sizeOf(board))) return { ...draft, typing: { ...typing, run: 0 } };
    const ranOn = `That was more than a row of ${widthOf(board)} holds, so it ran on into row ${row + 1}`;
    return onward(board, (row + 1) * widthOf(board), 0, run > column ? ranOn : undefined);
  }
  if ([...key].length > 1) return null;
  if (!symbolOf(key)) return onward(board, next, run, `“${key}” was not typed: a cell is 0 to 8, F for a mine or ? for covered`);
  if (next === sizeOf(board)) return onward(board, next, run, "That was past the board's last cell, so nothing was typed");
  return onward(withSymbol(board, next, symbolOf(key)), next + 1, run + 1);
}
