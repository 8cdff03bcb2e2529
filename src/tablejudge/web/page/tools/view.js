// View: all of the table that a model sees.

import { ask } from "../referee/asking.js";
import { state } from "../state/store.js";
import { percent } from "../ui/words.js";
import { aboutModel, chooseModel, modelField, oneModelOnBoard, positionField } from "./fields.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model } from "../types.js" */
/** @import { Scene, Tool } from "../board/scene.js" */

/** @type {Tool} */
export const view = {
  name: "view",
  suits: (pack) => pack.positions.length > 0,
  scene: aboutModel(scene),
};

/** @type {(model: Model) => Scene} */
function scene(model) {
  const { table, choice } = state;
  const ruling = ask("view", { ask: "view", table, model: model.id, position: choice.position });
  return {
    ...oneModelOnBoard(model),
    verdict: verdictOf(ruling, ({ area }) => ({
      word: `${percent(area / (table.size[0] * table.size[1]))} in view`,
      tone: "plain",
      detail: `of the table, from ${model.id}${choice.position ? `'s ${choice.position} arc` : ""}`,
    })),
    panel: () => [modelField("Model", model.id, chooseModel), positionField(model)],
    evidence: [ruling],
  };
}
