// The question on show, as the table changes under it.

import { changed, findModel, modelsOf, piecesOf, unitNamesOf } from "../table/pieces.js";
import { minus, turned } from "../table/points.js";
import { tidy } from "../table/units.js";

/** @import { Pack, Question, Table, Waypoint } from "../types.js" */

/** @type {Question} */
export const NOTHING_ASKED = { ask: "status" };

/**
 * Let go of whatever has left the table. No other piece takes its place in the question.
 * @type {(held: {question: Question, selected: string[]}, table: Table) => typeof held}
 */
export function settled({ question, selected }, table) {
  const ids = new Set(piecesOf(table).map(({ id }) => id));
  const names = new Set([...ids, ...unitNamesOf(table)]);
  const isGone = (/** @type {string | null | undefined} */ name) => name && !names.has(name);
  const { ask, model, unit, target, between = [], side } = question;
  const sideIsGone = side && !modelsOf(table).some((each) => each.side === side);
  let kept = question;
  if (isGone(model) || isGone(unit) || sideIsGone) kept = NOTHING_ASKED;
  else if (isGone(target) && ask === "sight") kept = NOTHING_ASKED;
  else if (isGone(target)) kept = changed(question, { target: undefined });
  else if (between.some(isGone)) kept = { ask, model };
  const here = selected.filter((id) => ids.has(id));
  return { question: kept, selected: here.length < selected.length ? here : selected };
}

/**
 * With nothing asked, the model that would shoot next is the one that is selected.
 * @type {(held: {question: Question, selected: string[], table: Table}) => Question}
 */
export function following({ question, selected, table }) {
  if (question.ask !== "status" || !question.model || selected.includes(question.model))
    return question;
  return changed(NOTHING_ASKED, { model: findModel(table, selected[0])?.id });
}

/** @type {(table: Table, pack: Pack) => Question} A table that asks nothing still opens on a ruling. */
export function firstQuestion(table, pack) {
  const models = modelsOf(table);
  const model = models.find(({ move }) => move) ?? models.at(0);
  if (!model) return { ask: "add" };
  if (Object.keys(pack.orders).length) return { ask: "reach", model: model.id };
  // The likeliest target is near, and squarely off one edge.
  const awkwardness = (/** @type {typeof model} */ other) => {
    const offsets = turned(minus(other.at, model.at), -(model.facing ?? 0)).map(Math.abs);
    return Math.max(...offsets) + 5 * Math.min(...offsets);
  };
  const enemies = models.filter(({ side }) => side !== model.side);
  const [target] = enemies.toSorted((a, b) => awkwardness(a) - awkwardness(b));
  return target ? { ask: "sight", model: model.id, target: target.id } : NOTHING_ASKED;
}

/** @type {(question: Question, factor: number) => Question} It is the same question in other units. */
export function scaled(question, factor) {
  const length = (/** @type {number | undefined} */ value) => value && tidy(value * factor);
  /** @type {<Place extends Waypoint>(place: Place) => Place} */
  const place = (at) => /** @type {typeof at} */ ([length(at[0]), length(at[1]), ...at.slice(2)]);
  const { to, at, from, path, within, step } = question;
  return changed(question, {
    to: to && place(to),
    at: at && place(at),
    from: from && place(from),
    path: path?.map(place),
    within: length(within),
    step: length(step),
  });
}
