// Starts the Practise mode.

import { followChoice } from "./attempt.js";
import { connectInput, showGrid } from "./grid.js";
import { showStatus } from "./status.js";

export function startPractise() {
  followChoice();
  showGrid();
  showStatus();
  connectInput();
}
