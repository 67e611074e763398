// Dealing a no-guess board, and the card that goes with it.

import { Channel } from "../api.js";
import { boardOf, hasOwnShape, heightOf, symbolsOf, totalOf, widthOf } from "../board/board.js";
import { levelButtons } from "../board/levels.js";
import { newGame } from "../play/game.js";
import { byId, fill } from "../dom.js";
import { replace } from "./history.js";
import { sentence } from "../notices.js";
import { state, update, watch } from "../state.js";
import { variantLabel, variantName } from "../variant.js";

const channel = new Channel();
const [dialog, note] = [byId("deal"), byId("deal-note")];
const sizeFields = [byId("deal-width"), byId("deal-height"), byId("deal-mines")];

export function connectDealing() {
  fill(byId("deal-levels"), levelButtons((...numbers) => setSize(numbers)));
  byId("open-deal").onclick = () => {
    setSize([widthOf(state.board), heightOf(state.board), totalOf(state.board) ?? ""]);
    say(variantName(dealtVariant()) && `${variantLabel(dealtVariant())}.`);
    dialog.showModal();
  };
  dialog.onclose = () => channel.cancel();
  dialog.onsubmit = (event) => {
    event.preventDefault();
    deal();
  };
  byId("play-dealt").onclick = play;
  byId("reveal").onclick = () => update({ revealed: !state.revealed, spotlight: null });
  watch(["board", "revealed"], showCard);
}

const dealtVariant = () => (hasOwnShape(state.board) ? {} : { tiling: state.board.tiling, rules: state.board.rules });

function setSize(/** @type {(number | "")[]} */ numbers) {
  for (const [place, field] of sizeFields.entries()) field.value = String(numbers[place]);
}

function say(/** @type {string} */ textContent, className = "") {
  Object.assign(note, { textContent, className });
}

function deal() {
  const order = {
    ...dealtVariant(),
    size: sizeFields.map((field) => field.valueAsNumber).join("x"),
    difficulty: byId("deal-grade").value || null,
    seed: byId("deal-seed").value.trim() || null,
  };
  say("Dealing…");
  channel.ask("deal", order, {
    progress: ({ stage }) => say(`${stage}…`),
    board: ({ board }) => {
      dialog.close();
      replace(boardOf(board), "The board is dealt");
    },
    error: ({ text }) => say(sentence(text), "error"),
  });
}

function play() {
  const { rows, torus, tiling, rules, deal } = state.board;
  // The first release stored no start, and any blank of the opening does as well.
  const blank = symbolsOf({ rows }).findIndex((symbol, cell) => symbol === "0" && !deal.layout.includes(cell));
  newGame({ board: { rows, torus, tiling, rules, deal: { start: blank < 0 ? null : blank, ...deal } } });
}

function showCard() {
  const { deal } = state.board;
  byId("dealt").hidden = !deal;
  byId("dealt-caption").textContent = deal?.caption;
  byId("dealt-seed").textContent = deal?.order?.seed;
  for (const node of byId("dealt").querySelectorAll(".with-seed")) node.toggleAttribute("hidden", !deal?.order);
  byId("reveal").ariaPressed = String(state.revealed);
}
