// Bringing things in, in any mode: by pasting, by dropping, or through the dialog. The server does all the reading.

import { Channel } from "./api.js";
import { hasOwnShape, heightOf, isUnopened, symbolsOf, widthOf } from "./board/board.js";
import { byId, isDialogOpen, isTyping } from "./dom.js";
import { read, write } from "./keeping.js";
import { sentence } from "./notices.js";
import { state } from "./state.js";

const DRAFT_KEY = "cspmine.draft";
const LONGEST_DRAFT = 100_000;

const channel = new Channel();
const [dialog, form] = [byId("import"), byId("import").querySelector("form")];
const [textField, fileField] = [byId("import-text"), byId("import-file")];
/** @type {Pick<Handlers, "board" | "replay">} */ const takers = {};

/** Says who takes a board, or a replay, once it is read. @param {typeof takers} taker */
export const onImport = (taker) => Object.assign(takers, taker);

export function connectImport(/** @type {string[]} */ formats) {
  byId("import-format").append(...formats.map((format) => new Option(format)));
  textField.value = read(DRAFT_KEY) ?? "";
  for (const button of document.querySelectorAll("[data-import]")) button.addEventListener("click", () => open(""));
  form.onsubmit = (event) => {
    event.preventDefault();
    loadFromDialog();
  };
  textField.oninput = () => {
    fileField.value = "";
    write(DRAFT_KEY, textField.value.length <= LONGEST_DRAFT ? textField.value : null);
  };
  fileField.onchange = () => fileField.files.length && loadFromDialog();
  // On Linux, the middle button pastes whatever text is selected. Here it chords.
  let isMiddleClick = false;
  document.addEventListener("mouseup", ({ button }) => {
    isMiddleClick = button === 1;
    setTimeout(() => (isMiddleClick = false));
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    const isForField = isTyping(event) && (dialog.open ? text !== "" : /^\s*-?[0-9]+\s*$/.test(text));
    if (isForField || isMiddleClick || (isDialogOpen() && !dialog.open)) return;
    event.preventDefault();
    receive(event.clipboardData);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (isTyping(event) && event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    if (dialog.open || !isDialogOpen()) receive(event.dataTransfer, true);
  });
}

/** What was typed in the dialog stays there until it is loaded. */
function open(/** @type {string} */ message) {
  byId("import-error").textContent = message;
  if (!dialog.open) dialog.showModal();
}

function receive(/** @type {DataTransfer} */ transfer, preferFile = false) {
  const text = transfer.getData("text/plain");
  // A spreadsheet copies a picture of its cells along with their text.
  const source = transfer.files.length > 0 && (preferFile || !text) ? transfer.files[0] : text;
  if (!source) return;
  load(source, dialog.open ? options() : [], (event) => {
    if (event.type !== "board" || source !== text || isSurelyABoard(event.board)) return take(event);
    const size = `${widthOf(event.board)}x${heightOf(event.board)}`;
    hold(source, `That may not be a position. It reads as a board of ${size}: press Load to use it.`);
  });
}

/** A stray word or number reads as one row, and a column of figures as cells that are all open. */
const isSurelyABoard = (/** @type {GivenBoard} */ board) =>
  board.mines !== null || (heightOf(board) > 1 && symbolsOf(board).some(isUnopened));

const options = () => [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);

function loadFromDialog() {
  load(fileField.files[0] ?? textField.value, options(), (event) => {
    form.reset();
    write(DRAFT_KEY, null);
    take(event);
  });
}

function take(/** @type {Reading} */ event) {
  dialog.close();
  if (event.type === "board") takers.board(event);
  else takers.replay(event);
}

/** What was not taken goes into the dialog's fields, so that it is there to be corrected.
 * @param {File | string} source @param {string} message */
function hold(source, message) {
  const chosen = new DataTransfer();
  if (source instanceof File) chosen.items.add(source);
  else textField.value = source;
  fileField.files = chosen.files;
  open(message);
}

/** @param {File | string} source @param {string[][]} options @param {typeof take} onRead */
async function load(source, options, onRead) {
  const [content, name] = [new Blob([source]), source instanceof File ? source.name : ""];
  try {
    await content.slice(0, 1).arrayBuffer();
  } catch {
    fileField.value = "";
    return open(`${name} cannot be read. If it has changed on disk since you chose it, choose it again.`);
  }
  const { tiling = "square", rules = [] } = state.mode === "edit" && !hasOwnShape(state.board) ? state.board : {};
  channel.ask(`read?${new URLSearchParams([...options, ["name", name], ["tiling", tiling], ["rules", String(rules)]])}`, content, {
    board: (event) => onRead({ ...event, file: content }),
    replay: onRead,
    error: ({ text }) => hold(source, sentence(text)),
  });
}
