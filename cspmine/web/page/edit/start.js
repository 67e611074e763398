// Starts the Edit mode. Watchers run in this order, so what changes the state comes before what draws it.

import { boardOf, heightOf, isSound, totalOf, widthOf } from "../board/board.js";
import { onImport } from "../importing.js";
import { showMode } from "../modes.js";
import { notify } from "../notices.js";
import { newGame } from "../play/game.js";
import { state } from "../state.js";
import { variantName } from "../variant.js";
import { showAdvice } from "./advice.js";
import { followBoard } from "./analysis.js";
import { showConflicts } from "./conflicts.js";
import { connectControls } from "./controls.js";
import { connectDealing } from "./dealing.js";
import { followDock } from "./dock.js";
import { connectExport } from "./exporting.js";
import { showFlags } from "./flags.js";
import { showGrid } from "./grid.js";
import { recallHistory, replace } from "./history.js";
import { connectInput } from "./input.js";
import { showLegend } from "./legend.js";
import { showMoves } from "./moves.js";
import { openPicture, showPicture } from "./picture.js";
import { connectPrinting } from "./printing.js";
import { connectRecalling } from "./recalling.js";
import { showSelection } from "./selection.js";
import { showStatus } from "./status.js";
import { keepBoard } from "./storage.js";

export function startEdit() {
  keepBoard();
  recallHistory();
  followBoard();

  showGrid();
  showStatus();
  showLegend();
  showConflicts();
  showAdvice();
  showFlags();
  showSelection();
  showMoves();
  showPicture();
  followDock();

  connectControls();
  connectInput();
  connectRecalling();
  connectExport();
  connectDealing();
  connectPrinting();
  onImport({ board: (opening) => (opening.deal?.level && state.mode !== "edit" ? playLevel(opening) : openBoard(opening)) });
}

/** The Edit mode would give a level's moves away. */
function playLevel(/** @type {Opening} */ { deal, notes = [] }) {
  newGame({ board: { deal } });
  if (notes.length) notify(...notes);
}

export function openBoard(/** @type {Opening} */ { board, deal, notes = [], screenshot, file, picture }) {
  const opened = boardOf({ deal, ...board });
  if (!isSound(opened)) return notify("What this file says under “editor” is damaged, so it was not opened");
  const total = totalOf(opened) === null ? "no mine total" : `a mine total of ${totalOf(opened)}`;
  const game = variantName(opened) || (variantName(state.board) && "the classic game");
  showMode("edit");
  const text = `Read a position of ${widthOf(opened)}x${heightOf(opened)} with ${total}${game && `, as ${game}`}`;
  if (screenshot) openPicture(opened, screenshot, file ?? picture, text);
  else replace(opened, text, ...notes);
}
