// Screen: does the enemy's line shut the way?

import { ask } from "../referee/asking.js";
import { state } from "../state/store.js";
import { destinationScene } from "./destination.js";
import { aboutModel } from "./fields.js";
import { hasMovement } from "./phase.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model } from "../types.js" */
/** @import { Scene, Tool, Verdict } from "../board/scene.js" */
/** @import { Answers } from "../referee/answers.js" */

/** @type {Tool} */
export const screen = { name: "screen", suits: hasMovement, scene: aboutModel(scene) };

/** @type {(model: Model) => Scene} */
function scene(model) {
  const { table, choice } = state;
  if (!choice.goal) return destinationScene(model);
  const ruling = ask("screen", { ask: "screen", table, model: model.id, to: choice.goal });
  return {
    ...destinationScene(model),
    verdict: verdictOf(ruling, (answer) => describe(answer, model)),
    evidence: [ruling],
  };
}

/** @type {(answer: Answers["screen"], model: Model) => Verdict} */
function describe({ sealed }, { id }) {
  if (sealed === null) return { word: "Undecided", tone: "warn" };
  return sealed
    ? { word: "Sealed", tone: "bad", detail: `${id} cannot get through` }
    : { word: "Open", tone: "good", detail: `${id} can get through` };
}
