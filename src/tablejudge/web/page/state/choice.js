// What the player is asking about: who, at whom, and where to.

import { findModel, modelsOf } from "../table/pieces.js";
import { bearing, minus, turned, withinTurn } from "../table/points.js";
import { baseOf } from "../table/shapes.js";

/** @import { Model, Pack, Point, Table } from "../types.js" */
/** @import { Waypoint } from "../referee/answers.js" */

/**
 * @typedef {object} Choice
 * @property {string | null} model The shooter or mover; null only on an empty table.
 * @property {string | null} target
 * @property {string | null} position A weapon position, or null for the whole base.
 * @property {string | null} [pair] The shooter and target that the position was chosen for.
 * @property {Point | null} goal Where the model wants to go.
 * @property {string | null} charge Whom it wants to charge.
 * @property {Waypoint[]} waypoints The way that it takes, if the player lays one out.
 * @property {boolean} turning
 * @property {string | null} shelled The side under a barrage.
 * @property {Point | null} template The barrage's centre, or null for the best one.
 * @property {Record<string, unknown>} settings A tool's own. It checks them, as a link may hold any.
 */

/** @type {Pick<Choice, "goal" | "charge" | "waypoints">} */
export const NO_PLAN = { goal: null, charge: null, waypoints: [] };

/** @type {Choice} */
export const NO_CHOICE = {
  ...NO_PLAN,
  model: null,
  target: null,
  position: null,
  turning: false,
  shelled: null,
  template: null,
  settings: {},
};

const MOST_WAYPOINTS = 1000;

/** Clockwise from the bow. */
const EDGES = ["front", "right", "rear", "left"];

/**
 * The choice with anything that is no longer on the table replaced by something that is.
 * @type {(choice: Choice, table: Table, pack: Pack) => Choice}
 */
export function settled(choice, table, pack) {
  const models = modelsOf(table);
  const model = findModel(table, choice.model) ?? models.find((m) => m.move) ?? models.at(0);
  if (!model) return NO_CHOICE;
  const others = models.filter((other) => other !== model);
  const enemies = others.filter(({ side }) => side !== model.side);
  const target = others.find(({ id }) => id === choice.target) ?? likeliestTarget(model, enemies);
  const pair = JSON.stringify([model.id, target?.id]);
  const replaced = model.id !== choice.model || target?.id !== choice.target;
  const outdated = choice.position && choice.pair && choice.pair !== pair;
  const position =
    target && (replaced || outdated) ? positionTowards(model, target, pack) : choice.position;
  return {
    ...choice,
    ...(choice.model !== model.id && NO_PLAN),
    model: model.id,
    target: target?.id ?? null,
    pair,
    position: positionsOf(model, pack).find((name) => name === position) ?? null,
    charge: enemies.find(({ id }) => id === choice.charge)?.id ?? null,
    shelled: (models.find(({ side }) => side === choice.shelled) ?? target ?? model).side,
  };
}

/** @type {(model: Model, others: Model[]) => Model | undefined} Near, and squarely off one edge. */
function likeliestTarget(model, others) {
  const awkwardness = (/** @type {Model} */ other) => {
    const offsets = turned(minus(other.at, model.at), -(model.facing ?? 0)).map(Math.abs);
    return Math.max(...offsets) + 5 * Math.min(...offsets);
  };
  return others.toSorted((a, b) => awkwardness(a) - awkwardness(b))[0];
}

/** @type {(model: Model, pack: Pack) => string[]} A round base has arcs, but no edges. */
export const positionsOf = (model, pack) =>
  "diameter" in baseOf(model, pack) ? Object.keys(pack.arcs ?? {}) : pack.positions;

/**
 * The position that a player would try first: one that bears, then one with a weapon, then the one
 * that has the target deepest in its arc.
 * @type {(model: Model, target: Model, pack: Pack) => string | null}
 */
export function positionTowards(model, target, pack) {
  const angle = bearing(model.at, target.at) - (model.facing ?? 0);
  const merit = (/** @type {string} */ name) => {
    const { direction, width } = pack.arcs?.[name] ?? {
      direction: 90 * EDGES.indexOf(name),
      width: 90,
    };
    const off = Math.abs(withinTurn(angle - direction + 180) - 180);
    const depth = width === 360 ? 180 : width / 2 - off;
    return depth >= 0 && model.weapons?.[name]?.length ? depth + 360 : depth;
  };
  return (
    positionsOf(model, pack)
      .toSorted((a, b) => merit(b) - merit(a))
      .at(0) ?? null
  );
}

/**
 * The well-formed parts of a choice that came in a link or a case.
 * @type {(given: Record<string, unknown>) => Choice}
 */
export function readChoice(given) {
  const name = (/** @type {unknown} */ value) => (typeof value === "string" ? value : null);
  return {
    model: name(given.model),
    target: name(given.target),
    position: name(given.position),
    goal: isPoint(given.goal) ? given.goal : null,
    charge: name(given.charge),
    waypoints: Array.isArray(given.waypoints)
      ? given.waypoints.filter(isPoint).slice(0, MOST_WAYPOINTS)
      : [],
    turning: given.turning === true,
    shelled: name(given.shelled),
    template: isPoint(given.template) ? given.template : null,
    settings: { ...Object(given.settings) },
  };
}

/** @type {(value: unknown) => value is Point} */
const isPoint = (value) => Array.isArray(value) && value.length > 1 && value.every(Number.isFinite);

/** @type {(choice: Choice, factor: number) => Choice} The same choice in other units. */
export function scaledChoice(choice, factor) {
  /** @type {<Place extends Waypoint>(place: Place) => Place} */
  const scaled = (place) =>
    /** @type {typeof place} */ ([place[0] * factor, place[1] * factor, ...place.slice(2)]);
  return {
    ...choice,
    goal: choice.goal && scaled(choice.goal),
    template: choice.template && scaled(choice.template),
    waypoints: choice.waypoints.map(scaled),
  };
}
