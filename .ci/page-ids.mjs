// Tells TypeScript the element behind each id in the page's markup, so that it can check the calls of `byId`.

import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";

const PAGE = "cspmine/web/page";

const fields = readdirSync(PAGE, { recursive: true })
  .filter((path) => path.endsWith(".html"))
  .flatMap((path) => [...readFileSync(`${PAGE}/${path}`, "utf8").matchAll(/<(\w+)[^>]*\sid="([^"]+)"/g)])
  .map(([, tag, id]) => `  "${id}": (HTMLElementTagNameMap & Omit<SVGElementTagNameMap, "a">)["${tag}"];\n`);

mkdirSync("build", { recursive: true });
writeFileSync("build/page-ids.d.ts", `interface ElementOfId {\n${fields.join("")}}\n`);
