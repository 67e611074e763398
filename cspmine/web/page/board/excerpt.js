// The small picture that comes with a step: its clues, its lettered groups and what it proves.

import { element } from "../dom.js";
import { faceOf, swatch } from "./faces.js";

/** @type {Record<string, Face>} */
const EARLIER = { s: { kind: "covered earlier-safe" }, m: { kind: "covered earlier-mine" } };

/** It only repeats what the step's words and the lit board say, so a screen reader skips it.
 * @param {Step} step */
export function excerptOf({ excerpt: { rows, top, left, boardWidth }, clues, safe, mined, letters }) {
  const label = (/** @type {number} */ number) => element("small", {}, number === null ? "" : String(number + 1));
  /** @param {string} symbol @param {number} index */
  const cell = (symbol, index) => {
    const node = swatch(EARLIER[symbol] ?? faceOf(symbol, safe.includes(index) ? "s" : mined.includes(index) ? "m" : "."));
    const group = letters.find(([, lettered]) => lettered === index);
    node.dataset.ring = [clues.includes(index) && "clue", group && groupRing(group[0])].filter(Boolean).join(" ");
    return node;
  };
  const columns = [...rows[0]].map((_, across) => label(left + across));
  const body = rows.flatMap((row, down) => [
    label(top + down),
    ...[...row].map((symbol, across) => cell(symbol, (top + down) * boardWidth + left + across)),
  ]);
  const node = element("span", { className: "excerpt", ariaHidden: "true" }, label(null), columns, body);
  node.style.setProperty("--columns", String(columns.length));
  return node;
}

/** The ring names of a cell that is in the groups of these letters. */
export const groupRing = (/** @type {string} */ letters) => ["group", ...letters].join(" ");
