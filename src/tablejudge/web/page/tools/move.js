// Move: where a model may go, by the referee's route or the player's own waypoints.

import { modelMet } from "../board/picking.js";
import { drawGhost } from "../board/pieces.js";
import { ask } from "../referee/asking.js";
import { standing } from "../referee/standing.js";
import { NO_PLAN } from "../state/choice.js";
import { choose, state } from "../state/store.js";
import { minus, plus } from "../table/points.js";
import { button, checkbox, hint, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { goTo } from "./destination.js";
import { aboutModel, chooseModel, modelField, nudged, placed, pointFields } from "./fields.js";
import { describeMove, describeMover, describeRoute } from "./move-words.js";
import { hasMovement, makeMoves, newPhaseButton, ordersField, waitingSection } from "./phase.js";
import { askWithDoubts, doubted, otherReadings, verdictOf } from "./verdicts.js";
import * as own from "./waypoints.js";

/** @import { Model, Point, Table } from "../types.js" */
/** @import { Drag, Handle, Press, Scene, Tool } from "../board/scene.js" */
/** @import { Waypoint } from "../referee/answers.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @type {Tool} */
export const move = { name: "move", suits: hasMovement, scene: aboutModel(scene) };

/** @type {(model: Model) => Scene} */
function scene(model) {
  const { table, choice } = state;
  const orders = choice.charge ? chargeOrders(model) : (model.orders ?? state.pack.usual_orders);
  const mover = { table, model: model.id, orders };
  const { route, path, judged } = judgePlan(mover);
  const asked = ask("reach", { ask: "reach", ...mover, turning: choice.turning }, { slow: true });
  // An earlier reach was from another place or on other orders, and would mislead.
  const reach = asked.fresh ? asked : { ...asked, answer: null, overlay: null };
  const planned = route !== null || path.length > 0;
  const ready = judged?.fresh && judged.answer?.legal && !state.dragging;
  const make = () => ready && makeMoves([{ model: model.id, path, orders }]);
  const shown = judged ?? route;
  const end = choice.goal ? own.arrived(model, [...path, choice.goal]) : own.arrived(model, path);
  return {
    verdict:
      (judged && verdictOf(judged, (answer) => doubted(describeMove(answer, orders), answer))) ??
      (route && verdictOf(route, describeRoute)) ??
      verdictOf(reach, () => describeMover(model, standing(table).pinned)),
    panel: () => [
      el(
        "div",
        { class: "columns at-hand" },
        button("Make the move", make, { kind: "primary", disabled: !ready }),
        button("Start again", () => choose(NO_PLAN), { disabled: !planned }),
      ),
      waitingSection(),
      ordersField([model]),
      chargeSection(reach, orders),
      modelField("Model", model.id, chooseModel),
      newPhaseButton(),
      otherReadings(judged?.answer ?? null),
    ],
    more: () => [
      section(
        "Route",
        pointFields("To", choice.goal, goTo, model.at),
        checkbox("It may turn on the way", choice.turning, (turning) => choose({ turning })),
      ),
      own.waypointSection(model),
    ],
    aboutPhase: !planned,
    hint: "Drag a model to find its route, onto an enemy to charge. Or tap waypoints.",
    evidence: shown?.overlay ? [reach, shown] : [reach],
    featured: [model.id, choice.charge],
    marks: choice.goal ? [drawGhost(end)] : [],
    handles: choice.goal ? [goalHandle(model, choice.goal)] : own.waypointHandles(),
    grab: (press) => press.model && dragRoute(press.model, press.model.at, press),
    tap: (press) => tap(model, press),
    nudge: (by) => (choice.waypoints.length ? own.nudgeWaypoint(by) : goTo(nudged(end.at, by))),
    pick: ({ id }) => chooseModel(id),
    confirm: make,
    turn: route ? undefined : (degrees) => own.turnWaypoint(model, degrees),
    undo: own.laidLast() ? own.dropWaypoint : undefined,
    back: own.dropWaypoint,
    cancel: () => choose(NO_PLAN),
  };
}

/** @param {Model} model Its own, if they allow a charge. */
const chargeOrders = ({ orders = "" }) =>
  [orders, ...Object.keys(state.pack.orders)].find((name) => state.pack.orders[name]?.charge) ??
  null;

/**
 * The route, if one is wanted, and the ruling on it or on the player's waypoints.
 * @param {{table: Table, model: string, orders: string | null}} mover
 */
function judgePlan(mover) {
  const { goal, charge, waypoints, turning } = state.choice;
  const aim = charge ? { target: charge } : goal && { to: goal };
  const route = aim && ask("route", { ask: "route", ...mover, ...aim, turning });
  /** @type {Waypoint[]} */
  const path = route ? (route.answer?.path ?? []) : waypoints;
  const ripe = path.length > 0 && (!route || (route.fresh && !state.dragging));
  // A shortest route grazes whatever it goes round or charges, so it would always be a close call.
  const grazes = route !== null && (charge !== null || path.length > 1);
  const judged = ripe ? askWithDoubts({ ask: "move", ...mover, path }, !grazes) : null;
  // The route stays on show until the ruling on it has come.
  return { route, path, judged: route && !judged?.answer ? null : judged };
}

/** @type {(model: Model, from: Point, press: Press) => Drag} */
function dragRoute(model, from, press) {
  chooseModel(model.id);
  return (now) => {
    const goal = placed(plus(from, minus(now.at, press.at)));
    const met = modelMet({ ...model, at: goal }, now.at);
    if (met && met.side !== model.side) choose({ ...NO_PLAN, charge: met.id });
    else goTo(goal);
  };
}

/** @type {(model: Model, goal: Point) => Handle} */
const goalHandle = (model, goal) => ({
  at: goal,
  kind: "point",
  label: "Destination",
  grab: (press) => dragRoute(model, goal, press),
  tap: () => {},
});

/** @type {(model: Model, press: Press) => void} */
function tap(model, { at, model: near }) {
  const { waypoints } = state.choice;
  const met = waypoints.length ? modelMet({ ...own.arrived(model, waypoints), at }, at) : near;
  if (!met) own.addWaypoint(placed(at));
  else if (met.side === model.side || !waypoints.length) chooseModel(met.id);
  else own.endInContact(model, met);
}

/** @type {(reach: Ruling<"reach">, orders: string | null) => HTMLElement} */
function chargeSection({ answer }, orders) {
  const chips = (answer?.charges ?? []).map((id) =>
    button(id, () => choose({ ...NO_PLAN, charge: id }), { pressed: id === state.choice.charge }),
  );
  const charging = state.pack.orders[orders ?? ""]?.charge;
  const none = charging ? "Nobody from here." : "Nobody on these orders.";
  const content = chips.length
    ? el("div", { class: "chips" }, ...chips)
    : hint(answer ? none : "…");
  return section("Can charge", content);
}
