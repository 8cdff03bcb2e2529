// The steps of one dispute, and the way from each to the next.

import { hint } from "../ui/controls.js";
import { betweenStep } from "./between-step.js";
import { cornersStep } from "./corners-step.js";
import { marksOf, pieceOf, withMoved, withPiece, withTracing } from "./draft.js";
import { roleStep, turnedTo } from "./piece-step.js";

/** @import { Draft, StepName } from "./draft.js" */
/** @import { Sitting, Step } from "./sitting.js" */

/** @type {StepName[]} */
export const STEPS = ["corners", "shooter", "target", "between"];

/** @type {(draft: Draft, step: StepName) => Draft} */
export function atStep(draft, step) {
  return { ...turnedTo(draft, step === "shooter" || step === "target" ? draft[step] : null), step };
}

/** @type {(sitting: Sitting, finish: () => void) => Step} */
export function presentStep(sitting, finish) {
  const { step, retake } = sitting.draft;
  if (retake !== undefined) return retakeStep(sitting, retake, finish);
  if (step === "corners") return cornersStep(sitting);
  return step === "between" ? betweenStep(sitting) : roleStep(sitting, step);
}

/** @type {(sitting: Sitting, number: number, finish: () => void) => Step} */
function retakeStep(sitting, number, finish) {
  const { draft } = sitting;
  const piece = pieceOf(draft);
  return {
    prompt: `Tap this corner of ${piece?.id ?? "the mat or sheet"} again, as exactly as you can.`,
    isDone: true,
    panel: [hint("The ring is where it was marked. Press and slide to aim through the magnifier.")],
    onMark(mark) {
      const marks = withMoved(piece ? marksOf(piece) : draft.tracing.marks, number, mark);
      sitting.act(piece ? withPiece(draft, { marks }) : withTracing(draft, { marks }));
      finish();
    },
  };
}
