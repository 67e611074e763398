// A client for `cspmine serve`, and a game that it plays to the end.
// Run it with: node examples/client.mjs
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

export class Engine {
  #server;
  #waiting = new Map();
  #lastId = 0;
  #failure = null;

  constructor(command = "cspmine", ...words) {
    this.#server = spawn(command, [...words, "serve"], { stdio: ["pipe", "pipe", "inherit"] });
    createInterface({ input: this.#server.stdout }).on("line", (line) => this.#settle(JSON.parse(line)));
    this.#server.on("error", (error) => this.#fail(error));
    this.#server.stdin.on("error", (error) => this.#fail(error));
    this.#server.on("close", () => this.#fail(new Error("cspmine serve has ended")));
  }

  /** Resolves to the command's record, or rejects with the reply's error. */
  ask(op, request) {
    if (this.#failure) return Promise.reject(this.#failure);
    const id = ++this.#lastId;
    this.#server.stdin.write(JSON.stringify({ ...request, id, op }) + "\n");
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  close() {
    this.#server.stdin.end();
  }

  #settle(reply) {
    const [[id, { resolve, reject }]] = this.#waiting; // replies come in order, even those that have no id
    this.#waiting.delete(id);
    if (reply.error) reject(new Error(reply.error));
    else resolve(reply);
  }

  #fail(error) {
    this.#failure ??= error;
    for (const { reject } of this.#waiting.values()) reject(this.#failure);
    this.#waiting.clear();
  }
}

async function play(engine) {
  const { width, height, mines, layout, start } = await engine.ask("generate", { board: "beginner", seed: "client" });
  const cells = Array.from({ length: height }, () => Array(width).fill("?"));
  const number = (row, column) => layout.filter(([r, c]) => Math.abs(r - row) < 2 && Math.abs(c - column) < 2).length;
  for (let safe = [start]; safe.length; ) {
    for (const [row, column] of safe) cells[row][column] = number(row, column);
    ({ safe } = await engine.ask("check", { rows: cells.map((row) => row.join("")), mines, time_limit: 1 }));
  }
  console.log(cells.map((row) => row.join(" ")).join("\n"));
  console.log(`${cells.flat().filter((cell) => cell === "?").length} cells are left, for ${mines} mines.`);
}

if (process.argv[1] && import.meta.url === pathToFileURL(process.argv[1]).href) {
  const engine = new Engine(...process.argv.slice(2));
  await play(engine).finally(() => engine.close());
}
