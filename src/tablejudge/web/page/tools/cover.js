// Cover: where a model could not be shot, or not be seen.

import { ask } from "../referee/asking.js";
import { redraft, state } from "../state/store.js";
import { segments } from "../ui/controls.js";
import { gauge } from "../ui/gauge.js";
import { percent, spokenChoices } from "../ui/words.js";
import { aboutModel, chooseModel, modelField, oneModelOnBoard } from "./fields.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model } from "../types.js" */
/** @import { Scene, Tool } from "../board/scene.js" */
/** @import { Visibility } from "../referee/answers.js" */

/** @type {Record<string, number>} Grid points along the table's longer side. */
const DETAILS = { coarse: 24, medium: 48, fine: 96 };
const draft = { detail: "medium", hidden_from: "shots" };

/** @type {Record<string, Record<Visibility, string>>} */
const WORDS = {
  shots: { blocked: "Cannot be shot", partial: "Can be shot", full: "Can be shot" },
  sight: { blocked: "Cannot be seen", partial: "Partly seen", full: "Fully seen" },
};
/** For the model that hides. */
const TONES = /** @type {const} */ ({ blocked: "good", partial: "warn", full: "bad" });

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
  const { hidden_from } = draft;
  const words = WORDS[hidden_from];
  const ruling = ask(
    "cover",
    { ask: "cover", table, model: model.id, step, hidden_from },
    { slow: true },
  );
  return {
    ...oneModelOnBoard(model),
    verdict: verdictOf(ruling, ({ shares, here }) => ({
      word: words[here],
      tone: TONES[here],
      detail: `where ${model.id} stands now. It ${words.blocked.toLowerCase()} at ${percent(shares.blocked)} of the places where it could stand.`,
      gauges: [gauge("Partial", shares.partial), gauge("In full", shares.full)],
    })),
    panel: () => [
      segments(
        "Map of where it",
        Object.entries(WORDS).map(([name, { blocked }]) => [name, blocked]),
        hidden_from,
        (name) => redraft(draft, { hidden_from: name }),
      ),
      modelField("Model", model.id, chooseModel),
      segments("Detail", spokenChoices(Object.keys(DETAILS)), draft.detail, (detail) =>
        redraft(draft, { detail }),
      ),
    ],
    evidence: [ruling],
  };
}
