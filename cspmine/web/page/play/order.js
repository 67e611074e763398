// The card that chooses the next game.

import { levelButtons } from "../board/levels.js";
import { byId, fill } from "../dom.js";
import { read, write } from "../keeping.js";
import { state, watch } from "../state.js";
import { isUnderWay, newGame, orderOf } from "./game.js";
import { view } from "./grid.js";

const REVIEWS_KEY = "cspmine.reviews";
const RULES = {
  classic: "The mines are dealt at your first click, and you may have to guess.",
  "no-guess": "Wherever you start, logic alone clears the board.",
  fair: "A guess is safe when there was no safe move, and fatal when there was one.",
};

const form = byId("play-order");
const sizeFields = ["width", "height", "mines"].map((name) => form.elements[name]);
const order = () => ({ size: sizeFields.map((field) => field.value).join("x"), mode: form.elements.mode.value });

export function connectOrder() {
  fill(byId("play-levels"), levelButtons((...numbers) => choose({ ...order(), size: numbers.join("x") })));
  const reviews = byId("play-reviews");
  reviews.checked = read(REVIEWS_KEY) !== "off";
  form.onchange = ({ target }) => {
    if (target === reviews) write(REVIEWS_KEY, reviews.checked ? null : "off");
    else if (target.name === "mode") choose(order());
  };
  form.oninput = ({ target }) => sizeFields.includes(target) && showChoice();
  form.onsubmit = (event) => {
    event.preventDefault();
    newGame(order());
    view.focus();
  };
  let shown;
  watch(["game"], () => {
    const [before, now] = [shown, JSON.stringify(state.game && orderOf(state.game))];
    shown = now;
    if (state.game && before !== now) setOrder(orderOf(state.game));
  });
}

/** A choice starts its game at once, unless that would end one that is under way. */
function choose(chosen) {
  setOrder(chosen);
  if (!isUnderWay(state.game) && form.checkValidity()) newGame(chosen);
}

function setOrder({ size, mode }) {
  size.split("x").forEach((number, place) => (sizeFields[place].value = number));
  form.elements.mode.value = mode;
  showChoice();
}

function showChoice() {
  const { size, mode } = order();
  for (const level of byId("play-levels").children) level.ariaPressed = String(level.value === size);
  byId("play-rules").textContent = RULES[mode];
  byId("play-start").hidden = JSON.stringify(order()) === JSON.stringify(state.game && orderOf(state.game));
}
