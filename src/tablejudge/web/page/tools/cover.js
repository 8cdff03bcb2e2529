// Cover: where a model could hide from the enemy.

import { ask } from "../referee/asking.js";
import { redraft, state } from "../state/store.js";
import { segments } from "../ui/controls.js";
import { gauge } from "../ui/gauge.js";
import { percent, spokenChoices } from "../ui/words.js";
import { aboutModel, chooseModel, modelField, oneModelOnBoard } from "./fields.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model } from "../types.js" */
/** @import { Scene, Tool } from "../board/scene.js" */

/** @type {Record<string, number>} Grid points along the table's longer side. */
const DETAILS = { coarse: 24, medium: 48, fine: 96 };
const draft = { detail: "medium" };

/** @type {Tool} */
export const cover = {
  name: "cover",
  suits: (pack) => pack.positions.length > 0,
  scene: aboutModel(scene),
};

/** @type {(model: Model) => Scene} */
function scene(model) {
  const { table } = state;
  const step = Math.max(...table.size) / DETAILS[draft.detail];
  const ruling = ask("cover", { ask: "cover", table, model: model.id, step }, { slow: true });
  return {
    ...oneModelOnBoard(model),
    verdict: verdictOf(ruling, ({ shares }) => ({
      word: `${percent(shares.blocked)} hidden`,
      tone: "plain",
      detail: `of the places where ${model.id} could stand`,
      gauges: [gauge("Partial", shares.partial), gauge("In full", shares.full)],
    })),
    panel: () => [
      modelField("Model", model.id, chooseModel),
      segments("Map", spokenChoices(Object.keys(DETAILS)), draft.detail, (detail) =>
        redraft(draft, { detail }),
      ),
    ],
    evidence: [ruling],
  };
}
