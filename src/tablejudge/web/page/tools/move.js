// Move: a stand by the referee's route or the player's own waypoints, or a whole unit by a plan.

import { modelMet } from "../board/picking.js";
import { drawGhost } from "../board/pieces.js";
import { ask } from "../referee/asking.js";
import { play } from "../state/playing.js";
import { redraft, state, tell, update } from "../state/store.js";
import { changed, findModel, membersOf, pivotOf, shifted, statesError } from "../table/pieces.js";
import { slideIntoContact } from "../table/placing.js";
import { minus, plus, withinTurn } from "../table/points.js";
import { roundedPoint, tidy } from "../table/units.js";
import { angleField, button, checkbox, chips, columns, lengthField } from "../ui/controls.js";
import { pointFields, section } from "../ui/controls.js";
import { named, spoken } from "../ui/words.js";
import { amend, cancelButton, choose, isNewTarget, moveQuestion, pointHandle } from "./hands.js";
import { subject, unitSwitch } from "./hands.js";
import { asking, askWithDoubts, optionValue, otherReadings, prompt } from "./verdicts.js";
import { toneOf, verdictOf } from "./verdicts.js";

/** @import { Model, Point, Question, Waypoint } from "../types.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Drag, Press, Scene, Verdict } from "./scene.js" */

/** @typedef {{model: string, path: Waypoint[], orders?: string | null}} Declared */
/** @typedef {{legal: boolean, stop: Waypoint[] | null}} Move */
/** @typedef {{found: boolean, path: Waypoint[] | null, within_allowance: boolean}} Route */

/** A unit's plan is too slow for every frame, so it waits until the hand has been still so long. */
const REST_MS = 250;
const hand = { resting: false, timer: 0 };
/** @type {unknown} This was the game when the last waypoint was laid. */
let laidIn = null;

/** @type {(point: Point, by: Point) => Point} */
export const nudged = (point, by) => /** @type {Point} */ (plus(point, by).map(tidy));

/** @type {(model: Model, path: Waypoint[]) => Model} */
function arrived(model, path) {
  const [x, y] = path.at(-1) ?? model.at;
  const facing = path.findLast((waypoint) => waypoint.length > 2)?.[2] ?? model.facing;
  return { ...model, at: [x, y], facing };
}

/** @type {(model: Model, fields: Partial<Question>) => void} */
function plan({ id }, fields) {
  const { model, turning, orders } = state.question;
  const kept = model === id ? { turning, orders } : {};
  const name = fields.path?.length ? "move" : (fields.to ?? fields.target) ? "route" : "reach";
  update({ question: changed({ ask: name, model: id, ...fields }, kept) });
}

/** @param {Declared[]} moves A model's own orders are never written over. */
export async function makeMoves(moves) {
  const actions = moves.map(({ model, path, orders }) => {
    const implied = orders && !findModel(state.table, model)?.orders && { orders };
    return { do: "move", model, path, ...implied };
  });
  const { id } = subject() ?? { id: moves[0].model };
  // Undo brings the waypoints back, and must then go on to the action before.
  laidIn = null;
  const said = await play(actions, { question: { ask: "status", model: id }, selected: [id] });
  const pins = optionValue("pinned_may_move") ? [] : (said ?? []).flatMap((move) => move.pins);
  if (pins.length) tell(`Now pinned: ${named(pins)}.`);
}

/**
 * Those of some models whose own orders allow no charge, and the offer to change them.
 * @param {Model[]} models
 * @returns {Pick<Scene, "verdict" | "main"> | null}
 */
function wrongOrders(models) {
  const { orders } = state.pack;
  const barred = models.filter((model) => model.orders && !orders[model.orders]?.charge);
  const charging = Object.values(orders).find(({ charge }) => charge)?.name;
  if (!barred.length || !charging) return null;
  const [{ id, orders: own = "" }] = barred;
  const change = () =>
    play(barred.map((model) => ({ do: "orders", model: model.id, orders: charging })));
  const detail = `The orders of ${id} are ${spoken(own)}, and only ${spoken(charging)} allows a charge.`;
  return {
    verdict: { word: "Illegal", tone: "bad", detail },
    main: { label: `Change to ${spoken(charging)}`, act: state.dragging ? undefined : change },
  };
}

/** @type {(model: Model) => Scene} */
export function moveScene(model) {
  const { question, table, pack } = state;
  const { to, target, turning, path: waypoints = [] } = question;
  const barred = target ? wrongOrders([model]) : null;
  const charging = Object.values(pack.orders).find(({ charge }) => charge)?.name;
  const orders = model.orders ?? question.orders ?? (target ? charging : undefined);
  const mover = { model: model.id, orders };
  const aim = target ? { target } : to && { to };
  // The target comes and goes as a drag passes over enemies, so it is not what the route is about.
  const routed = asking("route", {
    ...mover,
    ...aim,
    turning,
    ...(barred && { orders: undefined }),
  });
  /** @type {Ruling<Route> | undefined} */
  const route = aim && ask("route", routed, { about: ["model"] });
  const path = route ? (route.answer?.path ?? []) : waypoints;
  const isWhole = path.length > 0 && (!route || (route.fresh && !state.dragging));
  // A shortest route grazes whatever it goes round or charges, so it would always be a close call.
  const grazes = route && (target || path.length > 1);
  /** @type {Ruling<Move> | undefined} */
  const asked = isWhole ? askWithDoubts(asking("move", { ...mover, path }), !grazes) : undefined;
  // The route stays on show until the ruling on it has come.
  const judged = route && !asked?.answer ? undefined : asked;
  /** @type {Ruling<{charges: string[]}>} */
  const anyReach = ask("reach", asking("reach", { ...mover, turning }), { slow: true });
  // An earlier reach was from another place or on other orders, and would mislead.
  const reach = anyReach.fresh ? anyReach : { ...anyReach, answer: null, overlay: null };
  const offer = barred || state.dragging ? null : offerFor(route, judged, path);
  const end = arrived(model, to ? [...path, to] : path);
  const isPlanned = Boolean(route) || path.length > 0;
  const cancel = () => (isPlanned ? plan(model, {}) : choose(model, "status"));
  const back = () => plan(model, { path: waypoints.slice(0, -1) });
  const make = () => offer && makeMoves([{ ...mover, path: offer.path }]);
  return {
    verdict:
      (judged &&
        verdictOf(judged, ({ legal }) => ({
          word: legal ? "Legal" : "Illegal",
          tone: toneOf(legal),
        }))) ??
      (barred && { ...barred.verdict, busy: !route?.fresh || asked?.fresh === false }) ??
      (route &&
        verdictOf(
          { ...route, unchecked: isWhole, unsure: route.answer?.found && statesError(table) },
          ofRoute,
        )) ??
      verdictOf(reach, ({ fact }) => ({ fact: `Drag it, or tap its waypoints. ${fact ?? ""}` })),
    main: barred?.main ?? { label: offer?.label ?? "Make the move", act: offer ? make : undefined },
    quick: () => [isPlanned && cancelButton(cancel), unitSwitch(model, moveAgain)],
    controls: () => [
      chargeChips(model, reach.answer?.charges ?? []),
      otherReadings(judged?.answer),
      section(
        "Route",
        pointFields("To", to, (place) => plan(model, { to: place }), model.at),
        checkbox("It may turn on the way", Boolean(turning), (may) =>
          amend({ turning: may || undefined }),
        ),
      ),
      waypointSection(model, waypoints),
    ],
    evidence: [reach, judged ?? route, offer?.ruling].flatMap((each) => each ?? []),
    featured: [model.id, target],
    places: isPlanned ? [end.at] : rangeOf(model),
    marks: [...(to ? [end] : []), ...(offer ? [arrived(model, offer.path)] : [])].map(drawGhost),
    handles: to
      ? [
          {
            ...pointHandle("Destination", to, () => {}),
            grab: (press) => dragRoute(model, to, press),
          },
        ]
      : waypoints.map(([x, y, facing], place) =>
          pointHandle(`Waypoint ${place + 1}`, [x, y], (at) =>
            setWaypoint(model, place, at, facing),
          ),
        ),
    tap: (press) => tapWay(model, waypoints, press),
    nudge: (by) =>
      waypoints.length
        ? setWaypoint(model, waypoints.length - 1, nudged(end.at, by), waypoints.at(-1)?.[2])
        : plan(model, { to: nudged(end.at, by) }),
    turn: (degrees) =>
      route ??
      setWaypoint(
        model,
        Math.max(path.length - 1, 0),
        end.at,
        withinTurn((end.facing ?? 0) + degrees),
      ),
    undo: waypoints.length && laidIn === state.game ? back : undefined,
    back,
    cancel,
  };
}

/** @param {Model} model */
const moveAgain = (model) => update({ question: moveQuestion(model), selected: [model.id] });

/** @type {(model: Model) => Point[]} The camera shows this much ground around it. */
const rangeOf = ({ at, move = 0 }) => [
  plus(at, [2 * move, 2 * move]),
  minus(at, [2 * move, 2 * move]),
];

/** @type {(answer: Route) => Partial<Verdict>} */
const ofRoute = ({ found, within_allowance }) => ({
  word: !found ? "No route" : within_allowance ? "In reach" : "Too far",
  tone: toneOf(found && within_allowance),
});

/**
 * The move that can be made: the one that was asked for, or else as much of it as is legal.
 * @param {Ruling<Route> | undefined} route
 * @param {Ruling<Move> | undefined} judged
 * @param {Waypoint[]} path
 * @returns {{label: string, path: Waypoint[], ruling?: Ruling} | null}
 */
function offerFor(route, judged, path) {
  const ruled = judged?.fresh ? judged.answer : null;
  if (ruled?.legal) return { label: "Make the move", path };
  if (!route)
    return ruled?.stop?.length ? { label: "Go as far as it may", path: ruled.stop } : null;
  if (!route.fresh || !route.answer || route.answer.within_allowance) return null;
  /** @type {Ruling<Route>} */
  const ruling = ask("nearest", { ...route.question, nearest: true });
  const nearest = ruling.fresh && ruling.answer?.path;
  if (!nearest || !nearest.length) return null;
  // A route that is too long is on show already, and this one runs along it.
  return route.answer.found
    ? { label: "Go as far as it may", path: nearest }
    : { label: "Go as near as it can", path: nearest, ruling };
}

/** @type {(model: Model, from: Point, press: Press) => Drag} */
export const dragRoute = (model, from, press) => (now) => {
  const to = roundedPoint(plus(from, minus(now.at, press.at)), state.table);
  const met = modelMet({ ...model, at: to }, now.at);
  plan(model, met && met.side !== model.side ? { target: met.id } : { to });
};

/** @type {(model: Model, path: Waypoint[], press: Press) => void} */
function tapWay(model, path, press) {
  const last = arrived(model, path);
  const met = path.length ? modelMet({ ...last, at: press.at }, press.at) : press.model;
  laidIn = state.game;
  if (!met) plan(model, { path: [...path, roundedPoint(press.at, state.table)] });
  // Only the verb makes a tap on a model go on with moving, and not a drag that was left unmade.
  else if (state.question.to || (met.moved && met.side === model.side)) choose(met, "status");
  else if (!isNewTarget(met)) choose(met, state.question.target ? "status" : "reach");
  else if (path.length) plan(model, { path: [...path, slideIntoContact(last, met, state.pack)] });
  else plan(model, { target: met.id });
  if (met && !path.length) update({ selected: [met.id] });
}

/** @type {(model: Model, place: number, at: Point, facing?: number) => void} */
function setWaypoint(model, place, at, facing) {
  /** @type {Waypoint} */
  const waypoint = facing === undefined ? at : [...at, facing];
  plan(model, { path: (state.question.path ?? []).toSpliced(place, 1, waypoint) });
}

/** @type {(model: Model, ids: string[]) => HTMLElement | false} */
function chargeChips(model, ids) {
  const chip = (/** @type {string} */ target) =>
    button(target, () => plan(model, { target }), { pressed: target === state.question.target });
  return ids.length > 0 && chips("It can charge", ...ids.map(chip));
}

/** @type {(model: Model, path: Waypoint[]) => HTMLElement} */
function waypointSection(model, path) {
  const rows = path.map(([x, y, facing], place) => {
    const keepFacing = { onclear: () => setWaypoint(model, place, [x, y]), placeholder: "same" };
    return columns(
      lengthField(`${place + 1}: x`, x, (value) => setWaypoint(model, place, [value, y], facing)),
      lengthField(`${place + 1}: y`, y, (value) => setWaypoint(model, place, [x, value], facing)),
      angleField(
        `${place + 1}: face`,
        facing,
        (to) => setWaypoint(model, place, [x, y], to),
        keepFacing,
      ),
    );
  });
  const add = () => setWaypoint(model, path.length, arrived(model, path).at);
  return section(
    "Waypoints",
    ...rows,
    columns(
      button("Add a waypoint", add),
      button("Drop the last", () => plan(model, { path: path.slice(0, -1) }), {
        disabled: !path.length,
      }),
    ),
  );
}

/** @type {(lead: Model, press: Press) => Drag} */
export const dragUnit = (lead, press) => (now) => {
  clearTimeout(hand.timer);
  hand.resting = false;
  hand.timer = setTimeout(() => redraft(hand, { resting: true }), REST_MS);
  const by = minus(now.at, press.at);
  const met = modelMet(shifted(lead, by), now.at);
  const to = roundedPoint(plus(pivotOf(membersOf(state.table, lead.unit)), by), state.table);
  const aim = met && met.side !== lead.side ? { target: met.id } : { to };
  update({ question: { ask: "unit_move", unit: lead.unit, ...aim } });
};

/** @returns {Scene | null} */
export function unitMoveScene() {
  const { table, question } = state;
  const { unit, to, target } = question;
  const [members, lead] = [membersOf(table, unit), subject()];
  if (!lead) return null;
  const middle = pivotOf(members);
  const aimAt = (/** @type {Partial<Question>} */ aim) =>
    update({ question: { ask: "unit_move", unit, ...aim } });
  const isPlanned = Boolean(to ?? target);
  const cancel = () => (isPlanned ? aimAt({}) : choose(lead, "status"));
  /** @type {Scene} */
  const idle = {
    verdict: prompt("Where to?", `Drag any stand of ${unit}, or tap a place or an enemy.`),
    main: { label: "Make the moves" },
    quick: () => [isPlanned && cancelButton(cancel), unitSwitch(lead, moveAgain)],
    featured: [...members.map(({ id }) => id), target],
    places: to && [to],
    tap: (press) => {
      if (!press.model) aimAt({ to: roundedPoint(press.at, table) });
      else if (to || !isNewTarget(press.model)) choose(press.model, "status");
      else
        update({
          question: { ask: "unit_move", unit, target: press.model.id },
          selected: [press.model.id],
        });
    },
    nudge: (by) => aimAt({ to: nudged(to ?? middle, by) }),
    back: cancel,
    cancel,
  };
  const barred = target && wrongOrders(members.filter(({ moved }) => !moved));
  if (!isPlanned || barred) return { ...idle, ...barred };
  const orders = members.some((model) => model.orders) ? undefined : question.orders;
  /** @type {Ruling<{found: boolean, moves: Declared[]}>} */
  const ruling = ask("plan", asking("unit_move", { unit, to, target, orders }), {
    slow: !hand.resting,
  });
  const answer = ruling.fresh ? ruling.answer : null;
  const moves = (!state.dragging && answer?.moves) || [];
  const ghosts = to && !answer?.found ? members.map((m) => shifted(m, minus(to, middle))) : [];
  return {
    ...idle,
    verdict: verdictOf({ ...ruling, answer }, ({ found }) => ({ tone: toneOf(found) })),
    main: { label: "Make the moves", act: moves.length ? () => makeMoves(moves) : undefined },
    evidence: answer ? [ruling] : [],
    // A name on every stand would bury the plan's own numbers.
    named: [target],
    marks: ghosts.map(drawGhost),
  };
}
