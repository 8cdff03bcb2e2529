// Sight: can this model see, or shoot at, that one?

import { choose, state, update } from "../state/store.js";
import { optionValue } from "../table/options.js";
import { findModel, modelsOf } from "../table/pieces.js";
import { lengthText } from "../table/units.js";
import { button, columns, hint } from "../ui/controls.js";
import { gauge } from "../ui/gauge.js";
import { ring } from "../ui/icons.js";
import { spoken } from "../ui/words.js";
import { aboutModel, chooseModel, modelField, needsModels, positionField } from "./fields.js";
import { turnRow } from "./phase.js";
import { grabModel, turnHandles } from "./selection.js";
import { askWithDoubts, otherReadings, TONES, verdictOf } from "./verdicts.js";

/** @import { Model } from "../types.js" */
/** @import { Scene, Tool, Verdict } from "../board/scene.js" */
/** @import { Doubts, Visibility } from "../referee/answers.js" */
/** @import { Ruling } from "../referee/asking.js" */

/**
 * @typedef {object} Sight
 * @property {Visibility} visibility
 * @property {number} seen_share
 * @property {number | null} arc_share
 * @property {number} distance
 * @property {number | null} range
 * @property {boolean | null} in_range
 * @property {string | null} better_position
 */

/** @type {Tool} */
export const sight = {
  name: "sight",
  label: "Sight",
  icon: `M2 12Q12 0 22 12Q12 24 2 12Z${ring(12, 12, 3)}`,
  opens: { sight: () => ({}) },
  scene: aboutModel(scene),
};

/** @type {(shooter: Model) => Scene} */
function scene(shooter) {
  const { table, choice } = state;
  const target = findModel(table, choice.target);
  const pair = () =>
    columns(
      modelField("Shooter", shooter.id, chooseModel),
      modelField("Target", choice.target, chooseTarget, shooter.id),
    );
  if (!target) {
    const waiting = needsModels("Sight needs a model of another side, or a friend as the target.");
    return { ...waiting, panel: () => [...waiting.panel(), modelsOf(table).length > 1 && pair()] };
  }
  const asked = { model: shooter.id, target: target.id, position: choice.position };
  /** @type {Ruling<Sight & Doubts>} */
  const ruling = askWithDoubts({ ask: "sight", table, ...asked });
  const better = ruling.answer?.better_position;
  return {
    verdict: verdictOf(ruling, describe),
    panel: () => [
      // First, as the pair can be chosen on the board.
      positionField(shooter),
      pair(),
      ruling.answer && hint(howFar(ruling.answer)),
      better &&
        button(`Shoot from the ${better}`, () => choose({ position: better }), { kind: "primary" }),
      button("Swap shooter and target", () => aim(target, shooter)),
      turnRow(),
      otherReadings(ruling.answer),
    ],
    hint: "Drag a model to move it. Tap a friend to shoot with it, or an enemy to aim at it.",
    evidence: [ruling],
    featured: [shooter.id, target.id],
    handles: turnHandles(),
    grab: grabModel,
    tap: ({ model }) => {
      if (model?.side === shooter.side) aim(model, target);
      else if (model) aim(shooter, model);
      update({ selected: model ? [model.id] : [] });
    },
  };
}

/** @param {string} id */
function chooseTarget(id) {
  choose({ target: id });
  update({ selected: [id] });
}

/** @type {(shooter: Model, target: Model) => void} */
export function aim(shooter, target) {
  chooseModel(shooter.id);
  choose({ target: target.id });
}

/** @param {Sight} answer */
const howFar = ({ range, distance }) =>
  range === null
    ? `They are ${lengthText(distance, state.table)} apart.`
    : `The range is ${lengthText(range, state.table)}.`;

/** @type {(answer: Sight) => Verdict} */
function describe(answer) {
  const { visibility, seen_share, arc_share } = answer;
  const tooFar = answer.in_range === false;
  const { table, pack } = state;
  const mark = (/** @type {string} */ option) => Number(optionValue(option, table, pack));
  return {
    word: tooFar ? "Out of range" : spoken(visibility),
    tone: tooFar ? "bad" : TONES[visibility],
    gauges: [
      gauge("Seen", seen_share, mark("seen_needed")),
      arc_share !== null && gauge("In arc", arc_share, mark("arc_needed")),
    ],
  };
}
