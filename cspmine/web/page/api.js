// Asking the server. An answer is a stream of events, and dropping the connection cancels the work behind it.

const UNREACHABLE = "the server does not answer. Is cspmine edit still running?";

/** Carries one question at a time. Once another is asked, or `cancel` is called, no more is heard of the last. */
export class Channel {
  #controller = null;

  cancel() {
    this.#controller?.abort();
  }

  /** `handlers` has a function for each type of event that matters. The last event is `done` or `error`. */
  async ask(route, body, handlers) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    for await (const event of answerTo(route, body, signal)) {
      if (!signal.aborted) handlers[event.type]?.(event);
    }
  }
}

async function* answerTo(route, body, signal) {
  let last;
  try {
    const payload = body instanceof Blob ? body : JSON.stringify(body);
    const response = await fetch(`api/${route}`, { method: "POST", body: payload, signal });
    for await (const line of linesOf(response)) yield (last = JSON.parse(line));
  } catch {
    // Reported below, like any other answer that breaks off.
  }
  if (last?.type !== "done" && last?.type !== "error") yield { type: "error", text: UNREACHABLE };
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines;
  }
  if (rest) yield rest;
}
