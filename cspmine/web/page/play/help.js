// Help by degrees: whether there is a safe move, where to look, and why. Nothing is asked for until the player does.

import { Channel } from "../api.js";
import { COVERED, FLAG, positionOf } from "../board/board.js";
import { stepList } from "../board/spotlight.js";
import { byId, fill, paragraph } from "../dom.js";
import { notify } from "../notices.js";
import { state, update, watch } from "../state.js";
import { isInPlay } from "./game.js";

export const DEGREES = 3;

const channel = new Channel();

export const shownHelp = () => state.help[Math.min(state.degree, state.help.length) - 1];

/** This must watch before anything that draws, so that old help never shows on a new board. */
export function followGame() {
  let opened = "";
  watch(["game"], () => {
    // Help stays while the player flags the mines that it names.
    const [before, now] = [opened, state.game && JSON.stringify([positionOf(state.game), state.game.result]).replaceAll(FLAG, COVERED)];
    opened = now;
    if (before !== now) hideHelp();
  });
  watch(["help", "degree"], () => {
    const { steps = [], reason } = shownHelp() ?? {};
    byId("play-why").hidden = steps.length === 0 && !reason;
    fill(byId("play-reasons"), stepList(steps), reason && paragraph(reason));
  });
}

export function hideHelp() {
  channel.cancel();
  update({ help: [], degree: 0, spotlight: state.mode === "play" ? null : state.spotlight });
}

export function askForHelp() {
  if (state.degree === DEGREES) return hideHelp();
  if (!isInPlay(state.game)) return;
  if (state.degree > 0) return update({ degree: state.degree + 1 });
  update({ help: [], degree: 1 });
  channel.ask("help", { ...positionOf(state.game), mode: state.game.mode }, {
    degree: (degree) => update({ help: [...state.help, degree] }),
    error: ({ text }) => {
      hideHelp();
      notify(text);
    },
  });
}
