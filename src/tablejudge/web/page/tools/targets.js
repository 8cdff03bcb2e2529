// Targets: every shot that a model has.

import { choose, state, update } from "../state/store.js";
import { hasShooting } from "../table/options.js";
import { lengthText } from "../table/units.js";
import { el } from "../ui/dom.js";
import { ring } from "../ui/icons.js";
import { counted, spoken } from "../ui/words.js";
import { aboutModel, chooseModel, modelField, oneModelOnBoard } from "./fields.js";
import { askSurely, isTooClose, tag, TONES, TOO_CLOSE, verdictOf } from "./verdicts.js";

/** @import { Model } from "../types.js" */
/** @import { Scene, Tool } from "../board/scene.js" */
/** @import { Visibility } from "../referee/answers.js" */
/** @import { Ruling } from "../referee/asking.js" */

/**
 * @typedef {object} Shot
 * @property {string | null} position
 * @property {string} target
 * @property {Visibility} visibility
 * @property {number} range
 * @property {string[]} weapons
 * @property {boolean | null} in_range
 * @property {number | null} confidence
 */

/** @type {Tool} */
export const targets = {
  name: "targets",
  label: "Targets",
  icon: `${ring(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  suits: hasShooting,
  opens: { targets: () => ({}) },
  scene: aboutModel(scene),
};

/** @type {(shooter: Model) => Scene} */
function scene(shooter) {
  /** @type {Ruling<{targets: Shot[]}>} */
  const ruling = askSurely({ ask: "targets", table: state.table, model: shooter.id });
  const shots = ruling.answer?.targets ?? [];
  const targetsOf = (/** @type {Shot[]} */ some) => new Set(some.map(({ target }) => target)).size;
  const count = targetsOf(shots.filter(({ in_range }) => in_range !== false));
  return {
    ...oneModelOnBoard(shooter),
    verdict: verdictOf(ruling, () => ({
      word: count ? counted(count, "target") : shots.length ? "Out of range" : "No targets",
      tone: count ? "good" : "bad",
    })),
    panel: () => [
      modelField("Shooter", shooter.id, chooseModel),
      el(
        "ul",
        { class: "list", "aria-label": "Targets" },
        ...shots.map((shot) => shotRow(shot, ruling.unsure)),
      ),
    ],
    evidence: [ruling],
  };
}

/** @type {(shot: Shot, unsure?: boolean) => HTMLElement} */
function shotTag(shot, unsure) {
  if (isTooClose(shot)) return tag(TOO_CLOSE, "plain");
  const word = shot.in_range === false ? "out of range" : shot.visibility;
  return unsure ? tag(`${word}?`, "plain") : tag(word, TONES[word] ?? "bad");
}

/** @type {(shot: Shot, unsure?: boolean) => HTMLElement} */
function shotRow(shot, unsure) {
  const { position, target, range, weapons } = shot;
  const showRuling = () => {
    choose({ target, position, pair: null });
    update({ tool: "sight" });
  };
  const facts = [
    spoken(position ?? "any side"),
    lengthText(range, state.table),
    weapons.join(", "),
  ];
  const verdict = shotTag(shot, unsure);
  const words = el(
    "span",
    {},
    el("b", {}, target),
    " ",
    el("small", {}, facts.filter(Boolean).join(" · ")),
  );
  return el("li", {}, el("button", { class: "entry", onclick: showRuling }, verdict, words));
}
