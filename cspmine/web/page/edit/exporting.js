// Taking the position out: to the clipboard, or as a file.

import { Channel } from "../api.js";
import { positionOf } from "../board/board.js";
import { byId, download, isDialogOpen, isTyping } from "../dom.js";
import { notify, sentence } from "../notices.js";
import { state } from "../state.js";

const channel = new Channel();
const [dialog, textField, note] = [byId("export"), byId("export-text"), byId("export-note")];
let fileName = "";

const exported = () => ({ ...positionOf(state.board), deal: state.board.deal });

export function connectExport() {
  byId("open-export").onclick = open;
  byId("export-format").onchange = preview;
  byId("download").onclick = () => {
    download(fileName, textField.value);
    dialog.close();
  };
  byId("copy").onclick = () =>
    copy(textField.value, () => {
      textField.select();
      note.textContent = "The browser would not copy it. The text is selected: press Ctrl+C.";
    });
  document.addEventListener("copy", (event) => {
    if (state.mode !== "edit" || isTyping(event) || isDialogOpen() || String(getSelection())) return;
    event.preventDefault();
    channel.ask("write", exported(), {
      text: ({ text }) => copy(text, open),
      error: ({ text }) => notify(text),
    });
  });
}

function open() {
  preview();
  dialog.showModal();
}

function preview() {
  /** @param {string} text @param {string[]} notes */
  const show = (text, notes) => {
    textField.value = text;
    note.textContent = notes.map(sentence).join(" ");
    byId("copy").disabled = byId("download").disabled = !text;
  };
  show("", []);
  channel.ask("write", { ...exported(), to: byId("export-format").value || null }, {
    text: ({ text, name, notes }) => {
      fileName = name;
      show(text, notes);
    },
    error: ({ text }) => show("", [text]),
  });
}

/** @param {string} text @param {() => void} onRefusal */
async function copy(text, onRefusal) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return onRefusal();
  }
  dialog.close();
  notify("The position is copied");
}
