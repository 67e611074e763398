// The size of the cells.

import { heightOf, widthOf } from "./board.js";
import { byId } from "./dom.js";
import { state, update, watch } from "./state.js";

const SIDES = [5, 8, 12, 16, 20, 24, 28, 34, 42, 52, 64];
const READABLE = 24;
const LARGEST_FITTED = 52;
const RULER = 30;

let side;

export function connectZoom() {
  byId("zoom-in").onclick = () => update({ zoom: SIDES.find((other) => other > side) ?? side });
  byId("zoom-out").onclick = () => update({ zoom: SIDES.findLast((other) => other < side) ?? side });
  byId("zoom-fit").onclick = () => update({ zoom: "fit" });
  let shape;
  watch(["board", "zoom"], () => {
    const [before, now] = [shape, `${widthOf(state.board)}x${heightOf(state.board)}`];
    shape = now;
    if (before !== now) update({ zoom: null });
    resize();
  });
  new ResizeObserver(measure).observe(byId("scroller"), { box: "border-box" });
}

let room = null;

function measure() {
  const scroller = byId("scroller");
  // On a narrow page the scroller is as tall as the board, up to a maximum; on a wide one it fills the window.
  room = [scroller.offsetWidth, parseFloat(getComputedStyle(scroller).maxHeight) || scroller.offsetHeight];
  requestAnimationFrame(resize);
}

function resize() {
  if (room === null) measure();
  const fitting = Math.min((room[0] - RULER) / widthOf(state.board), (room[1] - RULER) / heightOf(state.board));
  const fitted = Math.max(Math.min(Math.floor(fitting), LARGEST_FITTED), 3);
  side = state.zoom === "fit" ? fitted : (state.zoom ?? Math.max(fitted, READABLE));
  byId("sheet").style.setProperty("--side", `${side}px`);
  byId("sheet").classList.toggle("tiny", side < 16);
}
