// The line above a game, its counter and its timer, and what follows its end.

import { cellName, flagCount, marksMines } from "../board/board.js";
import { byId } from "../dom.js";
import { holdReplay, openReview } from "../review/game.js";
import { state, update, watch } from "../state.js";
import { clockText, elapsed } from "./clock.js";
import { gesture, isInPlay } from "./game.js";
import { view } from "./grid.js";
import { DEGREES, askForHelp, shownHelp } from "./help.js";
import { startChosen } from "./order.js";

const TICK_MS = 200;
const RESULT_MS = 1500; // long enough to see how the game ended
const HELP_BUTTONS = ["Hint", "Where?", "Why?", "Hide"];

export function showStatus() {
  // Afterwards the space bar must open a cell, and not press the button again.
  /** @param {keyof ElementOfId} id @param {() => void} action */
  const onPress = (id, action) => (byId(id).onclick = () => (action(), view.focus()));
  onPress("play-undo", () => gesture("undo"));
  onPress("play-again", () => startChosen());
  byId("play-next").onclick = () => (state.game.result ? review() : askForHelp());
  watch(["game", "help", "degree", "playing"], () => state.game && showLine());
  watch(["game"], () => state.game && showMeters());
  setInterval(showTime, TICK_MS);
  watch(["ended"], () => state.ended && holdReplay(state.ended.record));
  let timer = 0;
  watch(["ended", "game", "mode", "playing"], () => {
    clearTimeout(timer);
    if (state.mode !== "play") update({ ended: null });
    const isFresh = state.ended !== null && state.ended === state.game && !state.playing;
    if (isFresh && byId("play-reviews").checked) timer = setTimeout(review, RESULT_MS);
  });
}

const review = () => openReview({ replay: state.game.record });

function showLine() {
  const { game, degree } = state;
  const { kind, headline, detail } = line();
  byId("play-status").dataset.kind = kind;
  byId("play-headline").textContent = headline;
  byId("play-detail").textContent = detail;
  Object.assign(byId("play-next"), {
    textContent: game.result ? "Review" : HELP_BUTTONS[degree],
    className: game.result ? "primary" : "",
    disabled: !game.result && !isInPlay(game),
  });
}

function line() {
  const { game, help, degree, playing } = state;
  if (game.result === "won") {
    return { kind: "safe", headline: "You won!", detail: `The board is clear, in ${game.seconds.toFixed(2)} seconds.` };
  }
  if (game.result === "lost") {
    const found = game.layout.includes(game.hit[0]) ? "a" : "no";
    const detail = `There was ${found} mine at ${cellName(game, game.hit[0])}. The review says ${game.mode === "classic" ? "if it was bad luck" : "what was safe"}.`;
    return { kind: "mines", headline: "You lost.", detail };
  }
  if (playing?.stage) return { kind: "undecided", headline: "Dealing the board…", detail: `${playing.stage}…` };
  if (Math.min(degree, DEGREES) > help.length) return { kind: "undecided", headline: "Thinking…", detail: "" };
  if (degree > 0) return shownHelp();
  if (marksMines(game)) return { kind: "playing", headline: "Settle every cell.", detail: "A flag marks a mine, and a wrong one loses." };
  if (isInPlay(game)) return { kind: "playing", headline: "Clear the board.", detail: "Help stays hidden until you ask." };
  const detail = game.record.layout ? "This board is dealt already." : "The first click is always safe.";
  return { kind: "playing", headline: "Open any cell to begin.", detail };
}

function showMeters() {
  const { game } = state;
  const left = game.result === "won" ? 0 : game.mines - flagCount(game);
  Object.assign(byId("play-counter"), { textContent: left, ariaLabel: `Mines left: ${left}` });
  byId("play-undo").disabled = !game.can_undo;
  showTime();
}

function showTime() {
  const text = clockText(elapsed());
  if (byId("play-timer").textContent !== text) byId("play-timer").textContent = text;
}
