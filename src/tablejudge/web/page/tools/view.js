// View: all of the table that a model sees.

import { ask } from "../referee/asking.js";
import { state } from "../state/store.js";
import { hasShooting } from "../table/options.js";
import { percent } from "../ui/words.js";
import { aboutModel, chooseModel, modelField, oneModelOnBoard, positionField } from "./fields.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model } from "../types.js" */
/** @import { Scene, Tool } from "../board/scene.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @type {Tool} */
export const view = {
  name: "view",
  label: "View",
  seldom: true,
  icon: "M12 21L3 8Q12 0 21 8ZM12 21V10",
  suits: hasShooting,
  opens: { view: () => ({}) },
  scene: aboutModel(scene),
};

/** @type {(model: Model) => Scene} */
function scene(model) {
  const { table, choice } = state;
  /** @type {Ruling<{area: number}>} */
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
