// Move: where a model may go, by the referee's route or the player's own waypoints.

import { modelMet } from "../board/picking.js";
import { drawGhost } from "../board/pieces.js";
import { ask } from "../referee/asking.js";
import { standing } from "../referee/standing.js";
import { NO_PLAN } from "../state/choice.js";
import { choose, state } from "../state/store.js";
import { statesError } from "../table/doubt.js";
import { hasMovement } from "../table/options.js";
import { minus, plus } from "../table/points.js";
import { button, checkbox, hint, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ring } from "../ui/icons.js";
import { goTo } from "./destination.js";
import {
  aboutModel,
  chooseModel,
  modelField,
  nudged,
  roundedPoint,
  pointFields,
} from "./fields.js";
import { offerFor } from "./move-offer.js";
import { describeMove, describeMover, describeRoute } from "./move-words.js";
import { chargeOrders, makeMoves, ordersField, turnRow, waitingSection } from "./phase.js";
import { askWithDoubts, otherReadings, verdictOf } from "./verdicts.js";
import {
  addWaypoint,
  arrived,
  dropWaypoint,
  endInContact,
  waypointIsLatest,
  nudgeWaypoint,
  turnWaypoint,
  waypointHandles,
  waypointSection,
} from "./waypoints.js";

/** @import { Model, Point, Table } from "../types.js" */
/** @import { Drag, Handle, Press, Scene, Tool } from "../board/scene.js" */
/** @import { Doubts, Waypoint } from "../referee/answers.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @typedef {{legal: boolean, stop: Waypoint[] | null, violations: {code: string, after: number}[]}} Move */
/** @typedef {{found: boolean, length: number, path: Waypoint[] | null, within_allowance: boolean}} Route */
/** @typedef {{charges: string[]}} Reach */

/** @type {Tool} */
export const move = {
  name: "move",
  label: "Move",
  icon: `${ring(5, 19, 2)}M7 17Q8 7 20 6M16 3l4 3l-3 4`,
  suits: hasMovement,
  opens: {
    move: ({ path }) => ({ waypoints: path }),
    route: ({ to, target }) => ({ goal: to, charge: target }),
    reach: () => ({}),
    phase: () => ({}),
  },
  scene: aboutModel(scene),
};

/** @type {(model: Model) => Scene} */
function scene(model) {
  const { table, choice } = state;
  const orders = choice.charge ? chargeOrders(model) : (model.orders ?? state.pack.usual_orders);
  const mover = { table, model: model.id, orders };
  const { route, path, judged } = judgePlan(mover);
  /** @type {Ruling<Reach>} */
  const asked = ask("reach", { ask: "reach", ...mover, turning: choice.turning }, { slow: true });
  // An earlier reach was from another place or on other orders, and would mislead.
  const reach = asked.fresh ? asked : { ...asked, answer: null, overlay: null };
  const planned = route !== null || path.length > 0;
  const legal = judged?.fresh && judged.answer?.legal && !state.dragging;
  const offer = legal ? null : offerFor(model, route, judged);
  const ready = legal || offer !== null;
  // The referee keeps the orders that a move is given, and only a charge implies any.
  const made = { model: model.id, path: offer?.path ?? path, ...(choice.charge && { orders }) };
  const make = () => ready && makeMoves([made]);
  const plan = judged ?? route;
  const end = choice.goal ? arrived(model, [...path, choice.goal]) : arrived(model, path);
  return {
    verdict:
      (judged && verdictOf(judged, describeMove)) ??
      (route &&
        verdictOf(
          { ...route, unsure: route.answer?.found && statesError(table) },
          describeRoute,
        )) ??
      verdictOf(reach, () => describeMover(model, standing(table))),
    panel: () => [
      el(
        "div",
        { class: "columns at-hand" },
        button(offer?.label ?? "Make the move", make, { kind: "primary", disabled: !ready }),
        button("Start again", () => choose(NO_PLAN), { disabled: !planned }),
      ),
      turnRow(),
      ordersField([model], { model: model.id }),
      waitingSection(),
      chargeSection(reach, orders),
      modelField("Model", model.id, chooseModel),
      otherReadings(judged?.answer ?? null),
    ],
    more: () => [
      section(
        "Route",
        pointFields("To", choice.goal, goTo, model.at),
        checkbox("It may turn on the way", choice.turning, (turning) => choose({ turning })),
      ),
      waypointSection(model),
    ],
    aboutPhase: !planned,
    hint: "Drag a model to find its route, onto an enemy to charge. Or tap waypoints.",
    evidence: [reach, ...(plan?.overlay ? [plan] : []), ...(offer?.ruling ? [offer.ruling] : [])],
    featured: [model.id, choice.charge],
    marks: [...(choice.goal ? [end] : []), ...(offer ? [arrived(model, offer.path)] : [])].map(
      drawGhost,
    ),
    handles: choice.goal ? [goalHandle(model, choice.goal)] : waypointHandles(),
    grab: (press) => press.model && dragRoute(press.model, press.model.at, press),
    tap: (press) => tap(model, press),
    nudge: (by) => (choice.waypoints.length ? nudgeWaypoint(by) : goTo(nudged(end.at, by))),
    pick: ({ id }) => chooseModel(id),
    confirm: make,
    turn: route ? undefined : (degrees) => turnWaypoint(model, degrees),
    undo: waypointIsLatest() ? dropWaypoint : undefined,
    back: dropWaypoint,
    cancel: () => choose(NO_PLAN),
  };
}

/**
 * The route, if one is wanted, and the ruling on it or on the player's waypoints.
 * @param {{table: Table, model: string, orders: string | null}} mover
 */
function judgePlan(mover) {
  const { goal, charge, waypoints, turning } = state.choice;
  const aim = charge ? { target: charge } : goal && { to: goal };
  // The target comes and goes as a drag passes over enemies, so it is not what the route is about.
  /** @type {Ruling<Route> | null} */
  const route =
    aim && ask("route", { ask: "route", ...mover, ...aim, turning }, { about: ["model"] });
  /** @type {Waypoint[]} */
  const path = route ? (route.answer?.path ?? []) : waypoints;
  const complete = path.length > 0 && (!route || (route.fresh && !state.dragging));
  // A shortest route grazes whatever it goes round or charges, so it would always be a close call.
  const grazes = route !== null && (charge !== null || path.length > 1);
  /** @type {Ruling<Move & Doubts> | null} */
  const judged = complete ? askWithDoubts({ ask: "move", ...mover, path }, !grazes) : null;
  // The route stays on show until the ruling on it has come.
  return { route, path, judged: route && !judged?.answer ? null : judged };
}

/** @type {(model: Model, from: Point, press: Press) => Drag} */
function dragRoute(model, from, press) {
  chooseModel(model.id);
  return (now) => {
    const goal = roundedPoint(plus(from, minus(now.at, press.at)));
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
  const met = waypoints.length ? modelMet({ ...arrived(model, waypoints), at }, at) : near;
  if (!met) addWaypoint(roundedPoint(at));
  else if (met.side === model.side || !waypoints.length) chooseModel(met.id);
  else endInContact(model, met);
}

/** @type {(reach: Ruling<Reach>, orders: string | null) => HTMLElement} */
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
