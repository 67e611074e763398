// What a `BoardView` adds for any game but the classic one: cells cut to the server's outlines, the clues beside them,
// the rules in words, and the cells that the clue under the pointer counts.

import { Channel } from "../api.js";
import { closest, element, fill, paragraph } from "../dom.js";
import { state, watch } from "../state.js";
import { COVERED, partsOf, positionOf, sizeOf, symbolAt, symbolsOf, widthOf } from "./board.js";
import { swatch, withClue } from "./faces.js";

const SPARE_COLOURS = ["teal", "orchid", "olive", "chocolate", "slateblue", "crimson"];

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Children[]} children */
function drawn(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  fill(node, ...children);
  return node;
}

const pathOf = (/** @type {Point[][]} */ polygons) => polygons.map((points) => `M${points.join("L")}Z`).join("");
/** @param {Point} one @param {Point} other */
const distance = ([x, y], [u, v]) => Math.hypot(u - x, v - y);
/** @param {Point} from @param {Point} to @param {number} share @returns {Point} */
const towards = ([x, y], [u, v], share) => [x + (u - x) * share, y + (v - y) * share];
/** @param {Point[]} points @returns {Point} */
const centreOf = (points) => points.reduce((mean, point, before) => towards(mean, point, 1 / (before + 1)));
const cornerOf = (/** @type {Point[]} */ square) => square.slice(1).map((point) => towards(square[2], point, 0.36));
const shrunk = (/** @type {Point[]} */ outline) => outline.map((point) => towards(point, centreOf(outline), 0.1));

/** @param {HTMLElement} node @param {Record<string, number>} lengths */
function setLengths(node, lengths) {
  for (const [name, length] of Object.entries(lengths)) node.style.setProperty(`--${name}`, length.toFixed(3));
}

/** The node is a disc that holds the outline, and is clipped to it. Its face has the largest disc within the outline.
 * @param {HTMLElement} node @param {Point[]} outline */
function cutTo(node, outline) {
  const [x, y] = centreOf(outline);
  const corners = outline.map(/** @returns {Point} */ ([u, v]) => [u - x, v - y]);
  const reach = 0.02 + Math.max(...corners.map((corner) => Math.hypot(...corner)));
  const sides = corners.map((corner, place) => [corner, corners.at(place - 1)]).filter(([one, other]) => distance(one, other) > 0);
  const inner = Math.min(reach, ...sides.map(([one, other]) => Math.abs(one[0] * other[1] - one[1] * other[0]) / distance(one, other)));
  setLengths(node, { x, y, reach, inner: Math.max(inner, reach / 4) });
  node.style.clipPath = `polygon(${corners.map((corner) => corner.map((length) => `${(50 + (50 * length) / reach).toFixed(1)}%`).join(" "))})`;
}

export class Outlines {
  layer = element("div", { className: "outlines" });
  caption = element("div", { className: "row caption", hidden: true });
  /** @type {HTMLElement[]} */ groups = []; // they are numbered on from the cells

  #channels = { shape: new Channel(), counted: new Channel() };
  #lit = drawn("path", { class: "counted" });
  #onShape;
  #key = "";
  #pointing = "";
  /** @type {GivenBoard} */ #board = null;
  /** @type {HTMLElement[]} */ #nodes = [];
  /** @type {Shape} */ #shape = null;
  /** @type {number} */ #pointed = null;
  /** @type {number} */ #selected = null;

  /** @param {HTMLElement} sheet @param {(shape: Shape) => void} onShape */
  constructor(sheet, onShape) {
    this.#onShape = onShape;
    const cellOf = (/** @type {Event} */ event) => closest(event, "[data-cell]")?.getAttribute("data-cell");
    const point = (/** @type {string} */ cell) => {
      this.#pointed = cell ? Number(cell) : null;
      this.#light();
    };
    for (const area of [sheet, this.caption]) {
      area.addEventListener("pointerover", (event) => point(cellOf(event)));
      area.addEventListener("focusin", (event) => cellOf(event) && point(cellOf(event)));
      area.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || point(null));
    }
    watch(["offline"], () => this.#board && !state.offline && this.#ask(this.#board));
  }

  /** Null is a classic board. @param {GivenBoard} board @param {HTMLElement[]} nodes */
  follow(board, nodes) {
    const marks = board && symbolsOf(board).map((symbol, cell) => (symbol === null ? cell : partsOf(symbol).tag));
    const key = JSON.stringify(board && [board.tiling, board.rules, board.graph, board.groups, [...new Set(marks)].sort()]);
    const isNew = nodes !== this.#nodes;
    [this.#board, this.#nodes] = [board, nodes];
    if (isNew) {
      [this.#shape, this.#pointed, this.groups, this.caption.hidden] = [null, null, [], true];
      this.#channels.shape.cancel();
      fill(this.layer);
    }
    if (board && (isNew || key !== this.#key)) this.#ask(board);
    this.#key = key;
    this.#light();
  }

  /** The keyboard points too. */
  select(/** @type {number} */ cell) {
    if (cell !== null && cell !== this.#selected) this.#pointed = null;
    this.#selected = cell;
    this.#light();
  }

  /** A board whose clues or rules are refused is still drawn, so that it can be mended. */
  #ask(/** @type {GivenBoard} */ { rows, tiling, rules, graph, groups }, isBare = false) {
    const bare = () => ({ rows: rows.map((row) => [...row].map((symbol) => symbol && COVERED)), tiling, graph, groups });
    this.#channels.shape.ask("shape", { rows, tiling, rules, graph, groups }, {
      shape: (shape) => this.#draw(shape),
      error: ({ offline }) => offline || isBare || this.#ask(bare(), true),
    });
  }

  #cellsOf(/** @type {Group} */ { cells }) {
    return cells.map(([row, column]) => row * widthOf(this.#board) + column);
  }

  #draw(/** @type {Shape} */ shape) {
    const { size, outlines, names, coloured, words } = shape;
    for (const [cell, outline] of outlines.entries()) if (outline) cutTo(this.#nodes[cell], outline);
    for (const row of new Set(this.#nodes.map((node) => node.parentElement).filter(Boolean))) {
      const depths = [...row.children].flatMap((node) => outlines[Number(node.getAttribute("data-cell"))].map(([, y]) => y));
      setLengths(row, { top: Math.min(...depths), bottom: Math.max(...depths) });
    }
    const marks = [
      drawn("path", { class: "seams", d: pathOf(outlines.filter(Boolean)) }),
      drawn("path", { fill: "grey", d: pathOf(coloured.map((cell) => cornerOf(outlines[cell]))) }),
    ];
    /** @type {HTMLElement[][]} */ const [placed, listed] = [[], []];
    this.groups = (this.#board.groups ?? []).map((group, number) => {
      const [node, at, cells] = [swatch(withClue({ kind: "open" }, group.value)), shape.groups[number], this.#cellsOf(group)];
      const label = `${group.value} in ${group.name}`;
      Object.assign(node, { ariaHidden: null, role: "img", tabIndex: 0, ariaLabel: label, title: label });
      node.dataset.cell = String(outlines.length + number);
      if (at) {
        setLengths(node, { x: at[0], y: at[1] });
        placed.push(node);
        const [near] = cells.map((cell) => centreOf(outlines[cell])).sort((one, other) => distance(one, at) - distance(other, at));
        if (near) marks.push(drawn("path", { class: "way", d: pathOf([[0.36, 0.52].map((far) => towards(at, near, far / (distance(at, near) || 1)))]) }));
      } else {
        const named = group.name.replace(/^the | cells$| /g, "");
        const colour = CSS.supports("color", named) && /^[a-z]+$/.test(named) ? named : SPARE_COLOURS[listed.length % SPARE_COLOURS.length];
        node.style.borderColor = colour;
        marks.push(drawn("path", { class: "colour", stroke: colour, d: pathOf(cells.map((cell) => shrunk(outlines[cell]))) }));
        listed.push(element("span", { className: "row" }, node, `in ${group.name}`));
      }
      return node;
    });
    const texts = names.map(([name, x, y]) => drawn("text", { x, y }, name));
    fill(this.layer, drawn("svg", { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" }, marks, texts, this.#lit), placed);
    fill(this.caption, listed, words && paragraph(words));
    this.caption.hidden = !this.caption.hasChildNodes();
    [this.#shape, this.#pointing] = [shape, ""];
    this.#onShape(shape);
    this.#light();
  }

  #light() {
    const [board, cell] = [this.#shape && this.#board, this.#pointed ?? this.#selected];
    const subject = board && cell !== null && (board.groups?.[cell - sizeOf(board)] ?? (cell < sizeOf(board) && symbolAt(board, cell)));
    const pointing = JSON.stringify([cell, subject]);
    if (pointing === this.#pointing) return;
    this.#pointing = pointing;
    /** @param {number[]} cells */
    const show = (cells) => {
      this.#lit.setAttribute("d", pathOf(cells.map((cell) => this.#shape.outlines[cell]).filter(Boolean)));
      for (const node of this.layer.parentElement.querySelectorAll("[data-counted]")) node.removeAttribute("data-counted");
      for (const cell of cells) this.#nodes[cell].toggleAttribute("data-counted", true);
    };
    this.#channels.counted.cancel();
    show(subject && typeof subject === "object" ? this.#cellsOf(subject) : []);
    if (typeof subject !== "string" || !partsOf(subject).clue) return;
    this.#channels.counted.ask("counted", { ...positionOf(board), cell }, { counted: ({ cells }) => show(cells) });
  }
}
