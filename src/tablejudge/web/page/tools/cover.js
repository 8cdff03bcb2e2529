// Cover: where a model could not be shot, or not be seen.

import { ask } from "../referee/asking.js";
import { choose, state } from "../state/store.js";
import { hasShooting } from "../table/options.js";
import { unitsOf } from "../table/units.js";
import { segments } from "../ui/controls.js";
import { gauge } from "../ui/gauge.js";
import { spokenChoices } from "../ui/words.js";
import { aboutModel, chooseModel, modelField, oneModelOnBoard } from "./fields.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model, Table } from "../types.js" */
/** @import { Opener, Scene, Tool } from "../board/scene.js" */
/** @import { Question, Visibility } from "../referee/answers.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @typedef {{shares: Record<Visibility, number>, here: Visibility}} Cover */

/** @type {Record<string, number>} Grid points along the table's longer side. */
const DETAILS = { coarse: 24, medium: 48, fine: 96 };
const SKETCH = 8;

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
  label: "Cover",
  seldom: true,
  icon: "M12 3l8 3v6q0 6-8 9q-8-3-8-9V6Z",
  suits: hasShooting,
  opens: { cover: open },
  scene: aboutModel(scene),
};

/** @type {(table: Table, detail: string) => number} */
const stepOf = (table, detail) => Math.max(...table.size) / DETAILS[detail];

/** @type {Opener} A step that is none of the usual ones keeps its unit, as the table's may change. */
function open({ step, hidden_from }, table) {
  const detail = Object.keys(DETAILS).find((name) => stepOf(table, name) === step) ?? null;
  const length = typeof step === "number" ? `${step} ${unitsOf(table)}` : step;
  return { settings: { hidden_from, detail, step: length } };
}

/** @param {Record<string, string>} changes */
const set = (changes) => choose({ settings: { ...state.choice.settings, ...changes } });

/** @type {(model: Model) => Scene} */
function scene(model) {
  const { table } = state;
  const { settings } = state.choice;
  const hidden_from = settings.hidden_from === "sight" ? "sight" : "shots";
  const words = WORDS[hidden_from];
  const { detail: wanted = "medium" } = settings;
  const detail = Object.keys(DETAILS).find((name) => name === wanted) ?? null;
  const step = detail ? stepOf(table, detail) : settings.step;
  const ruling = sketchedFirst({ ask: "cover", table, model: model.id, step, hidden_from }, table);
  return {
    ...oneModelOnBoard(model),
    verdict: verdictOf(ruling, ({ shares, here }) => ({
      word: words[here],
      tone: TONES[here],
      flag: ruling.fresh ? undefined : "Rough map",
      gauges: [gauge("Partial", shares.partial), gauge("In full", shares.full)],
    })),
    panel: () => [
      segments(
        "Map of where it",
        Object.entries(WORDS).map(([name, { blocked }]) => [name, blocked]),
        hidden_from,
        (name) => set({ hidden_from: name }),
      ),
      modelField("Model", model.id, chooseModel),
      segments("Detail", spokenChoices(Object.keys(DETAILS)), detail, (name) =>
        set({ detail: name }),
      ),
    ],
    evidence: [ruling],
  };
}

/** @type {(question: Question, table: Table) => Ruling<Cover>} A rough map shows meanwhile. */
function sketchedFirst(question, table) {
  const manner = { slow: true, about: ["model", "hidden_from"] };
  const step = Math.max(...table.size) / SKETCH;
  const sketch = ask("cover-sketch", { ...question, step }, manner);
  if (!sketch.fresh || sketch.again) return sketch;
  const map = ask("cover", question, manner);
  return map.answer || map.refusal
    ? map
    : { ...map, answer: sketch.answer, overlay: sketch.overlay };
}
