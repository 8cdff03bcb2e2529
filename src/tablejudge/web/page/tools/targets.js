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
  const count = new Set(shots.map(({ target }) => target)).size;
  return {
    ...oneModelOnBoard(shooter),
    verdict: verdictOf(ruling, () => ({
      word: count ? counted(count, "target") : "No targets",
      tone: count ? "good" : "bad",
      detail: `for ${shooter.id}`,
    })),
    panel: () => [
      modelField("Shooter", shooter.id, chooseModel),
      el("ul", { class: "list", "aria-label": "Targets" }, ...shots.map(shotRow)),
    ],
    evidence: [ruling],
  };
}

/** @param {Shot} shot */
function shotRow({ position, target, visibility, range, weapons }) {
  const showRuling = () => {
    choose({ target, position, pair: null });
    update({ tool: "sight" });
  };
  const reaching = weapons.length ? weapons.join(", ") : "out of range";
  const facts = `${spoken(position ?? "any side")} · ${say(range, state.table)} · ${reaching}`;
  const words = el("span", {}, el("b", {}, target), " ", el("small", {}, facts));
  return el(
    "li",
    {},
    el("button", { class: "entry", onclick: showRuling }, tag(visibility), words),
  );
}
