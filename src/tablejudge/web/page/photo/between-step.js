// The last step: whatever lies between the two, and which pieces touch.

import { button, checkbox, section, segments } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { doubtOf } from "./base-controls.js";
import { isMarked, pieceOf, without, withTracing } from "./draft.js";
import { begun, pieceStep, turnedTo } from "./piece-step.js";

/** @import { Marked } from "./draft.js" */
/** @import { Tracing, Step } from "./tracing.js" */

/** @type {[string, string][]} */
const SORTS = [
  ["area", "Terrain"],
  ["wall", "Thin wall"],
  ["model", "Model"],
];

/** @type {(tracing: Tracing) => Step} */
export function betweenStep(tracing) {
  const { draft } = tracing;
  const piece = pieceOf(draft);
  if (piece) {
    const step = pieceStep(tracing, piece);
    return { ...step, panel: [contacts(tracing), ...step.panel] };
  }
  const rows = draft.pieces.filter(isMarked).map((one) => listed(tracing, one));
  return {
    prompt: "Tap anything that lies between them, or go on to the verdict.",
    isDone: true,
    onMark: (tap) => tracing.act(begun(draft, draft.sort, tap)),
    panel: [
      contacts(tracing),
      segments("What to mark", SORTS, draft.sort, (sort) => tracing.act({ ...draft, sort })),
      el("ul", { class: "photo-pieces", "aria-label": "Marked pieces" }, ...rows.reverse()),
    ],
  };
}

/** @type {(tracing: Tracing, piece: Marked) => HTMLElement} */
function listed(tracing, { id }) {
  const { draft, fit } = tracing;
  const doubt = doubtOf(fit?.pieces[id]);
  return el(
    "li",
    { "aria-label": id },
    el("b", {}, id),
    button("Adjust", () => tracing.act(turnedTo(draft, id))),
    button("Remove", () => tracing.act(without(draft, id))),
    doubt && el("p", { class: "problem" }, doubt),
  );
}

/**
 * A slit between two pieces would let sight through, and only the player can see if there is one.
 * @param {Tracing} tracing
 */
function contacts(tracing) {
  const { draft, fit } = tracing;
  const tapes = draft.tracing.tapes ?? [];
  const boxes = (fit?.near ?? []).map((between) => {
    const tape = tapes.find((one) => between.every((id) => one.between.includes(id)));
    const others = tapes.filter((one) => one !== tape);
    return checkbox(between.join(" touches "), tape?.gap === 0, (touch) =>
      tracing.act(withTracing(draft, { tapes: touch ? [...others, { between, gap: 0 }] : others })),
    );
  });
  return boxes.length > 0 && section("Do these touch on the real table?", ...boxes);
}
