// Dealing a no-guess board, and the card that goes with it.

import { Channel } from "../api.js";
import { boardOf, heightOf, totalOf, widthOf } from "../board/board.js";
import { levelOf } from "./controls.js";
import { button, byId, fill } from "../dom.js";
import { replace } from "./history.js";
import { sentence } from "../notices.js";
import { state, update, watch } from "../state.js";

const channel = new Channel();
const [dialog, note] = [byId("deal"), byId("deal-note")];
const sizeFields = ["width", "height", "mines"].map((name) => byId(`deal-${name}`));

export function connectDealing() {
  const levels = [...byId("levels").children];
  fill(byId("deal-levels"), levels.map((level) => button(level.textContent, () => setSize(levelOf(level)))));
  byId("open-deal").onclick = () => {
    setSize([widthOf(state.board), heightOf(state.board), totalOf(state.board) ?? ""]);
    say("");
    dialog.showModal();
  };
  dialog.onclose = () => channel.cancel();
  dialog.firstElementChild.onsubmit = (event) => {
    event.preventDefault();
    deal();
  };
  byId("reveal").onclick = () => update({ revealed: !state.revealed, spotlight: null });
  watch(["board", "revealed"], showCard);
}

function setSize(numbers) {
  sizeFields.forEach((field, place) => (field.value = numbers[place]));
}

function say(textContent, className = "") {
  Object.assign(note, { textContent, className });
}

function deal() {
  const order = {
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

function showCard() {
  const { deal } = state.board;
  byId("dealt").hidden = !deal;
  byId("dealt-caption").textContent = deal?.caption;
  byId("dealt-seed").textContent = deal?.order?.seed;
  for (const node of byId("dealt").querySelectorAll(".with-seed")) node.hidden = !deal?.order;
  byId("reveal").ariaPressed = String(state.revealed);
}
