// The screenshot that a board was read from, beside the board, with the doubtful cells marked.

import { Channel } from "../api.js";
import { boardOf, doubtfulCells, symbolAt, totalOf, withCut, withSymbol } from "../board/board.js";
import { byId, fill, paragraph } from "../dom.js";
import { onKeys } from "../modes.js";
import { notify, sentence } from "../notices.js";
import { state, update, watch } from "../state.js";
import { edit, editCell, replace } from "./history.js";
import { select } from "./input.js";
import { boxOf, cellAt, pictureOf, withCorrections, withPicture } from "./pictured.js";

const CLOSE_UP = [9, 4]; // the cells across and down that show around the selected one, where the picture is small
const SMALLEST_CELL = 20; // pixels

const channel = new Channel();
const [view, image] = [byId("picture-view"), byId("picture-image")];
/** @type {Picture} */ let dismissed = null;

const isNarrow = () => getComputedStyle(byId("picture")).display === "contents";

/** `content` is the file, or its base64. The first doubtful cell is selected, so that one key corrects it.
 * @param {Board} board @param {Screenshot} screenshot @param {Blob | string} content @param {string} text */
export function openPicture(board, screenshot, content, text) {
  const file = content instanceof Blob ? content : new Blob([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))]);
  const pictured = withPicture(board, screenshot, file);
  replace(pictured, text);
  update({ board: pictured }); // the same position may have been here already, without its picture
  selectNextDoubt() || view.scrollIntoView({ block: isNarrow() ? "start" : "nearest" });
}

export function showPicture() {
  watch(["board"], paintPanel);
  watch(["board", "selected", "advice"], paintMarks);
  view.onclick = selectClicked;
  byId("picture-next").onclick = selectNextDoubt;
  byId("picture-confirm").onclick = confirmSelected;
  byId("picture-framing").onclick = () => readAgain(mayBeCut(state.board));
  byId("picture-close").onclick = () => {
    dismissed = pictureOf(state.board);
    paintPanel();
    focusOn(state.selected);
  };
  onKeys("edit", ({ key }) => key.toLowerCase() === "n" && selectNextDoubt());
  onKeys("edit", ({ key }) => key.toLowerCase() === "y" && confirmSelected());
}

export const takeAsWhole = () => (pictureOf(state.board) ? readAgain(true) : edit(withCut(state.board, [])));

/** @param {Board} board */
const mayBeCut = (board) => Boolean(board.cut) || pictureOf(board).notes.some((note) => note.includes("Whole board"));

/** The doubts outlive a reload, though the picture does not. */
function paintPanel() {
  const { board } = state;
  const [picture, doubts] = [pictureOf(board), doubtfulCells(board).length];
  byId("picture").hidden = picture ? picture === dismissed : doubts === 0;
  for (const node of [view, byId("picture-framing"), byId("picture-close")]) node.toggleAttribute("hidden", !picture);
  byId("doubts").hidden = doubts === 0;
  const marked = `${doubts} doubtful ${doubts === 1 ? "cell is" : "cells are"} marked. Type what the picture shows`;
  /** @param {string} note */
  const stillHolds = (note) =>
    !note.startsWith("could not be sure") &&
    !(note.includes("is missing") && totalOf(board)) &&
    !(note.includes("is cut at") && String(board.cut) !== String(picture.cut));
  const texts = [doubts ? marked : "Compare the board with your picture", ...(picture?.notes.filter(stillHolds) ?? [])];
  fill(byId("picture-notes"), texts.map((text) => paragraph(sentence(text))));
  if (!picture) return;
  if (image.href.baseVal !== picture.url) image.href.baseVal = picture.url;
  byId("picture-framing").textContent = mayBeCut(board) ? "Whole board" : "Part of a board";
}

function paintMarks() {
  const { board } = state;
  const [picture, doubts] = [pictureOf(board), doubtfulCells(board)];
  byId("picture-confirm").disabled = !doubts.includes(state.selected);
  if (!picture) return;
  const selected = state.selected ?? state.advice?.moves[0]?.cell ?? null; // the move is to be made in the game pictured
  /** @param {number} cell @param {string} kind */
  const mark = (cell, kind) => {
    const shape = document.createElementNS(view.namespaceURI, "rect");
    for (const [name, value] of Object.entries({ ...boxOf(picture, cell), class: kind })) shape.setAttribute(name, String(value));
    return shape;
  };
  fill(byId("picture-marks"), selected !== null && mark(selected, "selected"), doubts.map((cell) => mark(cell, "doubtful")));
  frame(picture, selected);
}

/** Shows the whole board, or the cells around the selected one if the whole is too small to read.
 * @param {Picture} picture @param {number} selected */
function frame(picture, selected) {
  const [left, top, right, bottom] = picture.box;
  const { x, y, width, height } = boxOf(picture, selected ?? 0);
  view.setAttribute("viewBox", [left - width / 2, top - height / 2, right - left + width, bottom - top + height].join(" "));
  if (selected === null || !isNarrow() || view.getScreenCTM().a * width >= SMALLEST_CELL) return;
  const [across, down] = [CLOSE_UP[0] * width, CLOSE_UP[1] * height];
  view.setAttribute("viewBox", [x + (width - across) / 2, y + (height - down) / 2, across, down].join(" "));
}

function selectClicked(/** @type {MouseEvent} */ { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(view.getScreenCTM().inverse());
  const cell = cellAt(pictureOf(state.board), x, y);
  if (cell !== null) focusOn(cell);
}

/** Typing moves the selection on by one, perhaps onto a doubtful cell, which is then the next. */
function selectNextDoubt() {
  const [cells, from] = [doubtfulCells(state.board), state.typing?.next ?? (state.selected ?? -1) + 1];
  if (cells.length > 0) focusOn(cells.find((cell) => cell >= from) ?? cells[0]);
  return cells.length > 0;
}

function confirmSelected() {
  const { board, selected } = state;
  if (!doubtfulCells(board).includes(selected)) return false;
  editCell(withSymbol(board, selected, symbolAt(board, selected)), selected);
  selectNextDoubt() || focusOn(selected);
  return true;
}

function focusOn(/** @type {number} */ cell) {
  select(cell);
  document.getElementById("grid").focus({ preventScroll: true });
}

function readAgain(/** @type {boolean} */ isWhole) {
  const picture = pictureOf(state.board);
  channel.ask(`read?cut=${isWhole ? "none" : "all"}`, picture.file, {
    board: ({ board, screenshot }) => {
      if (pictureOf(state.board) !== picture) return;
      const corrected = withCorrections(withPicture(boardOf(board), screenshot, picture.file), state.board);
      edit(corrected, { board: corrected });
      notify(`Read it again, as ${isWhole ? "a whole board" : "a part of a board"}. Your changes are kept`);
    },
    error: (event) => notify(event.text),
  });
}
