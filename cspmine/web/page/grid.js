// Painting the board. Only cells whose face has changed are touched, which keeps a 100x100 board quick.

import { COVERED, cellName, heightOf, widthOf } from "./board.js";
import { byId, element, fill } from "./dom.js";
import { faceInLayout, faceOf, paintFace } from "./faces.js";
import { state, watch } from "./state.js";

const grid = byId("grid");
let nodes = [];
let faces = [];
let ringed = new Map();

export function showGrid() {
  watch(["board"], build);
  watch(["board", "answer", "contents", "overlay", "settling", "revealed", "spotlight"], paint);
  watch(["board", "answer", "selected", "explanation", "spotlight", "advice"], paintRings);
  watch(["answer", "stop"], () => (grid.ariaBusy = String(!state.answer?.final && !state.stop)));
  watch(["selected"], () => scrollToCell(state.selected));
  // Made on demand, since a tooltip for each of 10,000 cells would double the work of painting them.
  grid.addEventListener("pointerover", ({ target }) => {
    const cell = cellOf(target);
    if (cell !== null) nodes[cell].title = `${nodes[cell].id}: ${faces[cell].label}`;
  });
}

export function cellOf(target) {
  const node = target.closest("[role=gridcell]");
  return node && Number(node.dataset.cell);
}

export function scrollToCell(cell) {
  const node = nodes[cell];
  if (!node) return;
  // Not scrollIntoView, which on a phone would also pull the page away from what the user is reading.
  const scroller = byId("scroller");
  const [box, frame] = [node.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const margin = 24 + box.width;
  const excess = (low, high, from, to) => (low < from + 24 ? low - from - margin : high > to ? high - to + margin : 0);
  scroller.scrollBy(
    excess(box.left, box.right, frame.left, frame.left + scroller.clientWidth),
    excess(box.top, box.bottom, frame.top, frame.top + scroller.clientHeight),
  );
}

function build() {
  const [width, height] = [widthOf(state.board), heightOf(state.board)];
  if (grid.children.length === height && nodes.length === width * height) return;
  const range = (length, make) => Array.from({ length }, (_, place) => make(place));
  nodes = range(width * height, (cell) => {
    const node = element("div", { id: cellName(state.board, cell), role: "gridcell" });
    node.dataset.cell = cell;
    return node;
  });
  faces = [];
  ringed = new Map();
  fill(grid, range(height, (row) => element("div", { role: "row" }, nodes.slice(row * width, (row + 1) * width))));
  fill(byId("columns"), range(width, (column) => element("span", {}, String(column + 1))));
  fill(byId("rows"), range(height, (row) => element("span", {}, String(row + 1))));
  byId("sheet").style.setProperty("--columns", width);
  byId("sheet").style.setProperty("--rows", height);
}

function paint() {
  const { board, overlay, settling, revealed, spotlight } = state;
  const answer = settling ? null : state.answer;
  const chances = overlay === "chances" ? answer?.chances : null;
  const contents = overlay === "contents" && answer?.marks ? state.contents : null;
  const layout = new Set(spotlight?.layout ?? (revealed ? board.deal.layout : []));
  const showsLayout = revealed || spotlight?.layout;
  [...board.rows.join("")].forEach((symbol, cell) => {
    let face = faceOf(symbol, answer?.marks?.[cell], chances?.table[chances.cells[cell]], contents?.[cell]);
    if (showsLayout) face = faceInLayout(symbol, layout.has(cell));
    else if (symbol === COVERED && settling && mayLinger(faces[cell])) return;
    if (["kind", "label", "text", "shade"].every((key) => faces[cell]?.[key] === face[key])) return;
    faces[cell] = face;
    paintFace(nodes[cell], face);
    nodes[cell].ariaLabel = face.label;
    nodes[cell].removeAttribute("title");
  });
  grid.classList.toggle("settling", settling);
}

/** Wiping everything at each edit would make the board flash. A promise of safety goes at once all the same. */
const mayLinger = (face) => face && /chance|mined|contents$/.test(face.kind);

/** Rings go in an attribute of their own, so that lighting cells up repaints no face. */
function paintRings() {
  const { answer, selected, explanation, spotlight, advice } = state;
  const rings = new Map();
  const add = (ring, cells) => cells.forEach((cell) => rings.set(cell, [...(rings.get(cell) ?? []), ring]));
  for (const step of spotlight ? [spotlight] : (explanation?.steps ?? [])) {
    add("clue", step.clues ?? []);
    add("target", [...(step.safe ?? []), ...(step.mined ?? [])]);
  }
  for (const conflict of answer?.conflicts ?? []) add("culprit", conflict.cells);
  if (advice?.moves.length) add("best", [advice.moves[0].cell]);
  if (selected !== null) add("selected", [selected]);

  for (const cell of ringed.keys()) {
    delete nodes[cell].dataset.ring;
    nodes[cell].ariaSelected = null;
  }
  for (const [cell, names] of rings) nodes[cell].dataset.ring = names.join(" ");
  ringed = rings;
  if (selected === null) return grid.removeAttribute("aria-activedescendant");
  nodes[selected].ariaSelected = "true";
  grid.setAttribute("aria-activedescendant", nodes[selected].id);
}
