// The rules of typing a position, as a pure function. A slip and then Backspace leave things as they were before it.
//
// A draft is a `board`, the `selected` cell, and `typing`, which lasts until the cursor is moved in another way:
// `next` is where the next symbol goes, which may be past the last cell; `run` counts the symbols since Enter; and
// `back` is the draft to which Backspace returns.

import { COVERED, FLAG, cycled, isClassic, placeOf, sizeOf, symbolAt, symbolsOf, widthOf, withSymbol } from "../board/board.js";
import { cellFrom } from "../board/cursor.js";

/** @type {Record<string, string>} */
const SYMBOL_OF_KEY = { "?": COVERED, ".": COVERED, h: COVERED, f: FLAG, m: FLAG, "*": FLAG, s: "S" };

const NUMBER = "(?:0|[1-9][0-9]{0,4})";
const CLUE = new RegExp(`^\\(((?:[?F]:)?(?:[A-Za-z][A-Za-z'-]*:)?(?:-?${NUMBER}(?:\\.${NUMBER}){0,11}|\\{${NUMBER}\\}|-${NUMBER}-))\\)$`);

/** In a variant, any clue in brackets counts as one key. @param {Board} board @param {string} key */
export function symbolOf(board, key) {
  const clue = isClassic(board) ? /^([0-8])$/.exec(key) : (/^([0-9])$/.exec(key) ?? CLUE.exec(key));
  return clue?.[1] ?? SYMBOL_OF_KEY[key.toLowerCase()];
}

/** The draft after a key, or null if the key is not for typing. `isStep` says that Undo should take the key back.
 * @param {Draft} draft @param {string} key @returns {Draft & {isStep?: boolean, notice?: string}} */
export function afterKey(draft, key, shiftKey = false) {
  const { board, selected, typing } = draft;
  const [next, run] = [typing?.next ?? selected, typing?.run ?? 0];
  /** @param {Board} board @param {number} next @param {number} run @param {string} [notice] */
  const onward = (board, next, run, notice) => {
    const cell = cellFrom(board, next);
    return { board, selected: cell < 0 ? symbolsOf(board).findLastIndex(Boolean) : cell, typing: { next, run, back: draft }, isStep: true, notice };
  };
  /** @param {Board} board */
  const changed = (board, cell = selected) => ({ board, selected: cell, typing: /** @type {Typing} */ (null), isStep: true });

  if (key === "," || key === "|" || (key === " " && typing)) return draft; // these only set cells apart
  if (key === " ") return changed(cycled(board, selected, shiftKey ? -1 : 1));
  if (key === "Delete") return changed(withSymbol(board, selected, COVERED));
  if (key === "Backspace") {
    if (typing) return { ...typing.back, isStep: true };
    const cell = symbolAt(board, selected) === COVERED ? symbolsOf(board).slice(0, selected).findLastIndex(Boolean) : selected;
    return cell < 0 ? draft : changed(withSymbol(board, cell, COVERED), cell);
  }
  if (key === "Enter") {
    const [row, column] = placeOf(board, next);
    // A row's last symbol has moved the cursor on already. Such an Enter shows nothing, so it is not one to take back.
    if (column === 0 && (run > 0 || next === sizeOf(board))) return { ...draft, typing: { ...typing, run: 0 } };
    if (column === 1 && run > 1 && run <= widthOf(board) + 1 && typing.back.typing?.next === next - 1) {
      const notice = `That was one key more than a row of ${widthOf(board)} holds, so the last was taken back`;
      return { ...typing.back, typing: { ...typing.back.typing, run: 0 }, isStep: true, notice };
    }
    const ranOn = `That was more than a row of ${widthOf(board)} holds, so it ran on into row ${row + 1}`;
    return onward(board, (row + 1) * widthOf(board), 0, run > column ? ranOn : undefined);
  }
  const [symbol, cell] = [symbolOf(board, key), cellFrom(board, next)];
  if (!symbol && [...key].length > 1) return null;
  const clues = isClassic(board) ? "0 to 8" : "a digit, a longer clue in brackets";
  if (!symbol) return onward(board, next, run, `“${key}” was not typed: a cell is ${clues}, F for a mine or ? for covered`);
  if (cell < 0) return onward(board, next, run, "That was past the board's last cell, so nothing was typed");
  return onward(withSymbol(board, cell, symbol), cell + 1, run + 1);
}
