// The status line, and the card that follows long work.

import { advise, cancel, keepCounting, resume } from "./analysis.js";
import { totalOf } from "../board/board.js";
import { byId } from "../dom.js";
import { state, watch } from "../state.js";

const QUIET_MS = 150; // work that ends sooner shows no bar
const ACTIONS = {
  cancel: ["Cancel", cancel],
  resume: ["Resume", resume],
  retry: ["Try again", resume],
  insist: ["Keep counting", keepCounting],
};

/** @type {number} */ let appearing = null;

export function showStatus() {
  byId("advise").onclick = advise;
  watch(["answer", "settling", "stop"], showVerdict);
  watch(["work", "advising", "stop", "settling"], showWork);
}

function showVerdict() {
  const { answer, settling, stop, board } = state;
  byId("status").ariaBusy = String(settling);
  if (settling) return;
  const waiting = { kind: "undecided", headline: stop ? "The analysis is paused." : "Analysing…", detail: "" };
  const { kind, headline, detail } = answer?.verdict ?? waiting;
  byId("status").dataset.kind = kind;
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  byId("advise").textContent = kind === "safe" ? "Safe move" : "Best guess";
  const canGuess = totalOf(board) !== null && !board.cut && !["conflict", "finished", "error"].includes(kind);
  byId("advise").disabled = kind !== "safe" && !canGuess;
}

function showWork() {
  const running = state.advising ?? state.work;
  if (state.settling || !running) {
    clearTimeout(appearing);
    appearing = null;
    byId("work").hidden = state.settling || !state.stop;
    if (byId("work").hidden) return;
  } else {
    appearing ??= setTimeout(() => (byId("work").hidden = false), QUIET_MS);
  }
  byId("work-text").textContent = running ? `${running.stage}…` : state.stop.text;
  byId("progress").hidden = !running;
  if (running?.share) byId("progress").value = running.share;
  else byId("progress").removeAttribute("value");
  // One button for all three jobs, so that the keyboard's focus survives Cancel and Resume.
  const [textContent, onclick] = ACTIONS[running ? "cancel" : state.stop.action] ?? [];
  Object.assign(byId("work-button"), { textContent, onclick, hidden: !onclick });
}
