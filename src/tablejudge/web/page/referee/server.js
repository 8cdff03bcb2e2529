// The referee's routes, and whether it is still there.

import { isUnable } from "../runtime/client.js";
import { state, update } from "../state/store.js";
import { send } from "./transport.js";

/** @import { Action, Answer, Asked, Game, Opened, Overlay } from "../types.js" */
/** @import { Pack, Position, Start, Table, Units } from "../types.js" */
/** @import { Fit } from "../photo/tracing.js" */
/** @import { Manner } from "./transport.js" */

const RETRY_MS = 1500;

/** The server's objection, in words for the player. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(message);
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
  while (state.stopped && !isUnable) {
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

/** @typedef {{actions?: Action[], fitted?: Table}} Change Actions, or a photo's new fit. */
/** @typedef {{headline: string, warnings: string[], pins: string[]}} Said */

/** @type {Map<string, Pack>} */
const packs = new Map();

export const server = {
  /** @type {() => Promise<Start>} */
  start: () => json("start"),

  /** @type {(name: string) => Promise<Opened>} */
  example: (name) => json(`examples/${name}`),

  /** @type {(table: Pick<Table, "rules" | "units">) => Promise<Pack>} It is one object while they are the same. */
  async pack({ rules, units = "mm" }) {
    const key = JSON.stringify([rules, units]);
    const fetched = packs.get(key) ?? (await json("pack", { rules, units }));
    if (!packs.has(key)) packs.set(key, fetched);
    return packs.get(key) ?? fetched;
  },

  /** @type {(question: Asked, drawn: boolean, manner?: Manner) => Promise<{answer: Answer, overlay: Overlay | null}>} */
  ask: (question, drawn, manner) => json(`ask?overlay=${drawn}`, question, manner),

  /** @type {(table: Table) => Promise<Omit<Position, "pack">>} */
  position: (table) => json("position", { table }),

  /** @type {(table: Table, change: Change) => Promise<{position: Omit<Position, "pack">, actions: Action[], said: Said[]}>} */
  play: (table, change) => json("play", { table, ...change }),

  /** @type {(game: Game, manner: Manner) => Promise<{steps: any[], shared: any[], warnings: string[]}>} */
  replay: (game, manner) => json("replay", game, manner),

  /** @type {(text: string, kind: string, units?: Units) => Promise<{number?: number, problem?: string}>} */
  number: (text, kind, units) => json("number", { text, kind, units }),

  /** @type {(upload: Upload & {table: Table, square?: number, windows?: boolean}) => Promise<Opened>} */
  open: (upload) => json("open", upload),

  /** @type {(game: Game & {view?: object}) => Promise<Opened>} */
  link: (game) => json("link", game),

  /** @type {(link: string) => Promise<{rows: number[][]}>} */
  qr: (link) => json("qr", { link }),

  /** @type {(draft: object) => Promise<Fit>} */
  trace: (draft) => json("trace", draft),

  /** @type {(table: Table, source: string | null) => Promise<Blob>} */
  tableFile: (table, source) => file("save", { table, source }),

  /** @type {(game: Game & {view: object, name: string}) => Promise<Blob>} */
  gameFile: (game) => file("game", game),

  /** @type {(game: Game, manner: Manner) => Promise<Blob>} */
  report: (game, manner) => file("report", game, manner),

  /** @type {(subject: Asked | {table: Table}, format: string) => Promise<Blob>} */
  picture: (subject, format) => file(`picture?format=${format}`, subject),

  /** @type {(question: Asked, name: string, why?: string) => Promise<Blob>} */
  caseFile: (question, name, why) => file("case", { question, name, why }),
};
