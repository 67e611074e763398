// The screenshot that a board was read from, beside the board, with the doubtful cells marked.

import { Channel } from "../api.js";
import { boardOf, heightOf, placeOf, totalOf, widthOf } from "../board/board.js";
import { byId, fill, paragraph } from "../dom.js";
import { onKeys } from "../modes.js";
import { notify, sentence } from "../notices.js";
import { state, update, watch } from "../state.js";
import { replace } from "./history.js";
import { select } from "./input.js";
import { doubtfulCells, pictureOf, withPicture } from "./pictured.js";

const channel = new Channel();
const [view, image] = [byId("picture-view"), byId("picture-image")];
/** @type {Picture} */ let dismissed = null;

/** `content` is the file, or its base64. The first doubtful cell is selected, so that one key corrects it.
 * @param {Board} board @param {Screenshot} screenshot @param {Blob | string} content @param {string} text */
export function openPicture(board, screenshot, content, text) {
  const file = content instanceof Blob ? content : new Blob([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))]);
  const pictured = withPicture(board, screenshot, file);
  replace(pictured, text);
  update({ board: pictured }); // the same position may have been here already, without its picture
  selectNextDoubt();
}

export function showPicture() {
  watch(["board"], paintPanel);
  watch(["board", "selected"], paintMarks);
  view.onclick = selectClicked;
  byId("picture-next").onclick = selectNextDoubt;
  byId("picture-framing").onclick = readAgain;
  byId("picture-close").onclick = () => {
    dismissed = pictureOf(state.board);
    paintPanel();
    focusOn(state.selected);
  };
  onKeys("edit", ({ key }) => key.toLowerCase() === "n" && selectNextDoubt());
}

/** @param {Picture} picture */
const mayBeCut = ({ cut, notes }) => cut.length > 0 || notes.some((note) => note.includes("Whole board"));

function paintPanel() {
  const { board } = state;
  const picture = pictureOf(board);
  byId("picture").hidden = !picture || picture === dismissed;
  if (!picture) return;
  const [left, top, right, bottom] = picture.box;
  const rim = (right - left) / widthOf(board) / 2;
  view.setAttribute("viewBox", `${left - rim} ${top - rim} ${right - left + 2 * rim} ${bottom - top + 2 * rim}`);
  if (image.href.baseVal !== picture.url) image.href.baseVal = picture.url;
  const doubts = doubtfulCells(board).length;
  const marked = `${doubts} doubtful ${doubts === 1 ? "cell is" : "cells are"} marked. Type what the picture shows`;
  /** @param {string} note */
  const stillHolds = (note) => !note.startsWith("could not be sure") && !(note.includes("is missing") && totalOf(board));
  const texts = [doubts ? marked : "Compare the board with your picture", ...picture.notes.filter(stillHolds)];
  fill(byId("picture-notes"), texts.map((text) => paragraph(sentence(text))));
  byId("picture-next").hidden = doubts === 0;
  byId("picture-framing").textContent = mayBeCut(picture) ? "Whole board" : "Part of a board";
}

function paintMarks() {
  const { board, selected } = state;
  if (!pictureOf(board)) return;
  const [left, top, right, bottom] = pictureOf(board).box;
  const [width, height] = [(right - left) / widthOf(board), (bottom - top) / heightOf(board)];
  /** @param {number} cell @param {string} kind */
  const mark = (cell, kind) => {
    const [row, column] = placeOf(board, cell);
    const shape = document.createElementNS(view.namespaceURI, "rect");
    const attributes = { x: left + column * width, y: top + row * height, width, height, class: kind };
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
    return shape;
  };
  const doubts = doubtfulCells(board).map((cell) => mark(cell, "doubtful"));
  fill(byId("picture-marks"), selected !== null && mark(selected, "selected"), doubts);
}

function selectClicked(/** @type {MouseEvent} */ { clientX, clientY }) {
  const { board } = state;
  const [left, top, right, bottom] = pictureOf(board).box;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(view.getScreenCTM().inverse());
  const [across, down] = [(x - left) / (right - left), (y - top) / (bottom - top)];
  if (Math.min(across, down) < 0 || Math.max(across, down) >= 1) return;
  focusOn(Math.floor(down * heightOf(board)) * widthOf(board) + Math.floor(across * widthOf(board)));
}

/** Typing moves the selection on by one, so the search starts from the cell that was typed. */
function selectNextDoubt() {
  const cells = doubtfulCells(state.board);
  if (cells.length > 0) focusOn(cells.find((cell) => cell > (state.typed ?? state.selected ?? -1)) ?? cells[0]);
  return cells.length > 0;
}

function focusOn(/** @type {number} */ cell) {
  select(cell);
  document.getElementById("grid").focus({ preventScroll: true });
}

function readAgain() {
  const picture = pictureOf(state.board);
  const [cut, text] = mayBeCut(picture) ? ["none", "a whole board"] : ["all", "a part of a board"];
  channel.ask(`read?cut=${cut}`, picture.file, {
    board: ({ board, screenshot }) =>
      openPicture(boardOf({ flags: state.board.flags, ...board }), screenshot, picture.file, `Read it again, as ${text}`),
    error: (event) => notify(event.text),
  });
}
