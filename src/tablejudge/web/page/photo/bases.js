// The size of a base: one of the pack's, or one that the player has measured, which is kept.

import { transact } from "../state/storage.js";
import { changed } from "../table/pieces.js";
import { figure, mmPer, tidy } from "../table/units.js";
import { button, checkbox, chips, columns, hint, lengthField } from "../ui/controls.js";
import { spoken } from "../ui/words.js";
import { isRound, withPiece } from "./draft.js";

/** @import { Base, Pack } from "../types.js" */
/** @import { Draft, Marked } from "./draft.js" */
/** @import { Step, Tracing } from "./tracing.js" */

/** A smaller number was meant in centimetres or inches. */
const LEAST_MM = 8;

/** @type {Record<string, Base>} The game's measured bases by name, in millimetres. */
let measured = {};

/** @param {Pack} pack */
export async function recallBases(pack) {
  const [kept] = await transact((store) => [store.get(["bases", pack.name])]).catch(() => []);
  measured = kept ?? {};
}

/** @type {(draft: Draft, name: string) => Partial<Marked>} */
function keysOf({ table, pack }, name) {
  if (!Object.hasOwn(measured, name)) return { base: name, nominal: undefined, size: undefined };
  const sides = Object.entries(measured[name]).map(([side, mm]) => [side, tidy(mm / mmPer(table))]);
  const size = pack.sizes.includes(name) ? name : undefined;
  return { base: Object.fromEntries(sides), nominal: undefined, size };
}

/** @type {(draft: Draft, piece: Marked) => string | undefined} */
function nameOfBase(draft, { base, nominal, size }) {
  const isIt = (/** @type {string} */ name) =>
    JSON.stringify(keysOf(draft, name).base) === JSON.stringify(base);
  return typeof base === "string" ? base : (nominal ?? size ?? Object.keys(measured).find(isIt));
}

/** @type {(draft: Draft, name: string) => string} A name that is no size in the rules says little. */
function labelOf({ table, pack }, name) {
  if (pack.sizes.includes(name) || !Object.hasOwn(pack.bases, name)) return spoken(name);
  const [base, mm] = measured[name] ? [measured[name], 1] : [pack.bases[name], mmPer(table)];
  const sides = Object.values(base).map((side) => figure(side * mm, 1));
  return `${spoken(name)}, ${measured[name] ? "" : "about "}${sides.join(" × ")} mm`;
}

/** @type {(draft: Draft, piece: Marked) => Draft} */
export const withMeasuring = (draft, piece) => ({
  ...draft,
  current: piece.id,
  measuring: { name: nameOfBase(draft, piece) ?? "", round: isRound(draft, piece) },
});

/** @type {(tracing: Tracing, piece: Marked, answer: (keys: Partial<Marked>) => void) => HTMLElement} */
export function sizeChips(tracing, piece, answer) {
  const { draft } = tracing;
  const own = nameOfBase(draft, piece);
  const chip = (/** @type {string} */ name) =>
    button(labelOf(draft, name), () => answer(keysOf(draft, name)), { pressed: name === own });
  return chips(
    "What size is its base?",
    ...Object.keys({ ...draft.pack.bases, ...measured }).map(chip),
    button("Measure it…", () => tracing.act(withMeasuring(draft, piece))),
  );
}

/** @type {(tracing: Tracing, piece: Marked, then: (draft: Draft) => void) => Step} */
export function measuringStep(tracing, piece, then) {
  const { draft } = tracing;
  const { name = "", round } = draft.measuring ?? {};
  const set = (/** @type {object} */ changes) =>
    tracing.act({ ...tracing.draft, measuring: { name, ...tracing.draft.measuring, ...changes } });
  /** @type {(label: string, key: "length" | "width") => HTMLElement} */
  const side = (label, key) =>
    lengthField(label, draft.measuring?.[key], (mm) => set({ [key]: mm }), {
      units: "mm",
      min: LEAST_MM,
      max: 500,
    });
  const chip = (/** @type {string} */ each) =>
    button(spoken(each || "another"), () => set({ name: each }), { pressed: each === name });

  function keep() {
    const { length = 0, width = 0 } = tracing.draft.measuring ?? {};
    if (!length || !(round || width)) throw new Error("Type its size first.");
    const called = name || `${round ? "round " : `${figure(width, 1)} × `}${figure(length, 1)} mm`;
    const alike = draft.pieces.filter((one) => one === piece || nameOfBase(draft, one) === called);
    measured = { ...measured, [called]: round ? { diameter: length } : { length, width } };
    transact((store) => [store.put(measured, ["bases", draft.pack.name])]).catch(() => {});
    const rest = changed(tracing.draft, { measuring: undefined });
    then(alike.reduce((next, { id }) => withPiece(next, id, keysOf(draft, called)), rest));
  }

  return {
    prompt: "Measure the base with a tape.",
    isForm: true,
    main: { label: "Keep this size", act: keep },
    panel: [
      chips("Which base is it?", ...[...Object.keys(draft.pack.bases), ""].map(chip)),
      checkbox("It is round", Boolean(round), (is) => set({ round: is })),
      round
        ? side("Diameter", "length")
        : columns(side("Length, back to front", "length"), side("Width", "width")),
      hint(
        "You may type a unit, as in 2.5 cm or 1 in. This phone keeps the size for later photos.",
      ),
    ],
  };
}
