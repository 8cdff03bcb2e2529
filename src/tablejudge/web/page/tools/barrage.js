// Barrage: who is under the template, and where it catches the most.

import { ask } from "../referee/asking.js";
import { choose, state } from "../state/store.js";
import { hasMovement, optionValue } from "../table/options.js";
import { sidesOf } from "../table/pieces.js";
import { distance, minus, plus } from "../table/points.js";
import { button, field, select } from "../ui/controls.js";
import { ring } from "../ui/icons.js";
import { aboutModel, nudged, roundedPoint, pointFields, pointHandle } from "./fields.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model, Point } from "../types.js" */
/** @import { Drag, Press, Scene, Tool, Verdict } from "../board/scene.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @typedef {{at: Point, count: number, models: string[], side: string, others: string[]}} Barrage */

/** @type {Tool} */
export const barrage = {
  name: "barrage",
  label: "Barrage",
  seldom: true,
  icon: `${ring(12, 12, 9)}M12 7v10M7.7 9.5l8.6 5M7.7 14.5l8.6-5`,
  suits: hasMovement,
  opens: { barrage: ({ side, at }) => ({ shelled: side, template: at }) },
  scene: aboutModel(scene),
};

/** @param {Point | null} template */
const aimAt = (template) => choose({ template });

/** @type {(model: Model) => Scene} */
function scene(model) {
  const { table, choice } = state;
  const side = choice.shelled ?? model.side;
  /** @type {Ruling<Barrage>} */
  const ruling = ask("barrage", { ask: "barrage", table, side, at: choice.template });
  const centre = choice.template ?? ruling.answer?.at ?? null;
  return {
    verdict: verdictOf(ruling, describe),
    panel: () => [
      field(
        "Side under fire",
        select(sidesOf(table), side, (shelled) => choose({ shelled })),
      ),
      pointFields("Centre", centre, aimAt, model.at),
      button("Find the best place", () => aimAt(null), { disabled: !choice.template }),
    ],
    hint: "Tap to place the template, or drag it.",
    evidence: [ruling],
    featured: ruling.answer ? [...ruling.answer.models, ...ruling.answer.others] : [],
    handles: centre ? [{ ...pointHandle("Template", centre, aimAt), onTop: true }] : [],
    grab: (press) => (centre ? dragTemplate(centre, press) : undefined),
    tap: (press) => aimAt(roundedPoint(press.at)),
    nudge: (by) => aimAt(nudged(centre ?? model.at, by)),
    back: () => aimAt(null),
  };
}

/** @type {(answer: Barrage) => Verdict} */
function describe({ count, others }) {
  return {
    word: `${count + others.length} caught`,
    tone: others.length ? "warn" : count ? "good" : "plain",
  };
}

/** @type {(centre: Point, press: Press) => Drag | undefined} */
function dragTemplate(centre, { at }) {
  const radius = Number(optionValue("template", state.table, state.pack)) / 2;
  if (distance(at, centre) > radius) return undefined;
  return (now) => aimAt(roundedPoint(plus(centre, minus(now.at, at))));
}
