// The steps of one dispute, and the way from each to the next.

import { hint } from "../ui/controls.js";
import { betweenStep } from "./between-step.js";
import { cornersStep } from "./corners-step.js";
import { marksOf, pieceOf, withMoved, withPiece, withTracing } from "./draft.js";
import { roleStep, turnedTo } from "./piece-step.js";

/** @import { Draft, StepName } from "./draft.js" */
/** @import { Tracing, Step } from "./tracing.js" */

/** @type {StepName[]} */
export const STEPS = ["corners", "shooter", "target", "between"];

/** @type {(draft: Draft, step: StepName) => Draft} */
export function atStep(draft, step) {
  return { ...turnedTo(draft, step === "shooter" || step === "target" ? draft[step] : null), step };
}

/** @type {(tracing: Tracing, finish: () => void) => Step} */
export function presentStep(tracing, finish) {
  const { step, retake } = tracing.draft;
  if (retake !== undefined) return retakeStep(tracing, retake, finish);
  if (step === "corners") return cornersStep(tracing);
  return step === "between" ? betweenStep(tracing) : roleStep(tracing, step);
}

/** @type {(tracing: Tracing, number: number, finish: () => void) => Step} */
function retakeStep(tracing, number, finish) {
  const { draft } = tracing;
  const piece = pieceOf(draft);
  return {
    prompt: `Tap this corner of ${piece?.id ?? "the mat or sheet"} again, as exactly as you can.`,
    isDone: true,
    panel: [hint("The ring is where it was marked. Press and slide to aim through the magnifier.")],
    onMark(mark) {
      const marks = withMoved(piece ? marksOf(piece) : draft.tracing.marks, number, mark);
      tracing.act(piece ? withPiece(draft, { marks }) : withTracing(draft, { marks }));
      finish();
    },
  };
}
