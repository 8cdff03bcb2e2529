// The last step: whatever lies between the two, and which pieces touch.

import { button, checkbox, section, segments } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { doubtOf } from "./base-controls.js";
import { isMarked, pieceOf, without, withTracing } from "./draft.js";
import { begun, pieceStep, turnedTo } from "./piece-step.js";

/** @import { Marked } from "./draft.js" */
/** @import { Sitting, Step } from "./sitting.js" */

/** @type {[string, string][]} */
const SORTS = [
  ["area", "Terrain"],
  ["wall", "Thin wall"],
  ["model", "Model"],
];

/** @type {(sitting: Sitting) => Step} */
export function betweenStep(sitting) {
  const { draft } = sitting;
  const piece = pieceOf(draft);
  if (piece) {
    const step = pieceStep(sitting, piece);
    return { ...step, panel: [contacts(sitting), ...step.panel] };
  }
  const rows = draft.pieces.filter(isMarked).map((one) => listed(sitting, one));
  return {
    prompt: "Tap anything that lies between them, or go on to the verdict.",
    isDone: true,
    onMark: (tap) => sitting.act(begun(draft, draft.sort, tap)),
    panel: [
      contacts(sitting),
      segments("What to mark", SORTS, draft.sort, (sort) => sitting.act({ ...draft, sort })),
      el("ul", { class: "photo-pieces", "aria-label": "Marked pieces" }, ...rows.reverse()),
    ],
  };
}

/** @type {(sitting: Sitting, piece: Marked) => HTMLElement} */
function listed(sitting, { id }) {
  const { draft, fit } = sitting;
  const doubt = doubtOf(fit?.pieces[id]);
  return el(
    "li",
    { "aria-label": id },
    el("b", {}, id),
    button("Adjust", () => sitting.act(turnedTo(draft, id))),
    button("Remove", () => sitting.act(without(draft, id))),
    doubt && el("p", { class: "problem" }, doubt),
  );
}

/**
 * A slit between two pieces would let sight through, and only the player can see if there is one.
 * @param {Sitting} sitting
 */
function contacts(sitting) {
  const { draft, fit } = sitting;
  const tapes = draft.tracing.tapes ?? [];
  const boxes = (fit?.near ?? []).map((between) => {
    const tape = tapes.find((one) => between.every((id) => one.between.includes(id)));
    const others = tapes.filter((one) => one !== tape);
    return checkbox(between.join(" touches "), tape?.gap === 0, (touch) =>
      sitting.act(withTracing(draft, { tapes: touch ? [...others, { between, gap: 0 }] : others })),
    );
  });
  return boxes.length > 0 && section("Do these touch on the real table?", ...boxes);
}
