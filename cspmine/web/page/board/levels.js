// The three usual sizes.

import { element } from "../dom.js";

const LEVELS = { Beginner: "9x9x10", Intermediate: "16x16x40", Expert: "30x16x99" };

/** A button for each, with its size as its value. A press calls `choose(width, height, mines)`. */
export const levelButtons = (/** @type {(...size: number[]) => void} */ choose) =>
  Object.entries(LEVELS).map(([name, value]) =>
    element("button", { type: "button", value, onclick: () => choose(...value.split("x").map(Number)) }, name),
  );
