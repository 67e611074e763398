// Starts the Play mode.

import { keepGame } from "./game.js";
import { showGrid } from "./grid.js";
import { followGame } from "./help.js";
import { connectInput } from "./input.js";
import { connectOrder } from "./order.js";
import { showStatus } from "./status.js";

export function startPlay() {
  keepGame();
  followGame();
  showGrid();
  showStatus();
  connectOrder();
  connectInput();
}
