// A board that was read from a picture.

import { cellName, heightOf, placeOf, sizeOf, symbolAt, totalOf, widthOf, withSymbol } from "../board/board.js";

// Under a symbol, the picture follows its board through edits and Undo, and stays out of storage and requests.
const PICTURE = Symbol("picture");

/** `screenshot` is the server's record of the reading.
 * @param {Board} board @param {Screenshot} screenshot @param {Blob} file @returns {Board} */
export function withPicture(board, screenshot, file) {
  const doubts = screenshot.doubtful.map(([row, column]) => cellName(board, row * widthOf(board) + column));
  const picture = { ...screenshot, file, url: URL.createObjectURL(file) };
  return { ...board, doubts: doubts.length ? doubts : undefined, [PICTURE]: picture };
}

export function pictureOf(/** @type {Board} */ board) {
  const picture = board[PICTURE];
  return picture?.rows.length === heightOf(board) && picture.rows[0].length === widthOf(board) ? picture : null;
}

/** A cell's place in the picture, in pixels. @param {Picture} picture @param {number} cell */
export function boxOf(picture, cell) {
  const [[left, top, right, bottom], [row, column]] = [picture.box, placeOf(picture, cell)];
  const [width, height] = [(right - left) / widthOf(picture), (bottom - top) / heightOf(picture)];
  return { x: left + column * width, y: top + row * height, width, height };
}

/** The cell at a point of the picture, or null. @param {Picture} picture @param {number} x @param {number} y */
export function cellAt(picture, x, y) {
  const [left, top, right, bottom] = picture.box;
  const [across, down] = [(x - left) / (right - left), (y - top) / (bottom - top)];
  if (Math.min(across, down) < 0 || Math.max(across, down) >= 1) return null;
  return Math.floor(down * heightOf(picture)) * widthOf(picture) + Math.floor(across * widthOf(picture));
}

/** A new reading of a picture, with all that the user did to the old one. The two may differ in their outer cells.
 * @param {Board} fresh @param {Board} old */
export function withCorrections(fresh, old) {
  const picture = pictureOf(old);
  const doubted = new Set(picture.doubtful.map(([row, column]) => row * widthOf(old) + column));
  const typed = [null, picture.mines].includes(totalOf(old)) ? {} : { mines: old.mines, left: old.left };
  let board = { ...fresh, flags: old.flags, ...typed };
  for (let cell = 0; cell < sizeOf(old); cell++) {
    const isConfirmed = doubted.has(cell) && !old.doubts?.includes(cellName(old, cell));
    if (!isConfirmed && symbolAt(old, cell) === symbolAt(picture, cell)) continue;
    const { x, y, width, height } = boxOf(picture, cell);
    const twin = cellAt(pictureOf(fresh), x + width / 2, y + height / 2);
    if (twin !== null) board = withSymbol(board, twin, symbolAt(old, cell));
  }
  return board;
}
