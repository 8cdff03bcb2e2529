// A whole unit's move or charge: one drag, the referee's plan, and one tap to make it.

import { modelMet } from "../board/picking.js";
import { drawGhost } from "../board/pieces.js";
import { ask } from "../referee/asking.js";
import { NO_PLAN } from "../state/choice.js";
import { choose, redraft, state } from "../state/store.js";
import { findModel } from "../table/pieces.js";
import { minus, plus } from "../table/points.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { goTo } from "./destination.js";
import { nudged, roundedPoint } from "./fields.js";
import { makeMoves } from "./phase.js";
import { pivotOf } from "./selection.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model } from "../types.js" */
/** @import { Drag, Press, Scene, Verdict } from "../board/scene.js" */
/** @import { DeclaredMove } from "../referee/answers.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @typedef {{found: boolean, moves: DeclaredMove[], contacts: string[], proven: boolean}} UnitMove */

/** A plan is too slow for every frame, so it waits until the hand has been still for so long. */
const REST_MS = 250;
const hand = { resting: false, timer: 0 };

/** @type {(members: Model[], lead: Model, press: Press) => Drag} */
export function dragUnit(members, lead, press) {
  return (now) => {
    clearTimeout(hand.timer);
    hand.resting = false;
    hand.timer = setTimeout(() => redraft(hand, { resting: true }), REST_MS);
    const by = minus(now.at, press.at);
    const met = modelMet({ ...lead, at: plus(lead.at, by) }, now.at);
    if (met && met.side !== lead.side) choose({ ...NO_PLAN, charge: met.id });
    else goTo(roundedPoint(plus(pivotOf(members), by)));
  };
}

/**
 * What a unit's scene gains while its drags are moves.
 * @type {(unit: string, members: Model[], idle: Scene) => Scene}
 */
export function unitMoveScene(unit, members, idle) {
  const { table, choice } = state;
  const middle = pivotOf(members);
  /** @type {Scene} */
  const steered = { ...idle, nudge: (by) => goTo(nudged(choice.goal ?? middle, by)) };
  const enemy = findModel(table, choice.charge);
  if (!enemy && !choice.goal) return steered;
  const target = enemy?.id;
  const aim = enemy ? { target } : { to: choice.goal };
  /** @type {Ruling<UnitMove>} */
  const ruling = ask("plan", { ask: "unit_move", table, unit, ...aim }, { slow: !hand.resting });
  const moves = (ruling.fresh && !state.dragging && ruling.answer?.moves) || [];
  const make = () => moves.length > 0 && makeMoves(moves);
  const cancel = () => choose(NO_PLAN);
  const { goal } = choice;
  const ghosts = goal ? members.map((m) => ({ ...m, at: plus(m.at, minus(goal, middle)) })) : [];
  const detail = target
    ? `${unit} charges ${target}.`
    : `${unit} goes there, or as near as it can.`;
  return {
    ...steered,
    verdict: ruling.fresh
      ? verdictOf(ruling, describe)
      : { word: "Planning…", tone: "plain", detail, ruling: { ...ruling, answer: null } },
    panel: () => [
      el(
        "div",
        { class: "columns at-hand" },
        button("Make these moves", make, { kind: "primary", disabled: !moves.length }),
        button("Start again", cancel),
      ),
      ...idle.panel(),
    ],
    aboutPhase: false,
    evidence: ruling.fresh ? [ruling] : [],
    featured: [choice.charge],
    marks: ruling.fresh && ruling.answer?.found ? [] : ghosts.map(drawGhost),
    confirm: make,
    back: cancel,
    cancel,
  };
}

/** @type {(answer: UnitMove) => Verdict} */
function describe({ found, contacts, proven }) {
  if (!found) return { word: proven ? "No move" : "No move found", tone: "bad" };
  return { word: contacts.length ? `${contacts.length} in contact` : "A plan", tone: "good" };
}
