// The Measure tool's other question: does this base fit between those two?

import { state } from "../state/store.js";
import { modelsOf } from "../table/pieces.js";
import { columns } from "../ui/controls.js";
import { endAt, endField, idsOf } from "./measure-ends.js";
import { grabModel } from "./selection.js";
import { askSurely, verdictOf } from "./verdicts.js";

/** @import { Press, Scene, Verdict } from "../board/scene.js" */
/** @import { End } from "./measure-ends.js" */

const STEPS = [
  "Tap the model that wants to pass.",
  "Tap one side of the gap: a model, terrain or the table's edge.",
  "Tap the other side of the gap.",
];
/** The referee takes the edge that is nearest to the other side. */
const EDGE = { edge: "nearest" };

/**
 * @param {(End | null)[]} ends The mover and the two sides, as far as they are chosen.
 * @param {(ends: (End | null)[]) => void} set
 * @returns {Scene}
 */
export function passageScene(ends, set) {
  const three = STEPS.map((_, place) => ends[place] ?? null);
  const step = three.indexOf(null);
  /** @type {(label: string, place: number, offered: Parameters<typeof endField>[4]) => HTMLElement} */
  const choice = (label, place, offered) =>
    endField(
      label,
      three[place],
      "Tap it, or choose",
      (end) => set(three.with(place, end)),
      offered,
    );

  /** @param {Press} press */
  function tap(press) {
    const { id, edge } = endAt(press);
    if (step <= 0) {
      if (press.model) set(step ? [{ id }] : three.with(0, { id }));
    } else if (id ? !idsOf(three).includes(id) : edge && !three.includes(EDGE)) {
      set(three.with(step, id ? { id } : EDGE));
    }
  }

  /** @type {Scene} */
  const choosing = {
    verdict: { word: "Does it fit?", tone: "plain", detail: STEPS[step] },
    panel: () => [
      choice("Mover", 0, { pieces: modelsOf(state.table), edges: [] }),
      columns(
        choice("Between", 1, { edges: [EDGE.edge] }),
        choice("And", 2, { edges: [EDGE.edge] }),
      ),
    ],
    featured: idsOf(three),
    grab: grabModel,
    tap,
    cancel: () => set([]),
  };
  if (step >= 0) return choosing;
  const [model, ...between] = three.map((end) => end?.id ?? null);
  const ruling = askSurely({ ask: "passage", table: state.table, model, between });
  return {
    ...choosing,
    verdict: verdictOf(ruling, describe),
    evidence: [ruling],
    hint: "Tap a model to ask about another gap.",
  };
}

/** @type {(answer: {fits: boolean}) => Verdict} */
const describe = ({ fits }) =>
  fits ? { word: "Fits", tone: "good" } : { word: "Does not fit", tone: "bad" };
