// A board that was read from a picture.

import { heightOf, widthOf } from "../board/board.js";

// Under a symbol, the picture follows its board through edits and Undo, and stays out of storage and requests.
const PICTURE = Symbol("picture");

/** `screenshot` is the server's record of the reading.
 * @param {Board} board @param {Screenshot} screenshot @param {Blob} file */
export function withPicture(board, screenshot, file) {
  const doubtful = screenshot.doubtful.map(([row, column]) => row * widthOf(board) + column);
  return { ...board, [PICTURE]: { ...screenshot, doubtful, file, url: URL.createObjectURL(file) } };
}

export function pictureOf(/** @type {Board} */ board) {
  const picture = board[PICTURE];
  return picture?.rows.length === heightOf(board) && picture.rows[0].length === widthOf(board) ? picture : null;
}

/** The doubtful cells that the user has not changed yet. */
export function doubtfulCells(/** @type {Board} */ board) {
  const picture = pictureOf(board);
  const [read, now] = [picture?.rows.join(""), board.rows.join("")];
  return picture?.doubtful.filter((cell) => read[cell] === now[cell]) ?? [];
}
