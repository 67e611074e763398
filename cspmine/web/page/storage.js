// Keeping the board in the browser. Every later release must read version 1; docs/editor.md describes it.

import { MAX_SIDE, boardOf } from "./board.js";
import { notify } from "./notices.js";
import { state, update, watch } from "./state.js";

const BOARD_KEY = "cspmine.editor";
const LAUNCH_KEY = "cspmine.launch";
const VERSION = 1;

export function keepBoard() {
  restore();
  // Only a change is stored, so that merely opening the page never overwrites what it could not read.
  let opened = false;
  watch(["board", "overlay"], () => {
    if (opened) write(BOARD_KEY, JSON.stringify({ version: VERSION, board: state.board, overlay: state.overlay }));
    opened = true;
  });
}

export const forgetBoard = () => write(BOARD_KEY, null);

/** Whether this browser meets this run of `cspmine edit INPUT` for the first time. */
export function isNewLaunch(launch) {
  const isNew = read(LAUNCH_KEY) !== launch;
  write(LAUNCH_KEY, launch);
  return isNew;
}

function restore() {
  const text = read(BOARD_KEY);
  if (text === null) return;
  let problem = "The stored board is damaged";
  try {
    const { version, board, overlay } = JSON.parse(text);
    if (version > VERSION) problem = "The stored board needs a newer cspmine";
    if (version === VERSION && isSound(boardOf(board))) {
      return update({ board: boardOf(board), overlay: overlay === "contents" ? overlay : "chances" });
    }
  } catch {
    // Reported below.
  }
  notify(`${problem}, so this is a new one. Your first edit replaces it`);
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
