// Asking the server. An answer is a stream of events, and dropping the connection cancels the work behind it.

import { state, update } from "./state.js";

const UNREACHABLE = "the server does not answer. Is cspmine edit still running?";
const BROKEN_OFF = "the server's answer broke off. Try again";
const RETRY_MS = 1000;

/** Carries one question at a time. Once another is asked, or `cancel` is called, no more is heard of the last. */
export class Channel {
  /** @type {AbortController} */ #controller = null;

  cancel() {
    this.#controller?.abort();
  }

  /** `handlers` has a function for each type of event that matters. The last event is `done` or `error`.
   * @param {string} route @param {object} body @param {Handlers} handlers */
  async ask(route, body, handlers) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    for await (const event of answerTo(route, body, signal)) {
      if (!signal.aborted) handlers[/** @type {keyof Events} */ (event.type)]?.(event);
    }
  }
}

/** @param {string} route @param {object} body @param {AbortSignal} signal */
async function* answerTo(route, body, signal) {
  let last;
  try {
    const payload = body instanceof Blob ? body : JSON.stringify(body);
    const response = await fetch(`api/${route}`, { method: "POST", body: payload, signal });
    for await (const line of linesOf(response)) {
      last = JSON.parse(line);
      yield last;
    }
  } catch {
    // Reported below, like any other answer that breaks off.
  }
  if (last?.type === "done" || last?.type === "error" || signal.aborted) return;
  const offline = !(await serverAnswers());
  yield { type: "error", text: offline ? UNREACHABLE : BROKEN_OFF, offline };
  if (offline) awaitServer();
}

const serverAnswers = () => fetch("icon.svg").then(({ ok }) => ok, () => false);

/** Whoever was left without an answer watches `state.offline`, and asks again when it ends. */
async function awaitServer() {
  if (state.offline) return;
  update({ offline: true });
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while (!(await serverAnswers()));
  update({ offline: false });
}

async function* linesOf(/** @type {Response} */ response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines;
  }
  if (rest) yield rest;
}
