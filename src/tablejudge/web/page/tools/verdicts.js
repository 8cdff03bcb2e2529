// Turns answers into what the verdict card shows.

import { ask } from "../referee/asking.js";
import { edit } from "../state/history.js";
import { state } from "../state/store.js";
import { statesError, withoutDoubt } from "../table/doubt.js";
import { withOption } from "../table/options.js";
import { mmPer } from "../table/units.js";
import { button, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spoken } from "../ui/words.js";
import { remedyFor } from "./remedy.js";

/** @import { Verdict } from "../board/scene.js" */
/** @import { Answer, Doubts, Question } from "../referee/answers.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @type {Record<string, Verdict["tone"]>} */
export const TONES = {
  full: "good",
  partial: "warn",
  blocked: "bad",
  legal: "good",
  illegal: "bad",
};

export const TOO_CLOSE = "Too close to call";
const FIRM = 0.95;
/** Such as “Yes: ” or “Not sealed: ”, which the big word says in its own way. */
const VERDICT_LABEL = /^[A-Z][a-z ]{0,16}: /;

/** @param {{confidence?: number | null}} ruled */
export const isTooClose = ({ confidence }) => (confidence ?? 1) < FIRM;

/**
 * The referee's short form follows the word, unless `describe` gives a detail of its own.
 * @template Fields
 * @param {Ruling<Fields>} ruling
 * @param {(answer: Fields) => Verdict} describe
 * @returns {Verdict}
 */
export function verdictOf(ruling, describe) {
  if (ruling.answer) return { ...worded(describe(ruling.answer), ruling.answer, ruling), ruling };
  if (ruling.refusal) return { word: "No ruling", tone: "plain", detail: ruling.refusal, ruling };
  return {
    word: "Judging…",
    tone: "plain",
    detail: ruling.late ? "You can carry on meanwhile." : "",
    ruling,
  };
}

/** @type {(verdict: Verdict, answer: Answer, ruling: Ruling) => Verdict} */
function worded(verdict, answer, ruling) {
  if (ruling.unsure) {
    const detail = state.dragging
      ? "Let go to hear how sure that is."
      : "Working out how sure that is…";
    return { word: `${verdict.word}?`, tone: "plain", detail, gauges: verdict.gauges };
  }
  const { headline, fact, doubt } = answer;
  const tooClose = isTooClose(answer);
  const word = tooClose ? TOO_CLOSE : verdict.word;
  const short = { detail: capitalised(after(word, headline)), fact, doubt };
  if (tooClose) return { ...verdict, ...short, word, tone: "plain", ...remedyFor(ruling) };
  const flag = answer.close_call ? "Close call" : verdict.flag;
  return { ...(verdict.detail ? { doubt } : short), ...verdict, flag };
}

/** @type {(words: string) => string} Any other first word may be an id, which keeps its case. */
const capitalised = (words) => words.replace(/^the /, "The ");

/** @type {(word: string, headline: string) => string} What the headline adds to the big word. */
function after(word, headline) {
  const rest = headline.slice(word.length);
  // After a comma comes a plain word, and never a model's name, which must keep its case.
  if (headline.startsWith(`${word}, `)) return rest.charAt(2).toUpperCase() + rest.slice(3);
  if (headline.startsWith(word) && /^[.:;]/.test(rest)) return rest.slice(1).trim();
  return headline.replace(VERDICT_LABEL, "");
}

/**
 * Confidence is slow. So a table that states errors is judged without them at once, and with them
 * when the hand is still.
 * @param {Question} question
 * @param {object} [extras] Fields that also wait for a still hand.
 * @returns {Ruling<any>}
 */
export function askSurely(question, extras) {
  const unsure = statesError(question.table);
  const table = unsure ? withoutDoubt(question.table) : question.table;
  const quick = ask("brief", { ...question, table });
  const brief = unsure
    ? { ...quick, question, unsure, fresh: quick.fresh && !quick.answer }
    : quick;
  if (!quick.fresh || !quick.answer || state.dragging || !(unsure || extras)) return brief;
  const thorough = ask("doubts", { ...question, ...extras });
  if (thorough.fresh && (thorough.answer || unsure)) return thorough;
  const { late, share, stop } = thorough;
  return unsure ? { ...brief, question: thorough.question, late, share, stop } : brief;
}

/** @type {(question: Question, closeCalls?: boolean) => Ruling<any>} With other readings too. */
export function askWithDoubts(question, closeCalls = true) {
  const slack = closeCalls && state.slack.mm ? state.slack.mm / mmPer(state.table) : null;
  return askSurely(question, { readings: true, slack });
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
