// What the review says in words: of the game, and of the move that is showing.

import { Channel } from "../api.js";
import { stepList } from "../board/spotlight.js";
import { byId, download, fill, paragraph } from "../dom.js";
import { openBoard } from "../edit/start.js";
import { showMode } from "../modes.js";
import { notify } from "../notices.js";
import { newGame, orderOf } from "../play/game.js";
import { startChosen } from "../play/order.js";
import { state, update, watch } from "../state.js";
import { lastStop, shownBoard } from "./game.js";
import { toneOf } from "./timeline.js";

/** @type {Record<string, string>} */
const ENDINGS = { won: "The board was cleared.", lost: "The game was lost.", unfinished: "The game was not finished." };

const channel = new Channel();

export function showCards() {
  byId("review-play").onclick = () => newGame({ replay: state.replay, move: state.move });
  byId("review-edit").onclick = () => openBoard({ board: shownBoard() });
  byId("review-save").onclick = () => download("game.json", `${JSON.stringify({ schema: 1, ...state.replay })}\n`);
  byId("review-share").onclick = share;
  byId("review-again").onclick = () => startChosen(orderOf({ ...state.course, mode: "classic" }));
  watch(["replay", "course"], () => {
    byId("review-empty").hidden = Boolean(state.replay);
    byId("review-game").hidden = byId("review-actions").hidden = !state.replay;
    for (const id of /** @type {const} */ (["review-tools", "review-scroller", "review-legend", "review-move"])) {
      byId(id).hidden = !state.course;
    }
  });
  watch(["verdicts", "judging"], showGame);
  watch(["course", "verdicts", "move"], () => state.course && showMove());
  watch(["proof"], () => fill(byId("review-proof"), stepList(state.proof)));
}

function share() {
  channel.ask("share", { replay: state.replay }, {
    text: ({ name, text }) => download(name, text),
    error: ({ text }) => notify(text),
  });
}

function showGame() {
  const { verdicts, judging, course } = state;
  const [kind, headline, detail] = verdicts
    ? [kindOf(verdicts, course.result), ...halves(verdicts.headline)]
    : judging?.failure
      ? ["error", "This game was not reviewed.", judging.failure]
      : ["undecided", "Reviewing the game…", judging ? `${judging.stage}…` : ""];
  byId("review-status").dataset.kind = kind;
  byId("review-headline").textContent = headline;
  byId("review-detail").textContent = detail;
  byId("review-summary").hidden = !verdicts;
  const { summary = [], notes = [] } = verdicts ?? {};
  fill(byId("review-lines"), summary.map((line) => paragraph(line)), notes.map((note) => paragraph(note, "muted")));
}

/** @param {Verdicts} verdicts @param {string} result */
const kindOf = ({ cause }, result) => (result === "won" && !state.replay.undone_fatal ? "safe" : cause === "mistake" ? "mines" : "guess");

/** The outcome is set larger than the particulars that follow its colon. */
function halves(/** @type {string} */ headline) {
  const [outcome, ...rest] = headline.split(": ");
  return rest.length ? [`${outcome}:`, rest.join(": ")] : [outcome, ""];
}

function showMove() {
  const { course, verdicts, move } = state;
  const [isEnd, judged] = [move === lastStop(), verdicts?.moves[move - 1]];
  byId("review-move-title").textContent = isEnd ? "The end" : `Move ${move} of ${lastStop() - 1}`;
  Object.assign(byId("review-verdict"), { textContent: judged?.label ?? "", className: `verdict ${judged ? toneOf(judged) : ""}` });
  byId("review-text").textContent = isEnd ? ENDINGS[course.result] : (judged?.text ?? "");
  byId("review-play").disabled = isEnd && course.result !== "unfinished";
  const drill = judged?.mistake && judged.pattern;
  const practise = () => {
    update({ drill });
    showMode("practise");
  };
  Object.assign(byId("review-drill"), { hidden: !drill, textContent: `Practise this pattern: ${drill}`, onclick: practise });
}
