// Bringing a position in: by pasting, by dropping, or through the dialog. The server does all the reading.

import { Channel } from "../api.js";
import { boardOf, heightOf, widthOf } from "../board/board.js";
import { byId, isDialogOpen, isTyping } from "../dom.js";
import { edit } from "./history.js";
import { notify, sentence } from "../notices.js";
import { state } from "../state.js";

const channel = new Channel();
const [dialog, form] = [byId("import"), byId("import").firstElementChild];
const [textField, fileField] = [byId("import-text"), byId("import-file")];

export function connectImport() {
  byId("open-import").onclick = () => {
    reset();
    dialog.showModal();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    load();
  };
  textField.oninput = () => (fileField.value = "");
  fileField.onchange = () => fileField.files.length && load();
  document.addEventListener("paste", (event) => {
    const isNumber = /^\s*-?[0-9]+\s*$/.test(event.clipboardData.getData("text/plain"));
    if (isDialogOpen() || (isTyping(event) && isNumber)) return;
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

export function offerFormats(formats) {
  byId("import-format").append(...formats.map((format) => new Option(format)));
}

function reset() {
  form.reset();
  byId("import-error").replaceChildren();
}

/** It goes by way of the dialog's fields, so that what cannot be read is there to be corrected. */
function receive(transfer, preferFile = false) {
  if (!dialog.open) reset();
  const text = transfer.getData("text/plain");
  // A spreadsheet copies a picture of its cells along with their text.
  if (transfer.files.length > 0 && (preferFile || !text)) {
    const chosen = new DataTransfer();
    chosen.items.add(transfer.files[0]);
    fileField.files = chosen.files;
  } else {
    fileField.value = "";
    textField.value = text;
  }
  load();
}

function load() {
  const options = ["format", "symbols", "start"].map((name) => [name, byId(`import-${name}`).value.trim()]);
  channel.ask(`read?${new URLSearchParams(options)}`, fileField.files[0] ?? new Blob([textField.value]), {
    board: ({ board, notes }) => {
      dialog.close();
      edit(boardOf({ ...board, flags: state.board.flags }), { selected: null });
      const total = board.mines === null ? "no mine total" : `a mine total of ${board.mines}`;
      notify(`Read a position of ${widthOf(board)}x${heightOf(board)} with ${total}`, ...notes);
    },
    error: ({ text }) => {
      byId("import-error").textContent = sentence(text);
      if (!dialog.open) dialog.showModal();
    },
  });
}
