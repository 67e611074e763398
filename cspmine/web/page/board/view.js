// A board on the page, for any mode. Only cells whose face has changed are touched, which keeps 100x100 quick.

import { element, fill, closest } from "../dom.js";
import { cellName, heightOf, isClassic, isUnopened, marksMines, symbolsOf, widthOf } from "./board.js";
import { paintFace, withClue } from "./faces.js";
import { Outlines } from "./outlines.js";

const SIDES = [5, 8, 12, 16, 20, 24, 28, 34, 42, 52, 64];
const LARGEST_FITTED = 52;
const RULER = 30;
const LOOKS = /** @type {const} */ (["kind", "label", "text", "shade"]);

const range = (/** @type {number} */ length) => [...Array(length).keys()];
/** @type {BoardView[]} */ const views = [];

/** Brings a cell into view, on whichever board is showing. @param {number} cell */
export const scrollToCell = (cell) => views.find(({ grid }) => grid.checkVisibility())?.scrollTo(cell);

export class BoardView {
  #scroller;
  #sheet;
  #rulers;
  #prefix;
  #outlines;
  #layout = ""; // what the nodes were built for
  /** @type {[Ring[], number]} */ #rings = [[], null];
  /** @type {HTMLElement[]} */ #nodes = [];
  /** @type {Face[]} */ #faces = [];
  /** @type {HTMLElement[]} */ #ringed = [];
  #size = [0, 0]; // in cells
  /** @type {number | "fit"} */ #zoom = null; // a cell's side in pixels; null picks a readable size
  #side = 0;

  /** Fills `scroller`. The ids of the grid and its cells begin with `prefix`, as in "play-grid" and "play-r1c1". */
  constructor(/** @type {HTMLElement} */ scroller, prefix = "") {
    this.grid = element("div", { id: `${prefix}grid`, className: "grid", role: "grid", tabIndex: 0, ariaLabel: "Board" });
    this.#rulers = ["columns", "rows"].map((name) => element("div", { className: `ruler ${name}`, ariaHidden: "true" }));
    this.#sheet = element("div", { className: "sheet" }, this.#rulers, this.grid);
    this.#outlines = new Outlines(this.#sheet, (shape) => this.#takeShape(shape));
    this.#sheet.append(this.#outlines.layer);
    scroller.closest(".table").append(this.#outlines.caption);
    this.#scroller = scroller;
    this.#prefix = prefix;
    fill(scroller, this.#sheet);
    views.push(this);
    new ResizeObserver(() => requestAnimationFrame(() => this.#resize())).observe(scroller, { box: "border-box" });
    // Made on demand, since a tooltip for each of 10,000 cells would double the work of painting them.
    this.grid.addEventListener("pointerover", (event) => {
      const cell = this.cellOf(event);
      if (cell === null || !this.hasTooltips) return;
      this.#nodes[cell].title = `${this.#nodes[cell].id.slice(prefix.length)}: ${this.#faces[cell].label}`;
    });
  }

  hasTooltips = true;

  focus() {
    this.grid.focus({ preventScroll: true });
  }

  cellOf(/** @type {Event} */ event) {
    const node = closest(event, "[role=gridcell]");
    return this.grid.contains(node) ? Number(node.getAttribute("data-cell")) : null;
  }

  /** `faceAt` gives the face of each cell of `board.rows`.
   * @param {GivenBoard} board @param {(symbol: string, cell: number, before?: Face) => Face} faceAt */
  paint(board, faceAt) {
    const symbols = symbolsOf(board);
    const holes = !isClassic(board) && symbols.flatMap((symbol, cell) => (symbol === null ? [cell] : []));
    const layout = JSON.stringify([widthOf(board), heightOf(board), board.tiling, holes]);
    if (layout !== this.#layout) this.#build(board, symbols);
    this.#layout = layout;
    this.#outlines.follow(holes ? board : null, this.#nodes);
    this.#sheet.classList.toggle("marking", marksMines(board));
    const showsZeros = board.rules || board.graph; // a blank would say that its neighbours are safe, and open
    symbols.forEach((symbol, cell) => {
      if (symbol === null) return;
      const [node, before] = [this.#nodes[cell], this.#faces[cell]];
      const hasBoth = symbol.length > 1 && isUnopened(symbol);
      let face = faceAt(hasBoth ? symbol[0] : symbol, cell, before);
      if (hasBoth || (showsZeros && face.label === "blank")) face = withClue(face, symbol);
      if (LOOKS.every((key) => before?.[key] === face[key])) return;
      this.#faces[cell] = face;
      paintFace(node, face);
      node.ariaLabel = face.label;
      node.removeAttribute("title");
    });
  }

  /** Rings go in an attribute of their own, so that lighting cells up repaints no face.
   * @param {Ring[]} rings @param {number} selected */
  ring(rings, selected = null) {
    this.#rings = [rings, selected];
    this.#outlines.select(selected);
    /** @type {Map<HTMLElement, string[]>} */ const names = new Map();
    for (const [name, cells] of rings.concat([["selected", selected === null ? [] : [selected]]])) {
      for (const node of cells.map((cell) => this.#nodeOf(cell))) names.set(node, [...(names.get(node) ?? []), name]);
    }
    names.delete(undefined);
    for (const node of this.#ringed) {
      delete node.dataset.ring;
      node.ariaSelected = null;
    }
    for (const [node, held] of names) node.dataset.ring = held.join(" ");
    this.#ringed = [...names.keys()];
    const active = this.#nodes[selected];
    if (!active) return this.grid.removeAttribute("aria-activedescendant");
    active.ariaSelected = "true";
    this.grid.setAttribute("aria-activedescendant", active.id);
  }

  /** Marks the edges past which the board goes on. @param {string[]} edges */
  showCut(edges = []) {
    this.#sheet.dataset.cut = edges.join(" ");
    this.grid.ariaLabel = edges.length ? `Part of a board, cut at the ${edges.join(", ")}` : "Board";
  }

  scrollTo(/** @type {number} */ cell) {
    const [node, scroller] = [this.#nodeOf(cell), this.#scroller];
    if (!scroller.contains(node ?? null)) return;
    // Not scrollIntoView, which on a phone would also pull the page away from what the user is reading.
    const [box, frame] = [node.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const margin = 24 + box.width;
    /** @param {number} low @param {number} high @param {number} from @param {number} to */
    const excess = (low, high, from, to) => (low < from + 24 ? low - from - margin : high > to ? high - to + margin : 0);
    scroller.scrollBy(
      excess(box.left, box.right, frame.left, frame.left + scroller.clientWidth),
      excess(box.top, box.bottom, frame.top, frame.top + scroller.clientHeight),
    );
  }

  /** The buttons that size the cells, for the mode to place. */
  zoomButtons() {
    /** @type {[string, string, () => number | "fit"][]} */
    const choices = [
      ["−", "Zoom out", () => SIDES.findLast((side) => side < this.#side) ?? this.#side],
      ["Fit", "Fit the whole board", () => "fit"],
      ["+", "Zoom in", () => SIDES.find((side) => side > this.#side) ?? this.#side],
    ];
    const buttons = choices.map(([text, ariaLabel, zoom]) =>
      element("button", { type: "button", ariaLabel, onclick: () => this.zoom(zoom()) }, text),
    );
    return element("div", { className: "joined zoom", role: "group", ariaLabel: "Zoom" }, buttons);
  }

  zoom(/** @type {number | "fit"} */ zoom) {
    this.#zoom = zoom;
    this.#resize();
  }

  #nodeOf(/** @type {number} */ cell) {
    return this.#nodes[cell] ?? this.#outlines.groups[cell - this.#nodes.length];
  }

  /** Plain squares flow into rows, which is far quicker than placing each. Other cells wait for their outlines.
   * @param {GivenBoard} board @param {string[]} symbols */
  #build(board, symbols) {
    this.#size = [widthOf(board), heightOf(board)];
    const [width, height] = this.#size;
    this.#nodes = range(width * height).map((cell) => {
      const node = element("div", { id: this.#prefix + cellName(board, cell), role: "gridcell" });
      node.dataset.cell = String(cell);
      return node;
    });
    this.#faces = [];
    const nodes = this.#nodes.map((node, cell) => symbols[cell] !== null && node);
    const rows = range(height).map((place) => nodes.slice(place * width, (place + 1) * width));
    fill(this.grid, rows.map((cells) => cells.some(Boolean) && element("div", { role: "row" }, cells)));
    this.#rulers.forEach((ruler, axis) => {
      fill(ruler, range(this.#size[axis]).map((place) => element("span", {}, String(place + 1))));
    });
    this.#sheet.classList.remove("shaped");
    this.#sheet.classList.toggle("unshaped", !isClassic(board));
    this.zoom(null);
  }

  #takeShape(/** @type {Shape} */ { size, rulers }) {
    this.#size = size;
    const label = (/** @type {[string, number]} */ [text, at]) => {
      const node = element("span", {}, text);
      node.style.setProperty("--at", String(at));
      return node;
    };
    for (const [axis, ruler] of this.#rulers.entries()) fill(ruler, rulers[axis].map(label));
    this.#sheet.classList.replace("unshaped", "shaped");
    this.ring(...this.#rings);
    this.#resize();
  }

  #resize() {
    this.#sheet.style.setProperty("--columns", String(this.#size[0]));
    this.#sheet.style.setProperty("--rows", String(this.#size[1]));
    const scroller = this.#scroller;
    const style = getComputedStyle(scroller);
    // On a narrow page the scroller is as tall as the board, up to a maximum; on a wide one it fills the window.
    const room = [scroller.offsetWidth, parseFloat(style.maxHeight) || scroller.offsetHeight];
    const fitting = Math.min(...room.map((length, axis) => (length - RULER) / this.#size[axis]));
    const fitted = Math.max(Math.min(Math.floor(fitting), LARGEST_FITTED), 3);
    const readable = Math.max(fitted, Number(style.getPropertyValue("--least-side")));
    this.#side = this.#zoom === "fit" ? fitted : (this.#zoom ?? readable);
    this.#sheet.style.setProperty("--side", `${this.#side}px`);
    this.#sheet.classList.toggle("tiny", this.#side < 16);
  }
}
