// Starts the page.

import { followSpotlight } from "./board/spotlight.js";
import { byId } from "./dom.js";
import { openBoard, startEdit } from "./edit/start.js";
import { connectImport } from "./importing.js";
import { read, write } from "./keeping.js";
import { connectModes } from "./modes.js";
import { newGame } from "./play/game.js";
import { startPlay } from "./play/start.js";
import { startPractise } from "./practise/start.js";
import { holdReplay, openReview } from "./review/game.js";
import { startReview } from "./review/start.js";
import { state, watch } from "./state.js";
import { connectVariant } from "./variant.js";

const LAUNCH_KEY = "cspmine.launch";

/** @type {{given: Launch | null, formats: string[], rules: Rule[]}} */
const { given, formats, rules } = await (await fetch("api/start")).json();

connectModes();
startEdit();
startPlay();
startReview();
startPractise();
followSpotlight();
connectImport(formats);
connectVariant(rules);
watch(["offline"], () => (byId("offline").hidden = !state.offline));
for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

// The INPUT of `cspmine edit` opens once, and not again over the user's work at each reload.
if (given && given.launch !== read(LAUNCH_KEY)) {
  write(LAUNCH_KEY, given.launch);
  if (given.type === "replay") openReview(given);
  else openBoard(given);
  if (given.move) holdReplay(given.replay, given.move);
  else if (given.deal?.level) newGame({ board: { deal: given.deal } });
}
