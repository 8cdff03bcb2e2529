// Keeps the answers in step with the table.
//
// While the page is drawn, a tool calls `ask` for each thing that it wants to show, and gets
// what is known so far; when an answer comes, the page is drawn again. Each such call has a
// lane, and a lane has at most one request on its way. So answers arrive in the order asked,
// and a drag never queues up questions about places that the piece has left.

import { redraft, state, update } from "../state/store.js";
import { Refusal, server } from "./server.js";

/** @import { Answer, Asked, Overlay, Pack } from "../types.js" */

/**
 * @template [Fields=unknown] Those of its answer.
 * @typedef {object} Ruling
 * @property {Asked} question
 * @property {(Fields & Answer) | null} answer Null before the first one, or if refused.
 * @property {Overlay | null} overlay
 * @property {{position?: string | null}} [chosen] What the referee chose, where it was left open.
 * @property {string | null} refusal
 * @property {boolean} fresh False while the answer is to an earlier form of the question.
 * @property {boolean} late Whether the player is kept waiting long enough to notice.
 * @property {boolean} [unsure] Whether the answer leaves out errors that the table states.
 * @property {boolean} [unchecked] Whether its close calls and other readings are still to come.
 * @property {number} [share] How much of a late one is done, if that is known.
 * @property {() => void} [stop] Gives up on a late one.
 * @property {() => void} [again] Asks anew for one that was given up, or could not be had.
 */

/**
 * @typedef {object} Lane
 * @property {{question: Asked, aborter: AbortController, late: boolean, share?: number} | null} flight
 * @property {(Omit<Ruling<any>, "fresh" | "late"> & {pack: Pack}) | null} latest
 * @property {boolean} wanted
 */

const NOTICED_MS = 350;
const UNANSWERED = { answer: null, overlay: null, refusal: null };
const SUBJECTS = ["model", "target", "position", "unit", "side"];

/** @type {Map<string, Lane>} */
const lanes = new Map();
let isHeld = false;

/** @param {Promise<unknown>} opening Nothing is asked meanwhile about the table that it replaces. */
export async function holdQuestionsFor(opening) {
  isHeld = true;
  await opening;
  isHeld = false;
  update();
}

/**
 * @param {string} name The lane's.
 * @param {Asked} question
 * @param {object} [manner]
 * @param {boolean} [manner.slow] It waits for a drag to end.
 * @param {boolean} [manner.drawn] Its evidence is wanted.
 * @param {string[]} [manner.about] The fields that an earlier answer must share to stay on show.
 * @returns {Ruling<any>}
 */
export function ask(name, question, { slow = false, drawn = true, about = SUBJECTS } = {}) {
  const lane = lanes.get(name) ?? { flight: null, latest: null, wanted: true };
  lanes.set(name, lane);
  lane.wanted = true;
  const alike = (/** @type {Asked} */ earlier) =>
    earlier.ask === question.ask && about.every((field) => earlier[field] === question[field]);
  if (lane.latest && (lane.latest.pack !== state.pack || !alike(lane.latest.question))) {
    lane.latest = null;
  }
  const fresh = lane.latest !== null && same(lane.latest.question, question);
  if (lane.flight && !same(lane.flight.question, question)) {
    // Mid-drag, an answer that is a moment old is worth more than none.
    const useful = state.dragging && !slow && !fresh && alike(lane.flight.question);
    if (!useful) abandon(lane);
  }
  const waits = state.stopped || isHeld || (slow && state.dragging);
  if (!fresh && !lane.flight && !waits) dispatch(lane, question, drawn);
  const late = !fresh && (lane.flight?.late ?? true);
  const stop = lane.flight?.late ? () => giveUp(lane, question) : undefined;
  return { ...UNANSWERED, ...lane.latest, question, fresh, late, share: lane.flight?.share, stop };
}

/** @type {(lane: Lane, question: Asked) => void} */
function giveUp(lane, question) {
  abandon(lane);
  const refusal = "You stopped this search.";
  redraft(lane, {
    latest: { ...UNANSWERED, question, pack: state.pack, refusal, again: anew(lane) },
  });
}

/** @type {(lane: Lane) => () => void} */
const anew = (lane) => () => redraft(lane, { latest: null });

/** Drop the questions that were not asked again since the last call. */
export function forgetUnasked() {
  for (const [name, lane] of lanes) {
    if (!lane.wanted) {
      abandon(lane);
      lanes.delete(name);
    }
    lane.wanted = false;
  }
}

/** @param {Lane} lane */
function abandon(lane) {
  lane.flight?.aborter.abort();
  lane.flight = null;
}

/**
 * @param {Lane} lane
 * @param {Asked} question
 * @param {boolean} drawn
 */
async function dispatch(lane, question, drawn) {
  const aborter = new AbortController();
  const asked = { ...UNANSWERED, question, pack: state.pack };
  /** @type {NonNullable<Lane["flight"]>} */
  const flight = { question, aborter, late: false };
  lane.flight = flight;
  const timer = setTimeout(() => redraft(flight, { late: true }), NOTICED_MS);
  const onProgress = (/** @type {number} */ share) =>
    flight.late && share !== flight.share && redraft(flight, { share });
  const manner = { signal: aborter.signal, onProgress };
  const reply = await server.ask(question, drawn, manner).catch((error) => ({
    again: ["stopped", "internal"].includes(error.code) ? anew(lane) : undefined,
    refusal: error instanceof Refusal ? error.message : "The referee's answer broke off.",
  }));
  clearTimeout(timer);
  if (aborter.signal.aborted) return;
  lane.flight = null;
  lane.latest = "refusal" in reply && state.stopped ? null : { ...asked, ...reply };
  update();
}

/** @type {(a: Asked, b: Asked) => boolean} */
function same(a, b) {
  const fields = (/** @type {Asked} */ question) => JSON.stringify({ ...question, table: null });
  return a.table === b.table && fields(a) === fields(b);
}
