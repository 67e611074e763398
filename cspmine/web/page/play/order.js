// The card that chooses the next game.

import { levelButtons } from "../board/levels.js";
import { byId, fill, closest } from "../dom.js";
import { read, write } from "../keeping.js";
import { state, watch } from "../state.js";
import { isUnderWay, newGame, orderOf } from "./game.js";
import { view } from "./grid.js";

const REVIEWS_KEY = "cspmine.reviews";
/** @type {Record<string, string>} */
const RULES = {
  classic: "The mines are dealt at your first click, and you may have to guess.",
  "no-guess": "Wherever you start, logic alone clears the board.",
  fair: "A guess is safe when there was no safe move, and fatal when there was one.",
};

const form = byId("play-order");
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement | RadioNodeList} */ (form.elements.namedItem(name));
const sizeFields = ["width", "height", "mines"].map(field);
const order = () => ({ size: sizeFields.map(({ value }) => value).join("x"), mode: field("mode").value });

export function connectOrder() {
  fill(byId("play-levels"), levelButtons((...numbers) => choose({ ...order(), size: numbers.join("x") })));
  const reviews = byId("play-reviews");
  reviews.checked = read(REVIEWS_KEY) !== "off";
  form.onchange = (event) => {
    if (event.target === reviews) write(REVIEWS_KEY, reviews.checked ? null : "off");
    else if (closest(event, "[name=mode]")) choose(order());
  };
  form.oninput = ({ target }) => sizeFields.some((sized) => sized === target) && showChoice();
  form.onsubmit = (event) => {
    event.preventDefault();
    newGame(order());
    view.focus();
  };
  let shown = "";
  watch(["game"], () => {
    const [before, now] = [shown, JSON.stringify(state.game && orderOf(state.game))];
    shown = now;
    if (state.game && before !== now) setOrder(orderOf(state.game));
  });
}

/** A choice starts its game at once, unless that would end one that is under way. */
function choose(/** @type {Order} */ chosen) {
  setOrder(chosen);
  if (!isUnderWay(state.game) && form.checkValidity()) newGame(chosen);
}

function setOrder(/** @type {Order} */ { size, mode }) {
  for (const [place, number] of size.split("x").entries()) sizeFields[place].value = number;
  field("mode").value = mode;
  showChoice();
}

function showChoice() {
  const { size, mode } = order();
  for (const level of byId("play-levels").querySelectorAll("button")) level.ariaPressed = String(level.value === size);
  byId("play-rules").textContent = RULES[mode];
  byId("play-start").hidden = JSON.stringify(order()) === JSON.stringify(state.game && orderOf(state.game));
}
