// The referee's routes, and whether it is still there.

import { state, update } from "../state/store.js";
import { inPlainWords } from "../ui/words.js";
import { send } from "./transport.js";

/** @import { Opened, Pack, Rules, Start, Table, Units } from "../types.js" */
/** @import { Game } from "../game/record.js" */
/** @import { Fit } from "../photo/tracing.js" */
/** @import { Answer, Overlay, Question } from "./answers.js" */
/** @import { Manner } from "./transport.js" */

const RETRY_MS = 1500;

/** The server's objection, in words for the player. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(inPlainWords(message));
    this.code = code;
  }
}

/**
 * @param {string} route
 * @param {object} [body]
 * @param {Manner} [manner]
 */
async function request(route, body, manner) {
  const response = await send(route, body, manner);
  if (!response) {
    if (!state.stopped) waitForServer();
    throw new Refusal({ code: "stopped", message: "That needs the referee, which has stopped." });
  }
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(error ?? { code: "fault", message: "The referee failed on this question." });
}

async function waitForServer() {
  update({ stopped: true });
  while (state.stopped) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    const reply = await send("start");
    if (reply?.ok) update({ stopped: false });
  }
}

/** @type {(route: string, body?: object, manner?: Manner) => Promise<any>} */
const json = async (route, body, manner) => (await request(route, body, manner)).json();

/** @type {(route: string, body: object, manner?: Manner) => Promise<Blob>} */
const file = async (route, body, manner) => (await request(route, body, manner)).blob();

/** @typedef {{name: string, data: string, pack?: Upload}} Upload Bytes in base 64, and the pack file that they name. */

export const server = {
  /** @type {() => Promise<Start>} */
  start: () => json("start"),

  /** @type {(name: string) => Promise<Opened>} */
  example: (name) => json(`examples/${name}`),

  /** @type {(rules: Rules, units: Units) => Promise<Pack>} */
  pack: (rules, units) => json("pack", { rules, units }),

  /** @type {(question: Question, drawn: boolean, manner?: Manner) => Promise<{answer: Answer, overlay: Overlay | null}>} */
  ask: (question, drawn, manner) => json(`ask?overlay=${drawn}`, question, manner),

  /** @type {(upload: Upload & {table: Table, square?: number, windows?: boolean}) => Promise<Opened & {question?: Record<string, unknown>}>} */
  open: (upload) => json("open", upload),

  /** @type {(table: unknown, units?: Units) => Promise<Table>} Checks it, and can change its units. */
  table: async (table, units) => (await json("table", { table, units })).table,

  /** @type {(draft: object) => Promise<Fit>} */
  trace: (draft) => json("trace", draft),

  /** @type {(table: Table, model: string, tapes: object[]) => Promise<{table: Table | null, problem: string}>} */
  tape: (table, model, tapes) => json("tape", { table, model, tapes }),

  /** @type {(table: Table, source: string | null) => Promise<Blob>} */
  tableFile: (table, source) => file("save", { table, source }),

  /** @type {(game: Game) => Promise<Blob>} */
  gameFile: (game) => file("game", game),

  /** @type {(game: Game, manner: Manner) => Promise<Blob>} */
  report: (game, manner) => file("report", game, manner),

  /** @type {(game: Game, manner: Manner) => Promise<{tables: (Omit<Table, "models" | "terrain"> & {models?: number[], terrain?: number[]})[], pieces: any[], warnings: string[]}>} */
  positions: (game, manner) => json("replay", game, manner),

  /** @type {(subject: Question | {table: Table}, format: "png" | "svg") => Promise<Blob>} */
  picture: (subject, format) => file(`picture?format=${format}`, subject),

  /** @type {(question: Question, name: string, why?: string) => Promise<Blob>} */
  caseFile: (question, name, why) => file("case", { question, name, why }),
};
