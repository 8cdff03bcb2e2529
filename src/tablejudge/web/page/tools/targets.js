// Targets: every shot that a model has.

import { ask } from "../referee/asking.js";
import { choose, state, update } from "../state/store.js";
import { say } from "../table/units.js";
import { el } from "../ui/dom.js";
import { counted, spoken } from "../ui/words.js";
import { aboutModel, chooseModel, modelField, oneModelOnBoard } from "./fields.js";
import { tag, verdictOf } from "./verdicts.js";

/** @import { Model } from "../types.js" */
/** @import { Scene, Tool } from "../board/scene.js" */
/** @import { Shot } from "../referee/answers.js" */

/** @type {Tool} */
export const targets = {
  name: "targets",
  suits: (pack) => pack.positions.length > 0,
  scene: aboutModel(scene),
};

/** @type {(shooter: Model) => Scene} */
function scene(shooter) {
  const ruling = ask("targets", { ask: "targets", table: state.table, model: shooter.id });
  const shots = ruling.answer?.targets ?? [];
  const targetsOf = (/** @type {Shot[]} */ some) => new Set(some.map(({ target }) => target)).size;
  const count = targetsOf(shots.filter(({ in_range }) => in_range !== false));
  const tooFar = targetsOf(shots) - count;
  return {
    ...oneModelOnBoard(shooter),
    verdict: verdictOf(ruling, () => ({
      word: count ? counted(count, "target") : tooFar ? "Out of range" : "No targets",
      tone: count ? "good" : "bad",
      detail: `for ${shooter.id}${tooFar ? ` · no weapon reaches ${counted(tooFar, "model")} in view` : ""}`,
    })),
    panel: () => [
      modelField("Shooter", shooter.id, chooseModel),
      el("ul", { class: "list", "aria-label": "Targets" }, ...shots.map(shotRow)),
    ],
    evidence: [ruling],
  };
}

/** @param {Shot} shot */
function shotRow({ position, target, visibility, range, weapons, in_range }) {
  const showRuling = () => {
    choose({ target, position, pair: null });
    update({ tool: "sight" });
  };
  const facts = [spoken(position ?? "any side"), say(range, state.table), weapons.join(", ")];
  const verdict = in_range === false ? tag("out of range", "bad") : tag(visibility);
  const words = el(
    "span",
    {},
    el("b", {}, target),
    " ",
    el("small", {}, facts.filter(Boolean).join(" · ")),
  );
  return el("li", {}, el("button", { class: "entry", onclick: showRuling }, verdict, words));
}
