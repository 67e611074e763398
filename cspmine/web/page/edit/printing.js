// Printing a dealt board, on the sheets that `cspmine generate` draws. The browser's own Print shows the position.

import { Channel } from "../api.js";
import { byId, element, fill } from "../dom.js";
import { notify } from "../notices.js";
import { state, watch } from "../state.js";

const channel = new Channel();

export function connectPrinting() {
  byId("print").onclick = () => {
    notify("Drawing the sheet");
    channel.ask("sheet", { ...state.board.deal.order, key: byId("print-key").checked }, {
      pages: ({ pages }) => printPages(pages),
      error: ({ text }) => notify(text),
    });
  };
  addEventListener("afterprint", discardPages);
  watch(["board"], () => {
    channel.cancel();
    discardPages();
  });
}

/** As images, the pages can run no script and load nothing, whatever the seed says. */
async function printPages(/** @type {string[]} */ pages) {
  discardPages();
  const images = pages.map((page, number) => {
    const src = URL.createObjectURL(new Blob([page], { type: "image/svg+xml" }));
    return element("img", { src, alt: number === 0 ? "The board" : "The answer key" });
  });
  fill(byId("pages"), images);
  await Promise.all(images.map((image) => image.decode()));
  print();
}

function discardPages() {
  for (const image of byId("pages").querySelectorAll("img")) URL.revokeObjectURL(image.src);
  fill(byId("pages"));
}
