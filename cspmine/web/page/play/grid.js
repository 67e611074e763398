// What the board shows during a game.

import { Channel } from "../api.js";
import { COVERED, heightOf, isClassic, isUnopened, symbolAt, widthOf } from "../board/board.js";
import { faceAtEnd, faceOf } from "../board/faces.js";
import { stepRings } from "../board/spotlight.js";
import { BoardView } from "../board/view.js";
import { byId } from "../dom.js";
import { state, watch } from "../state.js";
import { shownHelp } from "./help.js";

export const view = new BoardView(byId("play-scroller"), "play-");

const channel = new Channel();
/** @type {{shape?: string, neighbours?: number[][]}} */ let known = {};

export function showGrid() {
  byId("play-tools").append(view.zoomButtons());
  view.hasTooltips = false;
  view.grid.setAttribute("aria-describedby", "play-keys");
  watch(["game", "nextRows", "help", "degree"], () => state.game && paint());
  watch(["game", "help", "degree", "cursor", "pressed", "spotlight"], () => state.game && paintRings());
  watch(["game", "mode", "offline"], () => state.game && state.mode === "play" && !state.offline && learnNeighbours());
  watch(["playing"], () => (view.grid.ariaBusy = String(Boolean(state.playing))));
  watch(["cursor"], () => view.scrollTo(state.cursor));
  watch(["help", "degree"], () => view.scrollTo(shownHelp()?.best ?? shownHelp()?.clues?.[0]));
}

/** They are asked for once for each shape of board, so that a press waits for nothing. */
function learnNeighbours() {
  const { game } = state;
  const shape = isClassic(game) ? [widthOf(game), heightOf(game), game.torus].join() : "";
  if (shape === known.shape) return;
  known = { shape };
  if (!shape) return channel.cancel(); // in a variant, pointing shows the cells of a clue
  channel.ask("play", { neighbours: { rows: game.rows, torus: game.torus } }, {
    neighbours: ({ neighbours }) => {
      known = { shape, neighbours };
      paintRings();
    },
    error: () => (known = {}),
  });
}

function paint() {
  const { game } = state;
  const { marks, chances } = shownHelp() ?? {};
  const layout = new Set(game.layout);
  view.paint({ ...game, rows: state.nextRows ?? game.rows }, (symbol, cell) =>
    game.result
      ? faceAtEnd(symbol, layout.has(cell), game.hit.includes(cell), game.result === "won")
      : faceOf(symbol, marks?.[cell], chances?.table[chances.cells[cell]]),
  );
}

function paintRings() {
  const { spotlight, cursor, mode } = state;
  const { clues = [], steps = [], best = null } = shownHelp() ?? {};
  const lit = stepRings(spotlight && mode === "play" ? [spotlight] : steps);
  view.ring([["clue", clues], ...lit, ["best", best === null ? [] : [best]], ["pressed", sunkenCells()]], cursor);
}

/** The covered cell under a held button sinks, and so do those around a number. */
function sunkenCells() {
  const { game, pressed } = state;
  if (!pressed || pressed.cell === null || game.result) return [];
  const isChord = pressed.kind === "chord" || !isUnopened(symbolAt(game, pressed.cell));
  const around = isChord ? (known.neighbours?.[pressed.cell] ?? []) : [];
  return [pressed.cell, ...around].filter((cell) => symbolAt(game, cell) === COVERED);
}
