// Keeping the board in the browser. Every later release must read version 1; docs/editor.md describes it.

import { MAX_SIDE, boardOf } from "../board/board.js";
import { notify } from "../notices.js";
import { state, update, watch } from "../state.js";

const BOARD_KEY = "cspmine.editor";
const LAUNCH_KEY = "cspmine.launch";
const VERSION = 1;

export function keepBoard() {
  const { problem, ...kept } = stored();
  if (problem) notify(`${problem}, so this is a new one. Your first edit replaces it`);
  update(kept);
  // Only an edit replaces the stored board, which may be another tab's later work or a newer release's.
  let last = { ...state };
  watch(["board", "overlay"], () => {
    if (state.board !== last.board) store(state.board);
    else if (state.overlay !== last.overlay) storeOverlay();
    last = { ...state };
  });
}

export const forgetBoard = () => write(BOARD_KEY, null);

/** Whether this browser meets this run of `cspmine edit INPUT` for the first time. */
export function isNewLaunch(launch) {
  const isNew = read(LAUNCH_KEY) !== launch;
  write(LAUNCH_KEY, launch);
  return isNew;
}

function store(board) {
  write(BOARD_KEY, JSON.stringify({ version: VERSION, board, overlay: state.overlay }));
}

function storeOverlay() {
  const { problem, board = state.board } = stored();
  if (!problem) store(board);
}

/** The `board` and `overlay` that are kept, or the `problem` with them, or neither. */
function stored() {
  const text = read(BOARD_KEY);
  if (text === null) return {};
  try {
    const { version, board, overlay } = JSON.parse(text);
    if (version > VERSION) return { problem: "The stored board needs a newer cspmine" };
    if (version === VERSION && isSound(boardOf(board))) {
      return { board: boardOf(board), overlay: overlay === "contents" ? overlay : "chances" };
    }
  } catch {
    // Reported below.
  }
  return { problem: "The stored board is damaged" };
}

function isSound({ rows, mines, left, torus, flags, deal }) {
  const row = new RegExp(`^[0-8?FS]{${rows[0].length}}$`);
  return (
    [rows.length, rows[0].length].every((side) => side >= 1 && side <= MAX_SIDE) &&
    rows.every((line) => typeof line === "string" && row.test(line)) &&
    [mines, left].every((count) => count === null || Number.isInteger(count)) &&
    typeof torus === "boolean" &&
    ["trust", "ignore"].includes(flags) &&
    (deal === null || (Array.isArray(deal.layout) && typeof deal.order.seed === "string"))
  );
}

function read(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null; // storage is turned off
  }
}

let warned = false;

function write(key, text) {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch {
    if (!warned) notify("This browser will not keep the board for next time. Export it to save it");
    warned = true;
  }
}
