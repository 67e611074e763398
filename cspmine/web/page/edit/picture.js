// The screenshot that a board was read from, beside the board, with the doubtful cells marked on both.

import { Channel } from "../api.js";
import { boardOf, heightOf, placeOf, widthOf } from "../board/board.js";
import { byId, fill, paragraph } from "../dom.js";
import { onKeys } from "../modes.js";
import { notify, sentence } from "../notices.js";
import { state, update, watch } from "../state.js";
import { edit } from "./history.js";

const channel = new Channel();
const view = byId("picture-view");

// A board names its picture by the picture's address, so that the two stay together through edits and Undo.
const pictures = new Map();

/** Opens a board with the picture that it was read from. The first doubtful cell is selected, for a key to set. */
export function openPicture(board, screenshot, file = fileOf(screenshot.content)) {
  const picture = URL.createObjectURL(file);
  const doubtful = screenshot.doubtful.map(([row, column]) => row * widthOf(board) + column);
  pictures.set(picture, { ...screenshot, doubtful, file });
  edit({ ...boardOf(board), picture }, { selected: doubtful[0] ?? null, hiddenPicture: null });
  byId("grid").focus({ preventScroll: true });
}

const fileOf = (base64) => new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);

function pictureOf(board) {
  const picture = pictures.get(board.picture);
  return picture?.rows.length === heightOf(board) && picture.rows[0].length === widthOf(board) ? picture : null;
}

/** The doubtful cells that the user has not changed yet. */
export function doubtfulCells() {
  const picture = pictureOf(state.board);
  const [read, now] = [picture?.rows.join(""), state.board.rows.join("")];
  return picture?.doubtful.filter((cell) => read[cell] === now[cell]) ?? [];
}

export function showPicture() {
  watch(["board", "hiddenPicture"], paintPanel);
  watch(["board", "selected"], paintMarks);
  view.onclick = selectClicked;
  byId("picture-next").onclick = selectNextDoubt;
  byId("picture-framing").onclick = readAgain;
  byId("picture-close").onclick = () => update({ hiddenPicture: state.board.picture });
  onKeys("edit", ({ key }) => key.toLowerCase() === "n" && selectNextDoubt());
}

const seemsCut = ({ cut, notes }) => cut.length > 0 || notes.some((note) => note.includes("Whole board"));

function paintPanel() {
  const picture = pictureOf(state.board);
  byId("picture").hidden = !picture || state.hiddenPicture === state.board.picture;
  if (!picture) return;
  const [left, top, right, bottom] = picture.box;
  const margin = (right - left) / widthOf(state.board) / 2;
  view.setAttribute("viewBox", [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin].join(" "));
  if (byId("picture-image").href.baseVal !== state.board.picture) byId("picture-image").href.baseVal = state.board.picture;
  const doubts = doubtfulCells().length;
  const count = doubts === 1 ? "1 doubtful cell is" : `${doubts} doubtful cells are`;
  const advice = doubts ? `${count} marked. Type what the picture shows; N selects the next.` : "Compare the board with your picture.";
  const isOutdated = (note) => note.startsWith("could not be sure") || (note.includes("is missing") && hasTotal());
  const notes = picture.notes.filter((note) => !isOutdated(note)).map(sentence);
  fill(byId("picture-notes"), [advice, ...notes].map((text) => paragraph(text)));
  byId("picture-next").hidden = !doubts;
  byId("picture-framing").textContent = seemsCut(picture) ? "Whole board" : "Part of a board";
}

const hasTotal = () => state.board.mines !== null || state.board.left !== null;

function paintMarks() {
  const { board, selected } = state;
  if (!pictureOf(board)) return;
  const [left, top, right, bottom] = pictureOf(board).box;
  const [width, height] = [(right - left) / widthOf(board), (bottom - top) / heightOf(board)];
  const mark = (cell, kind) => {
    const [row, column] = placeOf(board, cell);
    const shape = document.createElementNS(view.namespaceURI, "rect");
    const attributes = { x: left + column * width, y: top + row * height, width, height, class: kind };
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    return shape;
  };
  fill(byId("picture-marks"), doubtfulCells().map((cell) => mark(cell, "doubtful")), selected !== null && mark(selected, "selected"));
}

function selectClicked({ clientX, clientY }) {
  const { board } = state;
  const [left, top, right, bottom] = pictureOf(board).box;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(view.getScreenCTM().inverse());
  const [across, down] = [(x - left) / (right - left), (y - top) / (bottom - top)];
  if (Math.min(across, down) < 0 || Math.max(across, down) >= 1) return;
  select(Math.floor(down * heightOf(board)) * widthOf(board) + Math.floor(across * widthOf(board)));
}

function selectNextDoubt() {
  const cells = doubtfulCells();
  if (cells.length > 0) select(cells.find((cell) => cell > (state.selected ?? -1)) ?? cells[0]);
  return cells.length > 0;
}

function select(selected) {
  update({ selected });
  byId("grid").focus({ preventScroll: true });
}

function readAgain() {
  const picture = pictureOf(state.board);
  channel.ask(`read?cut=${seemsCut(picture) ? "none" : "all"}`, picture.file, {
    board: ({ board, screenshot }) => openPicture({ ...board, flags: state.board.flags }, screenshot, picture.file),
    error: ({ text }) => notify(text),
  });
}
