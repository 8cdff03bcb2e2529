// Opens what earlier releases stored: their links, and the games that they kept in the browser.

import { changed, findModel, modelsOf } from "../table/pieces.js";
import { mmPer, tidy } from "../table/units.js";

/** @import { Piece, Question, Table } from "../types.js" */
/** @import { Draft } from "../photo/draft.js" */
/** @import { Work } from "./store.js" */

/** Cover had these grid points along the table's longer side. */
const DETAILS = { coarse: 24, medium: 48, fine: 96 };

/**
 * The first release kept a photo's worst error beside the table, as its slack. That counts as two
 * standard deviations of each piece.
 * @type {(table: Table, slack?: {mm?: number, fromPhoto?: boolean}) => {table: Table, slack: number}}
 */
function migrateSlack(table, { mm = 2, fromPhoto } = {}) {
  if (fromPhoto !== true) return { table, slack: mm };
  const error = tidy(mm / 2 / mmPer(table));
  /** @type {<Sort extends Piece>(piece: Sort) => Sort} */
  const unsure = (piece) => ({ error, ...piece });
  const [models, terrain] = [table.models?.map(unsure), table.terrain?.map(unsure)];
  return { table: changed(table, { models, terrain }), slack: 2 };
}

/** @type {(tool: string, choice: any, table: Table) => Question} Both releases kept a tool and its choices. */
function migrateQuestion(tool, choice, table) {
  const given = Object.fromEntries(Object.entries(choice ?? {}).filter(([, v]) => v !== null));
  const { model = modelsOf(table).at(0)?.id, target, goal: to, charge, waypoints, turning } = given;
  const { course, measuring, hidden_from, detail, step } = { ...given.settings };
  const { speed, turns, best } = course?.model === model ? { ...course } : Object();
  const laid = best ? { target } : speed && { target, speed, turns };
  const points = Reflect.get(DETAILS, detail ?? (step ? "" : "medium"));
  const unit = findModel(table, model)?.unit;
  const position = given.position ?? null;
  const aim = charge ? { target: charge } : to && { to };
  const way = waypoints?.length ? { ask: "move", path: waypoints } : { ask: "reach" };
  const move = { model, turning: turning || undefined, ...(aim ? { ask: "route", ...aim } : way) };
  const sight = target ? { ask: "sight", model, target, position } : { ask: "status", model };
  const isEpic = typeof table.rules === "string" ? table.rules !== "armada" : Boolean(aim);
  const questions = {
    "": isEpic ? move : sight,
    move,
    sight,
    units: unit && { ask: aim ? "unit_move" : "coherency", unit, ...aim },
    screen: { ask: "screen", model, to },
    breakthrough: { ask: "breakthrough", model, to },
    barrage: { ask: "barrage", side: given.shelled, at: given.template },
    targets: { ask: "targets", model },
    sail: { ask: "sail", model, ...laid },
    view: { ask: "view", model, position },
    cover: {
      ask: "cover",
      model,
      hidden_from,
      step: points ? Math.max(...table.size) / points : undefined,
    },
    measure: measuring ?? { ask: "measure" },
  };
  const question = Object.hasOwn(questions, tool) && Reflect.get(questions, tool);
  return model && question ? changed(question, {}) : { ask: "status" };
}

/** @type {(link: any) => {start: Table, actions: never[], view: object}} */
export function migrateLink({ table: old, choice, tool = "", slack: oldSlack }) {
  const { table, slack } = migrateSlack(old, oldSlack ?? undefined);
  return {
    start: table,
    actions: [],
    view: { question: migrateQuestion(tool, choice, table), slack },
  };
}

/** @type {(step: any, tool: string) => Work} The referee has yet to describe its position. */
export function migrateStep(step, tool) {
  if (step.now) return step;
  const { table, slack } = migrateSlack(step.table, step.slack);
  const { file, underlay, game = { start: table, actions: [] } } = step;
  const question = migrateQuestion(tool, step.choice, table);
  return { game, now: /** @type {Work["now"]} */ ({ table }), question, file, underlay, slack };
}

/** @type {(draft: any) => Draft} The second release traced only a shot, and began with a rectangle. */
export function migrateDraft(draft) {
  if ("dispute" in draft) return draft;
  const { table, pack, tracing, ordered, pieces, current, isNew, shooter, target } = draft;
  return {
    ...{ table, pack, tracing, ordered, pieces, current, sort: null, path: [] },
    dispute: isNew ? "shot" : null,
    roles: isNew ? [shooter, target] : [],
    ruler: draft.rectangle,
    step: draft.step === "corners" ? "ruler" : "pieces",
  };
}
