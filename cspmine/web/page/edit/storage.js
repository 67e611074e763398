// Keeping the board in the browser. Every later release must read version 1; docs/page.md describes it.

import { isSameBoard, isSound, storedBoard } from "../board/board.js";
import { followOtherTabs, read, write } from "../keeping.js";
import { notify } from "../notices.js";
import { state, update, watch } from "../state.js";
import { edit } from "./history.js";
import { keepRecent } from "./recent.js";

const KEY = "cspmine.editor";
const VERSION = 1;

/** @type {Board} */ let shared; // the board that this tab last read from the storage or wrote to it

export function keepBoard() {
  const { problem, ...kept } = stored();
  if (problem) notify(`${problem}, so this is a new one. Your first edit replaces it`);
  update(kept);
  shared = state.board;
  // Only an edit replaces the stored board, which may be a newer release's.
  let { overlay } = state;
  watch(["board", "overlay"], () => {
    if (state.board !== shared) storeEdit();
    else if (state.overlay !== overlay) storeOverlay();
    overlay = state.overlay;
  });
  followOtherTabs(KEY, catchUp);
}

export const forgetBoard = () => write(KEY, null);

/** The stored board, if another tab has changed it. */
function laterWork() {
  const { board } = stored();
  return board && !isSameBoard(board, shared) ? board : null;
}

function catchUp() {
  const board = laterWork();
  if (!board) return;
  if (!isSameBoard(board, state.board)) shared = board;
  edit(board);
  if (state.mode === "edit") notify("The board was changed in another tab, and this one follows it");
}

function storeEdit() {
  const missed = laterWork();
  if (missed) {
    keepRecent(missed);
    notify("Another tab had changed the board. Its work is under Recent");
  }
  shared = state.board;
  store(shared);
}

function store(/** @type {Board} */ board) {
  write(KEY, JSON.stringify({ version: VERSION, board, overlay: state.overlay }));
}

function storeOverlay() {
  const { problem, board = state.board } = stored();
  if (!problem) store(board);
}

/** What is kept, or the problem with it, or neither. @returns {{board?: Board, overlay?: string, problem?: string}} */
function stored() {
  const text = read(KEY);
  if (text === null) return {};
  try {
    const { version, board, overlay } = JSON.parse(text);
    if (version > VERSION) return { problem: "The stored board needs a newer cspmine" };
    if (version === VERSION && isSound(board)) {
      return { board: storedBoard(board), overlay: overlay === "contents" ? overlay : "chances" };
    }
  } catch {
    // Reported below.
  }
  return { problem: "The stored board is damaged" };
}
