// Starts the Review mode.

import { onImport } from "../importing.js";
import { showCards } from "./cards.js";
import { followReplay, openReview } from "./game.js";
import { showGrid } from "./grid.js";
import { connectTimeline } from "./timeline.js";

export function startReview() {
  followReplay();
  showCards();
  showGrid();
  connectTimeline();
  onImport({ replay: openReview });
}
