// Starts the Edit mode. Watchers run in this order, so what changes the state comes before what draws it.

import { boardOf } from "../board/board.js";
import { showAdvice } from "./advice.js";
import { followBoard } from "./analysis.js";
import { showConflicts } from "./conflicts.js";
import { connectControls } from "./controls.js";
import { connectDealing } from "./dealing.js";
import { connectExport } from "./exporting.js";
import { showGrid } from "./grid.js";
import { edit } from "./history.js";
import { connectImport, offerFormats } from "./importing.js";
import { connectInput } from "./input.js";
import { showLegend } from "./legend.js";
import { showMoves } from "./moves.js";
import { connectPrinting } from "./printing.js";
import { showSelection } from "./selection.js";
import { showStatus } from "./status.js";
import { isNewLaunch, keepBoard } from "./storage.js";

export function startEdit({ given, formats }) {
  keepBoard();
  if (given && isNewLaunch(given.launch)) edit(boardOf(given.board)); // an edit, so Undo brings back the stored board
  followBoard();

  showGrid();
  showStatus();
  showLegend();
  showConflicts();
  showAdvice();
  showSelection();
  showMoves();

  connectControls();
  connectInput();
  connectImport();
  offerFormats(formats);
  connectExport();
  connectDealing();
  connectPrinting();
}
