// Screen: does the enemy's line shut the way?

import { drawGhost } from "../board/pieces.js";
import { ask } from "../referee/asking.js";
import { state } from "../state/store.js";
import { hasMovement } from "../table/options.js";
import { ring } from "../ui/icons.js";
import { destinationScene } from "./destination.js";
import { aboutModel } from "./fields.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model, Point } from "../types.js" */
/** @import { Scene, Tool, Verdict } from "../board/scene.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @typedef {{sealed: boolean | null, to: Point, at_a_price: boolean}} Screen */

/** @type {Tool} */
export const screen = {
  name: "screen",
  label: "Screen",
  seldom: true,
  icon: `${ring(5, 9, 3.5)}${ring(12, 9, 3.5)}${ring(19, 9, 3.5)}M12 22v-6M9 16h6`,
  suits: hasMovement,
  opens: { screen: ({ to }) => ({ goal: to }) },
  scene: aboutModel(scene),
};

/** @type {(model: Model) => Scene} */
function scene(model) {
  const { table, choice } = state;
  if (!choice.goal) return destinationScene(model);
  /** @type {Ruling<Screen>} */
  const ruling = ask("screen", { ask: "screen", table, model: model.id, to: choice.goal });
  const judged = ruling.fresh ? ruling.answer?.to : null;
  return {
    ...destinationScene(model),
    verdict: verdictOf(ruling, describe),
    marks: [drawGhost({ ...model, at: judged ?? choice.goal })],
    evidence: [ruling],
  };
}

/** @type {(answer: Screen) => Verdict} */
function describe({ sealed, at_a_price }) {
  if (sealed === null) return { word: "Undecided", tone: "warn" };
  if (at_a_price) return { word: "At a price", tone: "warn" };
  return sealed ? { word: "Sealed", tone: "bad" } : { word: "Open", tone: "good" };
}
