// Asks the referee, and turns its answers into what the verdict bar shows.

import { ask } from "../referee/asking.js";
import { setTable } from "../state/playing.js";
import { state } from "../state/store.js";
import { statesError, withoutErrors } from "../table/pieces.js";
import { mmPer } from "../table/units.js";
import { button, list, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spoken } from "../ui/words.js";

/** @import { Answer, Asked, Pack } from "../types.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Verdict } from "./scene.js" */

/**
 * @typedef {object} Status
 * @property {string[]} pinned
 * @property {string[]} yet_to_move
 * @property {string[]} incoherent_units
 * @property {string[]} mixed_orders
 * @property {string[] | null} wind_order
 */

/** @type {Record<string, Verdict["tone"]>} */
export const TONES = {
  full: "good",
  partial: "warn",
  blocked: "bad",
  legal: "good",
  illegal: "bad",
};

/** @param {Pack} pack */
export const hasOrders = (pack) => Object.keys(pack.orders).length > 0;

/** @param {Pack} pack */
export const hasSpeeds = (pack) => Object.keys(pack.speeds).length > 0;

/** @param {string} name The table's own value comes before its pack's. */
export const optionValue = (name) =>
  state.table.options?.[name] ?? state.pack.options.find((option) => option.name === name)?.value;

/** @type {(name: string, fields?: object) => Asked} It is about the table on show. */
export const asking = (name, fields) => ({ ask: name, table: state.table, ...fields });

/** How the turn stands: who is pinned, who has yet to move, and what looks wrong. */
export function standing(table = state.table) {
  const lane = table === state.table ? "standing" : "standing-in-preview";
  /** @type {Ruling<Status>} */
  const ruling = ask(lane, { ask: "status", table }, { slow: true, drawn: false });
  const { pinned = [], yet_to_move = [], wind_order, ...status } = { ...ruling.answer };
  return {
    ruling,
    pinned: optionValue("pinned_may_move") ? [] : pinned,
    /** They are in the order of the wind, if there is one. */
    waiting: wind_order?.filter((id) => yet_to_move.includes(id)) ?? yet_to_move,
    lapses: [
      ...(status.incoherent_units ?? []).map((unit) => `The unit ${unit} is out of coherency.`),
      ...(status.mixed_orders ?? []).map((unit) => `The unit ${unit} has mixed orders.`),
    ],
  };
}

/**
 * The referee's own words stand wherever `describe` gives none.
 * @template Fields
 * @param {Ruling<Fields>} ruling
 * @param {(answer: Fields & Answer) => Partial<Verdict>} describe
 * @returns {Verdict}
 */
export function verdictOf(ruling, describe) {
  const { answer, refusal, late, unsure } = ruling;
  if (refusal) return { word: "No ruling", tone: "plain", detail: refusal, ruling };
  if (!answer) return { ...prompt("Judging…", late ? "You can carry on meanwhile." : ""), ruling };
  const { detail, fact, doubt } = answer;
  const said = { word: answer.word ?? spoken(answer.verdict), detail, fact, doubt, ruling };
  const flag = answer.close_call ? "Close call" : doubt ? "A doubt" : undefined;
  /** @type {Verdict} */
  const verdict = { tone: "plain", ...said, flag, ...describe(answer) };
  const { gauges } = verdict;
  if (answer.too_close) return { ...said, tone: "plain", gauges };
  if (!unsure) return verdict;
  const waiting = state.dragging
    ? "Let go to hear how sure that is."
    : "Working out how sure that is…";
  return { ...prompt(`${verdict.word}?`, waiting), gauges, ruling };
}

/** @type {(word: string, detail: string) => Verdict} */
export const prompt = (word, detail) => ({ word, tone: "plain", detail });

/** @type {(isGood: boolean) => Verdict["tone"]} */
export const toneOf = (isGood) => (isGood ? "good" : "bad");

/**
 * Confidence is slow. So a table that states errors is judged without them at once, and with them
 * when the hand is still.
 * @param {Asked} question
 * @param {object} [extras] These fields also wait for a still hand.
 * @returns {Ruling<any>}
 */
export function askSurely(question, extras) {
  const unsure = statesError(question.table);
  const table = unsure ? withoutErrors(question.table) : question.table;
  const quick = ask("brief", { ...question, table });
  const brief = unsure
    ? { ...quick, question, unsure, fresh: quick.fresh && !quick.answer }
    : quick;
  if (!quick.fresh || !quick.answer || state.dragging || !(unsure || extras)) return brief;
  const thorough = ask("doubts", { ...question, ...quick.chosen, ...extras });
  if (thorough.fresh && (thorough.answer || unsure)) return thorough;
  const { late, share, stop } = thorough;
  return unsure
    ? { ...brief, question: thorough.question, late, share, stop }
    : { ...brief, unchecked: !thorough.fresh };
}

/** @type {(question: Asked, closeCalls?: boolean) => Ruling<any>} It asks for other readings too. */
export function askWithDoubts(question, closeCalls = true) {
  const slack = closeCalls && state.slack ? state.slack / mmPer(state.table) : null;
  return askSurely(question, { readings: true, slack });
}

/** @param {Answer | null | undefined} answer */
export function otherReadings(answer) {
  const rows = (answer?.other_readings ?? []).map(({ option, value, verdict }, place) => [
    tag(verdict),
    el("span", {}, `If ${answer?.clauses[place]}.`),
    button("Play it so", () => setTable({ options: { [option]: value } })),
  ]);
  return rows.length > 0 && section("Other readings", list("Readings", ...rows));
}

/** @type {(word: string, tone?: Verdict["tone"]) => HTMLElement} */
export const tag = (word, tone = TONES[word] ?? "plain") =>
  el("b", { class: `tag ${tone}` }, spoken(word));
