// Turns answers into what the verdict card shows.

import { ask } from "../referee/asking.js";
import { edit } from "../state/history.js";
import { state } from "../state/store.js";
import { withOption } from "../table/options.js";
import { mmPer, lengthText } from "../table/units.js";
import { button, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spoken } from "../ui/words.js";

/** @import { Verdict } from "../board/scene.js" */
/** @import { Doubts, Question } from "../referee/answers.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @type {Record<string, Verdict["tone"]>} */
export const TONES = {
  full: "good",
  partial: "warn",
  blocked: "bad",
  legal: "good",
  illegal: "bad",
};

/**
 * @template Fields
 * @param {Ruling<Fields>} ruling
 * @param {(answer: Fields) => Verdict} describe
 * @returns {Verdict}
 */
export function verdictOf(ruling, describe) {
  if (ruling.answer) return { ...describe(ruling.answer), ruling };
  if (ruling.refusal) return { word: "No ruling", tone: "plain", detail: ruling.refusal, ruling };
  return {
    word: "Judging…",
    tone: "plain",
    detail: ruling.late ? "You can carry on meanwhile." : "",
    ruling,
  };
}

/**
 * Ask at once, and again for other readings and close calls when the hand is still.
 * @param {Question} question
 * @param {boolean} [closeCalls]
 * @returns {Ruling<any>}
 */
export function askWithDoubts(question, closeCalls = true) {
  const brief = ask("brief", question);
  if (!brief.fresh || state.dragging) return brief;
  const slack = closeCalls && state.slack.mm ? state.slack.mm / mmPer(state.table) : null;
  const thorough = ask("doubts", { ...question, readings: true, slack });
  return thorough.fresh && thorough.answer ? thorough : brief;
}

/**
 * A photo cannot settle a ruling that its own error could change.
 * @type {(verdict: Verdict, doubts: Doubts) => Verdict}
 */
export function doubted(verdict, { close_call }) {
  if (!close_call) return verdict;
  if (!state.slack.fromPhoto) return { ...verdict, flag: "Close call" };
  const slack = lengthText(state.slack.mm / mmPer(state.table), state.table);
  const detail = `${verdict.word} as traced, but the photo may be ${slack} out. Measure on the table.`;
  return { ...verdict, word: "Too close to call", tone: "plain", detail };
}

/** @param {Doubts | null} doubts */
export function otherReadings(doubts) {
  const readings = doubts?.other_readings ?? [];
  if (!readings.length) return null;
  const rows = readings.map(({ option, value, verdict }) => {
    const adopt = () => edit({ table: withOption(state.table, option, value) });
    const help = state.pack.options.find(({ name }) => name === option)?.help;
    const words = el("span", { title: help }, `${spoken(option)}: ${value}`);
    return el("li", {}, tag(verdict), words, button("Play it so", adopt));
  });
  return section("Other readings", el("ul", { class: "list" }, ...rows));
}

/**
 * @param {string} word
 * @param {Verdict["tone"]} [tone]
 */
export const tag = (word, tone = TONES[word]) => el("b", { class: `tag ${tone}` }, spoken(word));
