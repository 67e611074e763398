// Starts the Practise mode.

import { followChoice, keepDrill } from "./attempt.js";
import { connectInput, showGrid } from "./grid.js";
import { showStatus } from "./status.js";

export function startPractise() {
  keepDrill();
  followChoice();
  showGrid();
  showStatus();
  connectInput();
}
