// The buttons and fields around the board.

import {
  NEW_BOARD, canWrap, cleared, flagCount, hasOwnShape, heightOf, isClassic, resized, totalOf, widthOf, withCut, withTotal,
} from "../board/board.js";
import { levelButtons } from "../board/levels.js";
import { byId, fill } from "../dom.js";
import { view } from "./grid.js";
import { canRedo, canUndo, edit, redo, replace, undo } from "./history.js";
import { notify, offer } from "../notices.js";
import { state, update, watch } from "../state.js";
import { chooseVariant, variantName } from "../variant.js";
import { takeAsWhole } from "./picture.js";
import { forgetBoard } from "./storage.js";

const [flagRadios, cutBoxes] = [byId("flags"), byId("cut")].map((group) => [...group.querySelectorAll("input")]);

export function connectControls() {
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  byId("clear").onclick = () => replace(cleared(state.board), "Every cell is covered");
  byId("start-over").onclick = () => byId("starting-over").showModal();
  byId("confirm-start-over").onclick = startOver;
  fill(byId("levels"), levelButtons((width, height, mines) => edit(withTotal(resized(state.board, width, height), mines))));
  onNumber("width", (width) => resized(state.board, width, heightOf(state.board)));
  onNumber("height", (height) => resized(state.board, widthOf(state.board), height));
  onNumber("mines", (mines) => withTotal(state.board, mines));
  onNumber("left", (left) => ({ ...state.board, mines: null, left }));
  byId("flags").onchange = () => edit({ ...state.board, flags: flagRadios.find((radio) => radio.checked).value });
  byId("open-variant").onclick = () =>
    chooseVariant(state.board, (variant) => {
      if (variantName(variant) !== variantName(state.board)) edit({ ...withCut(state.board, []), ...variant });
      view.focus();
    });
  byId("show-edges").onclick = () => (showEdges(), cutBoxes[0].focus());
  byId("cut").onchange = () => edit(withCut(state.board, cutBoxes.filter((box) => box.checked).map((box) => box.value)));
  byId("torus").onchange = () => edit({ ...state.board, torus: byId("torus").checked, deal: null });
  for (const name of /** @type {const} */ (["overlay", "tool"])) {
    for (const radio of byId(name).querySelectorAll("input")) {
      radio.onchange = () => update({ [name]: radio.value });
      watch([name], () => (radio.checked = radio.value === state[name]));
    }
  }
  watch(["board", "travelled"], showSettings);
  watch(["answer"], () => {
    const blamed = state.answer?.conflicts?.some(({ total }) => total);
    byId("mines").ariaInvalid = String(Boolean(blamed) && state.board.left === null);
    byId("left").ariaInvalid = String(Boolean(blamed) && state.board.left !== null);
  });
}

function startOver() {
  byId("starting-over").close();
  replace(NEW_BOARD, "This is a new board");
  update({ overlay: "chances", tool: "select" });
  forgetBoard();
}

/** A number takes effect when it is entered, not at each digit: on the way to 30, a width of 3 would cut the board.
 * @param {"width" | "height" | "mines" | "left"} id @param {(number: number) => Board} boardWith */
function onNumber(id, boardWith) {
  const input = byId(id);
  input.onkeydown = ({ key }) => {
    // An empty field would step from 0, and not from the number that it shows in italics.
    const steps = key === "ArrowUp" || key === "ArrowDown";
    if (steps && input.value === "" && /[0-9]/.test(input.placeholder)) input.value = input.placeholder;
    if (key === "Enter") view.focus(); // or the rows typed next would go into the field
  };
  input.onchange = () => {
    if (!input.checkValidity()) {
      notify(`${input.labels[0].textContent.trim()} must be a whole number from ${input.min} to ${input.max}`);
      return showSettings();
    }
    edit(boardWith(input.value === "" ? null : input.valueAsNumber));
    if (state.board.cut && input.value !== "" && (id === "mines" || id === "left")) {
      offer("It is whole", takeAsWhole, "The total is not used while the board is cut, as mines may lie past the cut");
    }
  };
}

function showEdges() {
  [byId("edges").hidden, byId("show-edges").hidden] = [false, true];
}

function showSettings() {
  const { board } = state;
  const total = totalOf(board);
  byId("width").valueAsNumber = widthOf(board);
  byId("height").valueAsNumber = heightOf(board);
  // Whichever of the two was given stays fixed as flags come and go; the other follows it, as a placeholder.
  Object.assign(byId("mines"), { value: board.mines ?? "", placeholder: total ?? "–" });
  const left = total === null ? "–" : total - flagCount(board);
  Object.assign(byId("left"), { value: board.left ?? "", placeholder: left });
  for (const radio of flagRadios) radio.checked = radio.value === board.flags;
  if (board.cut || board.torus) showEdges();
  for (const box of cutBoxes) Object.assign(box, { checked: board.cut?.includes(box.value), disabled: board.torus || !isClassic(board) });
  Object.assign(byId("torus"), { checked: board.torus, disabled: !canWrap(board) || Boolean(board.cut) || hasOwnShape(board) });
  for (const id of /** @type {const} */ (["width", "height", "open-variant"])) byId(id).disabled = hasOwnShape(board);
  byId("undo").disabled = !canUndo();
  byId("redo").disabled = !canRedo();
  for (const button of byId("levels").querySelectorAll("button")) {
    button.disabled = hasOwnShape(board);
    button.ariaPressed = String(button.value === `${widthOf(board)}x${heightOf(board)}x${total}`);
  }
}
