// The cards that choose the next game: a new one, or one that was left unfinished.

import { symbolsOf } from "../board/board.js";
import { levelButtons } from "../board/levels.js";
import { button, byId, closest, element, fill } from "../dom.js";
import { read, write } from "../keeping.js";
import { showMode } from "../modes.js";
import { state, watch } from "../state.js";
import { chooseVariant, variantLabel, variantName } from "../variant.js";
import { clockText } from "./clock.js";
import { FIRST_ORDER, canDeal, goBackTo, hasBegun, isUnderWay, newGame, orderOf } from "./game.js";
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
/** @type {Variant} */ let variant = {};
const order = () => ({ size: sizeFields.map(({ value }) => value).join("x"), mode: field("mode").value, ...variant });

const chosen = () => ({ ...order(), seed: field("seed").value.trim() || null });

/** A game that was taken up from a replay has a seed that deals nothing. @param {Game} game */
const seedOf = ({ record, mode }) => ((record.first_click || mode === "no-guess") && record.seed) || "";

/** Starts the game that the card shows. Before any game, it shows none, and `fallback` is played. @param {Order} [fallback] */
export function startChosen(fallback) {
  if (!state.game) return fallback && newGame(fallback);
  showMode("play");
  if (form.reportValidity()) newGame(chosen());
}

export function connectOrder() {
  fill(byId("play-levels"), levelButtons((...numbers) => choose({ ...order(), size: numbers.join("x") })));
  byId("play-variant").onclick = () => chooseVariant(variant, startVariant, true);
  const reviews = byId("play-reviews");
  reviews.checked = read(REVIEWS_KEY) !== "off";
  form.onchange = (event) => {
    if (event.target === reviews) write(REVIEWS_KEY, reviews.checked ? null : "off");
    else if (closest(event, "[name=mode]")) choose(order());
  };
  form.oninput = (event) => {
    // The next click may be on the board, where nothing would show that the seed had been passed over.
    if (event.target === field("seed") && state.game && !hasBegun(state.game)) choose(order());
    else if (closest(event, ".stacked")) showChoice();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    newGame(chosen());
    view.focus();
  };
  let shown = "";
  watch(["game"], () => {
    const [before, now] = [shown, JSON.stringify(state.game && orderOf(state.game))];
    shown = now;
    if (!state.game) return;
    if (before !== now) setOrder(orderOf(state.game));
    showChoice();
    const seed = seedOf(state.game);
    fill(byId("play-dealt-as"), `This game: ${caption(state.game)}`, seed && [", seed ", element("code", {}, seed)]);
  });
  watch(["unfinished"], () => {
    byId("play-unfinished").hidden = state.unfinished.length === 0;
    /** @param {KeptGame} kept */
    const choice = (kept) => button(`${caption(kept.game)}, at ${clockText(kept.seconds)}`, () => (goBackTo(kept), view.focus()));
    fill(byId("play-unfinished-list"), state.unfinished.map(choice));
  });
}

function caption(/** @type {Game} */ game) {
  const size = canDeal(game) ? orderOf(game).size : `${symbolsOf(game).filter(Boolean).length} cells`;
  return [size, variantName(game), !(game.is_level && game.mode === "classic") && game.mode].filter(Boolean).join(", ");
}

/** Each rule suits its own number of mines, so the server picks the size. @param {Variant} picked */
function startVariant(picked) {
  const { size, mode } = picked.rules ? { size: null, mode: "no-guess" } : variant.rules ? FIRST_ORDER : order();
  newGame({ ...chosen(), ...picked, size, mode });
  view.focus();
}

/** A choice starts its game at once, unless that would end one that is under way. */
function choose(/** @type {Order} */ picked) {
  setOrder(picked);
  if (!isUnderWay(state.game) && form.checkValidity()) newGame(chosen());
}

function setOrder(/** @type {Order} */ { size, mode, tiling, rules }) {
  variant = { tiling, rules };
  for (const [place, number] of size.split("x").entries()) sizeFields[place].value = number;
  field("mode").value = mode;
  showChoice();
}

function showChoice() {
  const { size, mode } = order();
  for (const level of byId("play-levels").querySelectorAll("button")) level.ariaPressed = String(level.value === size);
  byId("play-rules").textContent = variant.rules ? "Under rules, a game is a level that logic alone clears." : RULES[mode];
  for (const radio of form.querySelectorAll("input")) radio.disabled = Boolean(variant.rules) && radio.name === "mode" && !radio.checked;
  byId("play-variant").textContent = variantLabel(variant);
  const [{ game }, { seed }] = [state, chosen()];
  const isInHand = game && canDeal(game) && JSON.stringify(order()) === JSON.stringify(orderOf(game)) && [null, seedOf(game)].includes(seed);
  byId("play-start").hidden = Boolean(isInHand);
}
