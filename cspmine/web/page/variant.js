// The dialog that chooses a tiling and rules, for the Edit mode and the Play mode.

import { hasOwnShape, variantOf } from "./board/board.js";
import { byId, element } from "./dom.js";

/** @type {Record<string, string>} */
const CELLS = { hex: "hexagons", triangle: "triangles" };

const [dialog, clues] = [byId("variant"), byId("variant-clues")];
const form = dialog.querySelector("form");
const tiling = /** @type {RadioNodeList} */ (form.elements.namedItem("tiling"));
/** @type {(Rule & {control: HTMLOptionElement | HTMLInputElement})[]} */ let rules = [];

/** A few words that name a game. The classic one has none. */
export const variantName = (/** @type {Variant} */ variant) =>
  hasOwnShape(variant) ? "a level" : [CELLS[variant.tiling], ...(variant.rules ?? [])].filter(Boolean).join(", ");

export const variantLabel = (/** @type {Variant} */ variant) => (variantName(variant) ? `Variant: ${variantName(variant)}` : "Variant…");

export function connectVariant(/** @type {Rule[]} */ given) {
  rules = given.map((rule) => {
    const text = rule.tag === rule.name ? rule.name : `${rule.tag}: ${rule.name}`;
    const control = rule.is_clue ? new Option(text, rule.tag) : element("input", { type: "checkbox", name: "rule", value: rule.tag });
    if (rule.is_clue) clues.append(control);
    else byId("variant-layouts").append(element("label", { title: rule.words }, control, text));
    return { ...rule, control };
  });
}

/** `take` gets the choice. A game that is to be dealt cannot be Mosaic.
 * @param {Variant} variant @param {(variant: Variant) => void} take */
export function chooseVariant(variant, take, isDealt = false) {
  show(variant, isDealt);
  form.onchange = () => show(chosen(), isDealt);
  const close = (/** @type {Variant} */ { tiling, rules }) => (dialog.close(), take({ tiling, rules }));
  byId("variant-classic").onclick = () => close({});
  form.onsubmit = (event) => (event.preventDefault(), close(chosen()));
  dialog.showModal();
}

function chosen() {
  const picked = new FormData(form).getAll("rule");
  return variantOf({ tiling: tiling.value, rules: rules.map(({ tag }) => tag).filter((tag) => picked.includes(tag)) });
}

/** @param {Variant} variant @param {boolean} isDealt */
function show(variant, isDealt) {
  tiling.value = variant.tiling ?? "square";
  for (const { control, tag, needs_squares } of rules) {
    control.disabled = (needs_squares && tiling.value !== "square") || (isDealt && tag === "mosaic");
  }
  const held = rules.filter(({ control, tag }) => !control.disabled && variant.rules?.includes(tag));
  clues.value = held.find(({ is_clue }) => is_clue)?.tag ?? "";
  for (const rule of rules) if ("checked" in rule.control) rule.control.checked = held.includes(rule);
  byId("variant-words").textContent = held.map(({ words }) => words).join(" ") || "Each number counts the mines that touch it.";
}
