// Starts the page.

import { followSpotlight } from "./board/spotlight.js";
import { startEdit } from "./edit/start.js";
import { connectModes } from "./modes.js";

const start = await (await fetch("api/start")).json();

connectModes();
startEdit(start);
followSpotlight();
for (const button of document.querySelectorAll("[data-close]")) button.onclick = () => button.closest("dialog").close();
