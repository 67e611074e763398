// The game in hand. The server applies every rule; this sends it the player's gestures, in order, and keeps the result.

import { Channel } from "../api.js";
import { hasOwnShape, heightOf, isSound, isUnopened, symbolsOf, widthOf } from "../board/board.js";
import { followOtherTabs, readJson, write } from "../keeping.js";
import { showMode } from "../modes.js";
import { notify, offer, withdrawOffer } from "../notices.js";
import { state, update, watch } from "../state.js";
import { elapsed, runClock, setClock } from "./clock.js";

const KEY = "cspmine.game";
const UNFINISHED_KEY = "cspmine.unfinished";
const MOST_UNFINISHED = 8;
const VERSION = 1;
export const FIRST_ORDER = { size: "9x9x10", mode: "classic" };

const channel = new Channel();
/** @type {{kind: string, cell: number, centiseconds: number}[]} */
let waiting = []; // the gestures made since the last question was sent

/** A level shows cells from the start, so it begins with the first move. @param {Game} game */
export const hasBegun = (game) => (game.is_level ? game.can_undo : symbolsOf(game).some((symbol) => symbol && !isUnopened(symbol)));
/** Whether the game has a position to think about. @param {Game} game */
export const isInPlay = (game) => Boolean(game) && !game.result && (game.is_level || hasBegun(game));
export const canDeal = (/** @type {Played} */ game) => !hasOwnShape(game) && !game.rules?.includes("mosaic");

/** The order of another game like this one, or else of the usual game. @param {Played} game @returns {Order} */
export function orderOf(game) {
  const { mines, mode, tiling, rules } = game;
  return canDeal(game) ? { size: `${widthOf(game)}x${heightOf(game)}x${mines}`, mode: rules ? "no-guess" : mode, tiling, rules } : FIRST_ORDER;
}

export const isUnderWay = (/** @type {Game} */ game) => Boolean(game) && hasBegun(game) && !game.result;

export function keepGame() {
  recall();
  recallUnfinished();
  followOtherTabs(KEY, recall);
  followOtherTabs(UNFINISHED_KEY, recallUnfinished);
  watch(["mode", "offline"], () => {
    if (state.mode === "play" && !state.game && !state.playing && !state.offline) newGame(FIRST_ORDER);
  });
  const timeAndStore = () => {
    runClock(state.mode === "play" && !document.hidden && isUnderWay(state.game));
    if (state.game && isSameGame(stored()?.game, state.game)) store();
  };
  watch(["mode", "game"], timeAndStore);
  document.addEventListener("visibilitychange", timeAndStore);
  addEventListener("pagehide", timeAndStore);
}

/** @param {Game} one @param {Game} other */
const isSameGame = (one, other) => JSON.stringify(one?.record) === JSON.stringify(other?.record);

/** @param {KeptGame & {version: number}} kept */
const isUsable = (kept) => kept?.version === VERSION && isSound(kept.game) && kept.seconds >= 0;

/** @returns {KeptGame} */
function stored() {
  const kept = readJson(KEY);
  return isUsable(kept) ? kept : null;
}

function recallUnfinished() {
  const kept = readJson(UNFINISHED_KEY);
  if (Array.isArray(kept)) update({ unfinished: kept.filter(isUsable) });
}

/** Puts another game in the place of the one in hand, which is kept if it is under way. @param {KeptGame} kept */
function changeTo({ game, seconds }) {
  const left = isUnderWay(state.game) && !isSameGame(state.game, game) && { version: VERSION, game: state.game, seconds: elapsed() };
  const others = state.unfinished.filter((kept) => !isSameGame(kept.game, game) && !isSameGame(kept.game, state.game));
  update({ cursor: null, unfinished: (left ? [left, ...others] : others).slice(0, MOST_UNFINISHED) });
  write(UNFINISHED_KEY, JSON.stringify(state.unfinished));
  show(game, seconds);
  if (left) offer("Go back to it", () => goBackTo(left), "The game that you left is kept under “Unfinished games”");
}

export function goBackTo(/** @type {KeptGame} */ kept) {
  channel.cancel();
  waiting = [];
  update({ playing: null });
  changeTo(kept);
}

function recall() {
  const kept = stored();
  if (!kept || isSameGame(kept.game, state.game)) return;
  setClock(kept.seconds);
  update({ game: kept.game, nextRows: null });
}

function store(game = state.game) {
  write(KEY, JSON.stringify({ version: VERSION, game, seconds: elapsed() }));
}

/** @param {Game} game @param {number} [seconds] */
function show(game, seconds) {
  if (seconds !== undefined) setClock(seconds);
  store(game);
  update({ game, nextRows: null });
}

/** @param {Order | {board: Partial<Board>} | {replay: Replay, move: number}} source */
export function newGame(source) {
  waiting = [];
  ask(source, true, (game) => changeTo({ game, seconds: game.seconds }));
  showMode("play");
}

/** `kind` is "click", "flag", "chord" or "undo". No gesture is lost to a slow answer: it waits its turn.
 * @param {string} kind @param {number} [cell] */
export function gesture(kind, cell) {
  const { game, playing } = state;
  if (!game || playing?.isBlind) return;
  withdrawOffer();
  waiting.push({ kind, cell, centiseconds: Math.round(100 * elapsed()) });
  if (!playing) sendWaiting();
}

function sendWaiting() {
  const gestures = waiting.splice(0);
  const dealsSlowly = state.game.mode === "no-guess" && !isInPlay(state.game) && gestures[0].kind === "click";
  ask({ game: state.game.record, gestures }, dealsSlowly, (game) => {
    const ends = game.result && !state.game.result;
    if (!isSameGame(game, state.game)) show(game, ends ? game.seconds : hasBegun(game) ? undefined : 0);
    if (ends) update({ ended: game });
  });
}

/** While the page `isBlind`, the board on show is not the one that a click would land on, so none counts.
 * @param {object} question @param {boolean} isBlind @param {(game: Game) => void} take */
function ask(question, isBlind, take) {
  update({ playing: { isBlind } });
  channel.ask("play", question, {
    progress: ({ stage }) => isBlind && update({ playing: { isBlind, stage } }),
    rows: ({ rows }) => update({ nextRows: rows }),
    game: ({ game }) => {
      take(game);
      if (waiting.length > 0) sendWaiting();
      else update({ playing: null });
    },
    error: ({ text }) => {
      waiting = [];
      update({ playing: null, nextRows: null });
      notify(text);
    },
  });
}
