// The parts that Screen and Breakthrough share: a runner, and the place that it wants to get to.

import { modelMet } from "../board/picking.js";
import { drawGhost } from "../board/pieces.js";
import { NO_PLAN } from "../state/choice.js";
import { choose, state } from "../state/store.js";
import {
  chooseModel,
  modelField,
  nudged,
  roundedPoint,
  pointFields,
  pointHandle,
} from "./fields.js";
import { grabModel } from "./selection.js";

/** @import { Model, Point } from "../types.js" */
/** @import { Press, Scene } from "../board/scene.js" */

/** @type {(model: Model) => Scene} As it is before there is a ruling to show. */
export function destinationScene(model) {
  const { goal } = state.choice;
  return {
    verdict: { word: "Where to?", tone: "plain", detail: `Tap where ${model.id} wants to get to.` },
    panel: () => [
      modelField("Runner", model.id, chooseRunner),
      pointFields("To", goal, goTo, model.at),
    ],
    hint: "Tap the runner, then where it wants to get to. Drag any model to move it.",
    featured: [model.id],
    marks: goal ? [drawGhost({ ...model, at: goal })] : [],
    handles: goal ? [pointHandle("Destination", goal, goTo)] : [],
    grab: grabModel,
    tap: (press) => tap(model, press),
    pick: ({ id }) => chooseRunner(id),
    nudge: (by) => goTo(nudged(goal ?? model.at, by)),
    back: () => choose(NO_PLAN),
    cancel: () => choose(NO_PLAN),
  };
}

/** @type {(runner: Model, press: Press) => void} */
function tap(runner, { at, model: near }) {
  if (near?.side === runner.side) return chooseRunner(near.id);
  // A slight drag of a defender arrives as a tap.
  if (near && state.choice.goal) return undefined;
  const met = near && modelMet({ ...runner, at }, at);
  return met ? chooseRunner(met.id) : goTo(roundedPoint(at));
}

/** @param {string} id */
function chooseRunner(id) {
  const { goal } = state.choice;
  chooseModel(id);
  choose({ goal });
}

/** @param {Point} goal */
export function goTo(goal) {
  choose({ ...NO_PLAN, goal });
}
